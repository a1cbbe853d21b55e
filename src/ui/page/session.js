// The game on the board, and what the engine is doing about it.

import { fetchView, search } from "./api.js";
import { reasonOf, showMessage } from "./panel.js";

/** A reply that came at once would be easy to miss. */
const REPLY_DELAY_MS = 250;

/**
 * The first moves of a game.
 * @param {Game} game
 * @param {number} count
 * @returns {Game}
 */
export function cut(game, count) {
  if (count >= game.moves.length) return game;
  const comments = game.comments?.slice(0, count + 1);
  return { ...game, moves: game.moves.slice(0, count), comments, forfeit: null };
}

export class Session {
  /** How many of the game's moves the board shows. */
  index = 0;
  /** What the user has chosen. It is stored with the game. */
  choices = { mode: "play", side: "X", level: 1, isEngineOn: true };
  /** @type {{game: Game, index: number} | null} The game that a side line has left. */
  mainLine = null;
  /** @type {Analysis | null} */
  analysis = null;
  /** @type {string | undefined} */
  hint;
  /** @type {"" | "move" | "hint" | "analysis"} */
  task = "";
  #search = new AbortController();
  #latestLoad = 0;
  #isLoading = false;

  /**
   * @param {Setup} setup
   * @param {View} view
   * @param {() => void} onChange
   */
  constructor(setup, view, onChange) {
    this.setup = setup;
    this.view = view;
    this.onChange = onChange;
    this.choices.level = setup.level;
  }

  get game() {
    return this.view.game;
  }

  get frame() {
    return this.view.frames[this.index];
  }

  get end() {
    return this.view.frames[this.game.moves.length];
  }

  get isPlaying() {
    return this.choices.mode === "play";
  }

  get canMove() {
    if (!this.isPlaying) return true;
    return this.frame === this.end && !this.end.result && this.end.turn === this.choices.side;
  }

  /** The moves that stand once the user's last is taken back; below 0 if there is none. */
  get beforeOwnMove() {
    return this.game.moves.length - (this.end.turn === this.choices.side ? 2 : 1);
  }

  /**
   * Shows another game. If it is refused, the present one stays.
   * @param {Promise<View>} coming
   * @param {{index?: number, mainLine?: Session["mainLine"], mode?: string}} [place]
   */
  async load(coming, { index, mainLine = null, mode = this.choices.mode } = {}) {
    const ticket = ++this.#latestLoad;
    this.#isLoading = true;
    this.stop();
    const view = await coming.catch((error) => reasonOf(error));
    if (ticket !== this.#latestLoad) return false;
    this.#isLoading = false;
    if (typeof view === "string") {
      this.think();
      showMessage(`That did not work: ${view}.`);
      return false;
    }
    this.view = view;
    this.index = index ?? view.game.moves.length;
    this.mainLine = mainLine;
    this.choices.mode = mode;
    this.think();
    return true;
  }

  /** @param {number} index */
  step(index) {
    this.index = index;
    if (this.isPlaying) this.onChange();
    else this.think();
  }

  /** @param {string} square The user's move. */
  choose(square) {
    if (this.#isLoading || !this.canMove || !this.frame.legal.includes(square)) return;
    const { game, index } = this;
    if (this.isPlaying) return this.#play(square);
    if (game.moves[index] === square) return this.step(index + 1);
    const mainLine =
      this.mainLine ?? (index < game.moves.length || game.forfeit ? { game, index } : null);
    const start = cut(game, index);
    // Of the game's tags, only the players hold for a side line.
    const tags = game.tags?.filter(([name]) => !mainLine || /^(white|black)$/i.test(name));
    this.load(fetchView({ ...start, moves: [...start.moves, square], tags, forfeit: null }), {
      mainLine,
    });
  }

  /** @param {string} square */
  #play(square) {
    const { side, level } = this.choices;
    const name = (/** @type {Side} */ it) =>
      it === side ? "You" : `${this.setup.engine}, level ${level}`;
    /** @type {[string, string][]} */
    const tags = [
      ["White", name("X")],
      ["Black", name("O")],
    ];
    this.load(fetchView({ ...this.game, moves: [...this.game.moves, square], tags }));
  }

  stop() {
    this.#search.abort();
    this.task = "";
  }

  /** Starts whatever search the position calls for. */
  think() {
    this.stop();
    this.analysis = null;
    this.hint = undefined;
    showMessage("");
    const { side, level, isEngineOn } = this.choices;
    if (this.#isLoading) return;
    if (this.isPlaying && !this.end.result && this.end.turn !== side) {
      this.#run("move", async (signal) => {
        const pause = new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
        const [square] = await Promise.all([search({ game: this.game, level }, signal), pause]);
        if (!signal.aborted) this.#play(square);
      });
    } else if (!this.isPlaying && isEngineOn && this.frame.legal.length > 0) {
      this.#run("analysis", async (signal) => {
        await search({ game: cut(this.game, this.index) }, signal, (analysis) => {
          this.analysis = analysis;
          this.onChange();
        });
      });
    }
    this.onChange();
  }

  askForHint() {
    this.think();
    this.#run("hint", async (signal) => {
      this.hint = await search({ game: this.game, level: this.setup.levels.length }, signal);
    });
    this.onChange();
  }

  /**
   * @param {Session["task"]} task
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #run(task, work) {
    this.#search = new AbortController();
    const { signal } = this.#search;
    this.task = task;
    await work(signal).catch((error) => {
      if (signal.aborted) return;
      const retry = () => (task === "hint" ? this.askForHint() : this.think());
      showMessage(`No ${task}: ${reasonOf(error)}. The game is kept.`, retry);
    });
    if (signal.aborted) return;
    this.task = "";
    this.onChange();
  }
}
