// A second try at the mistakes that a review has found.

import { backend } from "../backend/index.js";
import { scoreWords } from "../score.js";
import { switchTo } from "../state/app.js";
import { Game } from "../state/game.js";
import { analyse } from "./analyse.js";
import { Exercise } from "./exercise.js";

/** @import { GameNode } from "../node.js" */
/** @import { Job } from "../state/jobs.js" */
/** @import { Status } from "../status.js" */

class Retry extends Exercise {
  /** @type {GameNode[]} In the tree of the analysis. */
  mistakes = [];
  index = 0;
  /** The move that the engine is judging. */
  #attempt = "";
  #praise = "";

  get #mistake() {
    return this.mistakes[this.index];
  }

  /** It is there even if a review that is still running no longer finds the move a mistake. */
  get #better() {
    return this.#mistake.parent?.finding?.best ?? { score: null, moves: [] };
  }

  get subject() {
    const plies = this.mistakes.map((node) => node.history.length - 1);
    return { id: analyse.game.id, plies, index: this.index, praise: this.#praise };
  }

  /** @param {Retry["subject"]} subject */
  async openSubject({ id, plies, index, praise }) {
    const mistakes = plies.map((ply) => analyse.game.mainLine[ply]);
    if (id !== analyse.game.id || !mistakes.every((node) => node?.parent?.finding)) return;
    await this.start(mistakes, index);
    this.#praise = praise;
  }

  get obstacle() {
    return super.obstacle || (this.#attempt && `The engine is judging ${this.#attempt}.`);
  }

  /**
   * @param {GameNode[]} mistakes
   * @param {number} index
   */
  async start(mistakes, index) {
    const { parent, move } = mistakes[index];
    const game = await Game.along(analyse.game.pathTo(parent ?? undefined));
    game.rename(analyse.game.names);
    this.pose(game);
    Object.assign(this, { mistakes, index, rejected: [move] });
    this.#attempt = "";
    switchTo(this);
  }

  async next() {
    if (this.index + 1 < this.mistakes.length) await this.start(this.mistakes, this.index + 1);
    else this.leave();
  }

  leave() {
    analyse.game.current = this.#mistake;
    switchTo(analyse);
  }

  /** @param {string} square */
  async play(square) {
    const { score, moves } = this.#better;
    if (square === this.#mistake.move)
      this.remark = `${square} is the move of the game. Try another.`;
    else if (square !== moves[0]) this.#attempt = square;
    else await this.#finish(square, "found", `${square} is the best move: ${scoreWords(score)}.`);
  }

  async reveal() {
    const { score, moves } = this.#better;
    await this.#finish(moves[0], "shown", `${moves[0]} was best: ${scoreWords(score)}.`);
  }

  /**
   * @param {string} square
   * @param {Exercise["outcome"]} outcome
   * @param {string} praise
   */
  async #finish(square, outcome, praise) {
    await this.accept(square);
    [this.outcome, this.#praise, this.#attempt] = [outcome, praise, ""];
  }

  /** @returns {Job | null} */
  job() {
    const [square, node, better] = [this.#attempt, this.game.end, this.#better];
    /** @type {Job["run"]} */
    const run = async (signal) => {
      const { grade, reply } = await backend.retry(this.game.pathTo(node), better, square, signal);
      const score = scoreWords(reply.score);
      return () => {
        this.#attempt = "";
        // A review may excuse a move that is proven to lose, but it is no better one.
        if (grade || reply.score?.proven === node.mover)
          return this.reject(square, `${square} gives too much away: ${score}. Try another.`);
        const praise = `${square} is good too: ${score}. The engine chose ${better.moves[0]}.`;
        return this.#finish(square, "found", praise);
      };
    };
    return square ? { name: "verdict", node, run } : null;
  }

  /** @returns {Status} */
  status() {
    if (this.isPast) return super.status();
    const { mover: mark, number, move } = this.#mistake;
    const detail = this.#praise;
    if (this.outcome === "found") return { mark, words: "Well found", detail, tone: "right" };
    if (this.outcome === "shown") return { mark, words: "The answer", detail, isTask: true };
    const words = this.#attempt ? `Judging ${this.#attempt}…` : `Find a better move for ${mark}`;
    return { mark, words, detail: `The game went ${number}\u00a0${move}.`, isTask: true };
  }
}

export const retry = new Retry("retry", "analyse");
