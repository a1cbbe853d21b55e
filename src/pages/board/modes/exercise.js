// A position with a move to find. A wrong move is marked on the board, and not played.

import { Mode } from "./mode.js";

/** @import { Game } from "../state/game.js" */

export class Exercise extends Mode {
  /** @type {string[]} */
  rejected = [];
  /** @type {"" | "found" | "shown"} */
  outcome = "";

  /** @type {Bookmark | undefined} From before a reload, until the mode is next opened. */
  saved;

  /** @returns {unknown} What tells this exercise from the others of its mode. */
  get subject() {
    return null;
  }

  /** @param {Bookmark["subject"]} _subject */
  async openSubject(_subject) {}

  /** @returns {Bookmark | undefined} */
  get bookmark() {
    if (!this.game) return this.saved;
    const { subject, game, rejected, outcome } = this;
    return { subject, moves: game.pathTo(game.end).moves, place: game.place, rejected, outcome };
  }

  /** Goes back to where the user was before a reload. */
  async prepare() {
    const { saved } = this;
    this.saved = undefined;
    if (saved) await this.openSubject(saved.subject);
    if (!saved || !this.game) return;
    await this.game.extend(this.game.root, saved.moves);
    [this.game.place, this.rejected, this.outcome] = [saved.place, saved.rejected, saved.outcome];
  }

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
