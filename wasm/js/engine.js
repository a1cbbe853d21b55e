// The engine, which takes its calls in turn.

import { checkAmount, checkBytes, checkKeys, checkText, checkWatchers } from "./arguments.js";
import * as core from "./core.js";
import { gameOf } from "./games.js";
import { checkLoaded } from "./init.js";
import { searchInSlices } from "./slices.js";

/**
 * @typedef {object} Options
 * @property {number} [hash] The tree's memory in MiB. The default is 32.
 * @property {number} [multiPV] How many of the best moves are searched enough to trust their values.
 * @property {number} [level] From 1, a beginner, to the default of 8, full strength.
 * @property {number} [seed] For the random choices of the low levels and of playouts.
 * @property {"auto" | "network" | "playouts"} [evaluator] What judges the leaves of the tree.
 * @property {"on" | "off"} [solver] Whether the solver helps in an ending. The default is "on".
 * @property {"auto" | "portable" | "simd128"} [simd] The code path. All give the same results.
 * @property {Uint8Array | ArrayBuffer} [network] A network file, in place of the built-in ones.
 */

/**
 * @typedef {object} SearchOptions
 * @property {number} [nodes] Ends the search after so many nodes.
 * @property {number} [movetime] Ends it after so many milliseconds.
 * @property {readonly string[]} [moves] The moves to choose among. An empty list allows all.
 * @property {AbortSignal} [signal] Stops the search, which resolves with what it has found.
 * @property {(analysis: Analysis) => void} [onProgress] Is called up to ten times a second.
 */

/**
 * @typedef {object} Analysis
 * @property {import("./position.js").Rules} rules
 * @property {string} fen
 * @property {Verdict | "unknown"} result That of perfect play, once `lower` and `upper` have met.
 * @property {Verdict} lower
 * @property {Verdict} upper
 * @property {string | null} best The move to play, or null in a finished game.
 * @property {number} value The expected result for the side to move, from -1 to 1.
 * @property {number[]} wdl Its chances of a win, a draw and a loss.
 * @property {number} nodes Those of this search.
 * @property {RootMove[]} moves The best first. One chosen without the tree search stands alone.
 */

/**
 * @typedef {object} RootMove
 * @property {string} move
 * @property {number} visits The nodes spent on it, in earlier searches too.
 * @property {number} prior The share of its attention that the search first gave it.
 * @property {number} value The expected result for the side that plays it.
 * @property {number[]} wdl That side's chances of a win, a draw and a loss.
 * @property {Verdict | null} proof Its result, if that is proven.
 * @property {number | null} plies For a proven win or loss, in at most how many plies.
 * @property {string[]} line The move, and the play that is expected to follow.
 */

/**
 * @typedef {object} Evaluation
 * @property {number} value The expected result for the side to move, from -1 to 1.
 * @property {Record<string, number>} priors The prior of each legal move.
 */

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./solver.js").Verdict} Verdict */

const KEYS = ["hash", "multiPV", "level", "seed", "evaluator", "solver", "simd", "network"];
/** WebAssembly takes all of the tree's memory at once, and never gives any back. */
export const DEFAULT_HASH = 32;

/**
 * A player with its options and its tree, which it keeps when one position follows from the last.
 * A call that is made during a search waits for its turn.
 */
export class Engine {
  #core;
  #isFreed = false;
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();

  /**
   * @param {Options} [options]
   * @throws If an option has a bad value, or there is not the memory.
   */
  constructor(options = {}) {
    checkLoaded();
    checkKeys(options, KEYS);
    const { network, hash = DEFAULT_HASH, ...others } = options;
    let chosen = core.Options.defaults();
    for (const [name, value] of Object.entries({ ...others, hash })) {
      if (value !== undefined) chosen = chosen.with(name, String(value));
    }
    if (network !== undefined) chosen = chosen.withNetwork(checkBytes("network", network));
    this.#core = new core.Engine(chosen);
  }

  /**
   * Searches the position as it is now, until a limit is met, `signal` aborts or there is a proof.
   * With no limit and no `signal`, it takes 100,000 nodes.
   * @param {Position} position
   * @param {SearchOptions} [options]
   * @returns {Promise<Analysis>}
   */
  async search(position, options = {}) {
    checkKeys(options, ["nodes", "movetime", "moves", "signal", "onProgress"]);
    const { movetime = Infinity, moves = [], signal, onProgress = () => {} } = options;
    const hasOtherEnd = options.movetime !== undefined || signal !== undefined;
    const { nodes = hasOtherEnd ? Infinity : core.Engine.defaultNodes() } = options;
    const limits = {
      nodes: Math.floor(checkAmount("nodes", nodes)),
      movetime: checkAmount("movetime", movetime),
    };
    if (!Array.isArray(moves)) throw new TypeError("moves must be an array");
    checkWatchers(signal, onProgress);
    const allowed = Array.from(moves, (move) => checkText("a move", move));
    const isStopped = () => this.#isFreed || Boolean(signal?.aborted);
    return this.#inTurn(position, (game) => {
      const searchSlice = this.#core.search.bind(this.#core, game, allowed);
      return searchInSlices(searchSlice, limits, isStopped, onProgress);
    });
  }

  /**
   * Judges a position without a search.
   * @param {Position} position
   * @returns {Promise<Evaluation>}
   */
  async evaluate(position) {
    return this.#inTurn(position, (game) => this.#core.evaluate(game));
  }

  /** Forgets earlier searches, so that the same calls give the same results again. */
  newGame() {
    if (!this.#isFreed) this.#enqueue(() => this.#core.newGame());
  }

  /** Stops every search, and leaves the memory to other engines. This one takes no more calls. */
  async free() {
    if (!this.#isFreed) this.#enqueue(() => this.#core.free());
    this.#isFreed = true;
    await this.#lastCall;
  }

  /**
   * Runs `work` on a copy of the position, which the caller is free to change meanwhile.
   * @template T
   * @param {Position} position
   * @param {(game: core.Game) => T | Promise<T>} work
   */
  #inTurn(position, work) {
    if (this.#isFreed) throw new Error("the engine has been freed");
    const game = gameOf(position).copy();
    return this.#enqueue(() => work(game)).finally(() => game.free());
  }

  /**
   * @template T
   * @param {() => T | Promise<T>} work
   */
  #enqueue(work) {
    const result = this.#lastCall.then(work);
    this.#lastCall = result.catch(() => {});
    return result;
  }
}
