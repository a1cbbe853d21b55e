// What the board is being used for. Each mode has a game of its own, so none disturbs another.

import { statusOf } from "../status.js";

/** @import { Overlay } from "../board.js" */
/** @import { Game } from "../state/game.js" */
/** @import { Job } from "../state/jobs.js" */

export class Mode {
  /** Set before the mode is first shown. */
  game = /** @type {Game} */ (/** @type {unknown} */ (undefined));
  /** Why the last square chosen was not played. */
  remark = "";

  /**
   * @param {string} name
   * @param {string} tab The one that it is found under.
   */
  constructor(name, tab = name) {
    this.name = name;
    this.tab = tab;
  }

  /** Whether the board shows a position from which the game has gone on. */
  get isPast() {
    return this.game.current !== this.game.end;
  }

  /** @returns {string} Why the user may not move now, or nothing. */
  get obstacle() {
    return this.isPast ? "This is an earlier position. Go to the last move to play on." : "";
  }

  /** Runs before its tab opens. */
  async prepare() {}

  /** Runs once its tab has opened. */
  greet() {}

  /** @param {string} square A legal move of the user's. */
  async play(square) {
    await this.game.play(square);
  }

  /** @param {string} _rules */
  async changeRules(_rules) {}

  /** @returns {Job | null} */
  job() {
    return null;
  }

  status() {
    const status = statusOf(this.game);
    if (!this.isPast) return status;
    const { parent, label } = this.game.current;
    return { ...status, words: "Looking back", detail: parent ? `After ${label}` : "The start" };
  }

  /** @returns {Overlay} */
  overlay() {
    return {};
  }
}
