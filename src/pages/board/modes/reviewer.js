// Runs a review of a game's main line, and writes what it finds into the tree.

import { backend } from "../backend/index.js";
import { betterLine, noteFindings, unfinishedFindings } from "../findings.js";
import { act, drawLive } from "../state/app.js";
import { reasonOf, warn } from "../state/notice.js";

/** @import { GameNode } from "../node.js" */
/** @import { Game } from "../state/game.js" */

/** The end of a short search's line is little better than a guess. */
const BETTER_PLIES = 6;

export class Reviewer {
  /** @type {{done: number, total: number} | null} In positions, while a review runs. */
  progress = null;
  /** Whether a review has been started, and has neither ended nor been stopped by the user. */
  isWanted = false;
  #controller = new AbortController();
  #onChange;

  /** @param {(game: Game) => void} onChange It is called whenever there are new findings. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Goes on from where an earlier review stopped.
   * @param {Game} game
   */
  start(game) {
    this.stop();
    this.#controller = new AbortController();
    this.isWanted = true;
    this.#run(game, this.#controller.signal);
  }

  /** What has been judged so far stays. */
  stop() {
    this.#controller.abort();
    this.progress = null;
    this.isWanted = false;
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async #run(game, signal) {
    const line = game.mainLine;
    const known = unfinishedFindings(game);
    const progress = { done: known.length, total: line.length };
    const note = (/** @type {Judged} */ judged) => {
      if (signal.aborted) return;
      noteFindings(game, line, judged);
      progress.done = judged.best.length;
      this.#onChange(game);
      drawLive();
    };
    this.progress = progress;
    const failure = await backend.review(game.record(), known, signal, note).then(note, reasonOf);
    act(async () => {
      // A reload makes it fail too, and then it is to go on.
      if (this.progress === progress) [this.progress, this.isWanted] = [null, Boolean(failure)];
      if (failure && !signal.aborted) warn(`The review has stopped: ${failure}.`);
      if (progress.done > 0)
        await this.#addBetterLines(game, line).finally(() => this.#onChange(game));
    });
  }

  /**
   * @param {Game} game
   * @param {GameNode[]} line
   */
  async #addBetterLines(game, line) {
    for (const node of line) {
      const moves = betterLine(node)?.moves.slice(0, BETTER_PLIES);
      if (moves?.length && node.parent && !node.parent.child(moves[0]))
        await game.extend(node.parent, moves);
    }
  }
}
