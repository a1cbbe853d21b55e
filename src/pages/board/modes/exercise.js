// A position with a move to find. A wrong move is marked on the board, and not played.

import { Mode } from "./mode.js";

/** @import { Game } from "../state/game.js" */

export class Exercise extends Mode {
  /** @type {string[]} */
  rejected = [];
  /** @type {"" | "found" | "shown"} */
  outcome = "";

  get obstacle() {
    return super.obstacle || (this.outcome ? "This one is done. Go on to the next." : "");
  }

  /** @param {Game} game */
  pose(game) {
    Object.assign(this, { game, rejected: [], outcome: "", remark: "" });
  }

  /**
   * @param {string} square
   * @param {string} why
   */
  reject(square, why) {
    this.rejected.push(square);
    this.remark = why;
  }

  /** @param {string} square */
  async accept(square) {
    this.game.current = await this.game.extend(this.game.end, [square]);
    Object.assign(this, { rejected: [], remark: "" });
  }

  /** @returns {import("../board.js").Overlay} */
  overlay() {
    return this.isPast ? {} : { rejected: this.rejected };
  }
}
