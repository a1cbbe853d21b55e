// Puzzles: positions in which one move alone is proven to win, or to hold the draw.

import { backend } from "../backend/index.js";
import { Game } from "../state/game.js";
import { pause } from "../state/jobs.js";
import { changeSettings, settings } from "../state/settings.js";
import { browserStore } from "../state/storage.js";
import { Exercise } from "./exercise.js";

/** @import { Job } from "../state/jobs.js" */
/** @import { Status } from "../status.js" */

const REPLY_DELAY_MS = 400;

/** @returns {string[]} The FENs of the puzzles that any tab has solved. */
const storedSolved = () => browserStore.read("puzzles")?.solved ?? [];

class Puzzles extends Exercise {
  /** @type {Puzzle[]} */
  all = [];
  index = 0;
  solved = new Set(storedSolved());
  /** Whether the browser has refused to keep those. */
  isRefused = false;
  /** @type {Puzzle[]} Those that were open before, the latest last. */
  #trail = [];

  get puzzle() {
    return this.all[this.index];
  }

  /** Those of the chosen difficulty. */
  get chosen() {
    const alike = this.all.filter(({ difficulty }) => difficulty === settings.difficulty);
    return alike.length > 0 ? alike : this.all;
  }

  /** The number of the line's moves that have been played. */
  get #played() {
    return this.game.mainLine.length - 1;
  }

  get #isReplyDue() {
    return !this.outcome && this.#played % 2 === 1;
  }

  get obstacle() {
    return super.obstacle || (this.#isReplyDue ? "Wait for the reply." : "");
  }

  get subject() {
    return this.puzzle.fen;
  }

  /** @param {string} subject */
  async openSubject(subject) {
    const puzzle = this.all.find(({ fen }) => fen === subject);
    if (puzzle) await this.open(puzzle);
  }

  /** The one that was open last, or else the one before in the list. */
  get previous() {
    return this.#trail.at(-1) ?? this.chosen[this.chosen.indexOf(this.puzzle) - 1];
  }

  async back() {
    const trail = this.#trail.slice(0, -1);
    await this.open(this.previous);
    this.#trail = trail;
  }

  async prepare() {
    if (this.game) return;
    this.all = await backend.puzzles();
    if (this.all.length === 0) throw new Error("there are no puzzles");
    await super.prepare();
    if (this.game) return;
    const last = this.chosen.find(({ fen }) => fen === settings.puzzle && !this.solved.has(fen));
    await (last ? this.open(last) : this.next(-1));
  }

  /** Goes to the next that is not solved, or else simply to the next. */
  async next(after = this.chosen.indexOf(this.puzzle)) {
    const ahead = [...this.chosen.slice(after + 1), ...this.chosen];
    await this.open(ahead.find(({ fen }) => !this.solved.has(fen)) ?? ahead[0]);
  }

  /** @param {Puzzle} puzzle */
  async open(puzzle) {
    if (this.game) this.#trail.push(this.puzzle);
    this.pose(await Game.along({ rules: puzzle.rules, fen: puzzle.fen, moves: [] }));
    this.index = this.all.indexOf(puzzle);
    changeSettings({ puzzle: puzzle.fen });
  }

  /** @param {string} square */
  async play(square) {
    const { line, result, fen } = this.puzzle;
    if (square !== line[this.#played]) {
      const fault = result === "win" ? "lets the win slip" : "loses";
      return this.reject(square, `${square} ${fault}. Try another.`);
    }
    await this.accept(square);
    if (this.#played < line.length) return;
    this.outcome = "found";
    this.solved = new Set([...this.solved, ...storedSolved(), fen]);
    this.isRefused = !browserStore.write("puzzles", { solved: [...this.solved] });
  }

  async reveal() {
    const { game } = this;
    const from = game.end;
    await game.extend(from, this.puzzle.line.slice(this.#played));
    game.current = from.children[0];
    Object.assign(this, { outcome: "shown", rejected: [], remark: "" });
  }

  /** @returns {Job | null} */
  job() {
    const reply = this.puzzle.line[this.#played];
    const run = () => pause(REPLY_DELAY_MS).then(() => () => this.accept(reply));
    return this.#isReplyDue ? { name: "reply", node: this.game.end, run } : null;
  }

  /** @returns {Status} */
  status() {
    const [{ result, line }, mark] = [this.puzzle, this.game.root.frame.turn];
    const proof = result === "win" ? `a proven win for ${mark}` : "a proven draw";
    const detail = `${line.join(" ")}: ${proof}.`;
    if (this.outcome === "shown") return { mark, words: "The solution", detail, isTask: true };
    if (this.isPast) return super.status();
    if (this.outcome) return { mark, words: "Solved", detail, tone: "right" };
    if (this.#isReplyDue) return { mark, words: "Right", detail: "Now the reply…", tone: "right" };
    const task = result === "win" ? "win" : "hold the draw";
    const words = this.#played > 0 ? `Go on: ${mark} to ${task}` : `${mark} to move and ${task}`;
    return { ...super.status(), words };
  }
}

export const puzzles = new Puzzles("puzzles");
