// The solver. Like a search, it works in slices and lets the event loop have a turn between them.

import { checkAmount, checkBytes, checkKeys, checkText, checkWatchers } from "./arguments.js";
import * as core from "./core.js";
import { DEFAULT_HASH } from "./engine.js";
import { gameOf } from "./games.js";
import { nextTurn, PROGRESS_MILLISECONDS, SLICE_NODES } from "./slices.js";

/** @typedef {"win" | "draw" | "loss"} Verdict */

/**
 * @typedef {object} SolveOptions
 * @property {number} [seconds] Gives up after so many seconds.
 * @property {number} [nodes] Gives up soon after so many nodes.
 * @property {boolean} [allMoves] Solves every legal move too.
 * @property {"win" | "draw"} [goal] Asks only whether the side to move can force this much.
 * @property {number} [hash] The table's memory in MiB. The default is 32.
 * @property {Uint8Array | ArrayBuffer} [network] A network file, in place of the built-in ones.
 * @property {AbortSignal} [signal] Stops the work, which resolves with what it has proven.
 * @property {(solution: Solution) => void} [onProgress] Is called up to ten times a second.
 */

/**
 * @typedef {object} Solution What is proven, for the side to move.
 * @property {import("./position.js").Rules} rules
 * @property {string} fen
 * @property {"win" | "draw"} [goal] The one that was given.
 * @property {boolean | null} [answer] With a `goal`: whether it is reached, once that is known.
 * @property {Verdict | "unknown"} result That of perfect play, once `lower` and `upper` have met.
 * @property {Verdict} lower
 * @property {Verdict} upper
 * @property {string | null} best A move that keeps the result, or else `lower` if that is a draw.
 * @property {string[]} line That move, and play after it in which neither side gives anything away.
 * @property {MoveResult[]} moves With `allMoves`, one for each legal move.
 * @property {number} nodes
 * @property {number} seconds
 */

/**
 * @typedef {object} MoveResult What is proven of a move, for the side that plays it.
 * @property {string} move
 * @property {Verdict | "unknown"} result
 * @property {Verdict} lower
 * @property {Verdict} upper
 */

const KEYS = ["seconds", "nodes", "allMoves", "goal", "hash", "network", "signal", "onProgress"];

/**
 * Proves whether the position, as it is now, is won, drawn or lost, unless a limit is met first.
 * @param {import("./position.js").Position} position
 * @param {SolveOptions} [options]
 * @returns {Promise<Solution>}
 */
export async function solve(position, options = {}) {
  checkKeys(options, KEYS);
  const { seconds = Infinity, nodes = Infinity, signal, onProgress = () => {} } = options;
  const deadline = performance.now() + 1000 * checkAmount("seconds", seconds);
  checkAmount("nodes", nodes);
  checkWatchers(signal, onProgress);
  const solving = start(position, options);
  /** @returns {Solution} */
  const soFar = () => {
    const solution = solving.solution();
    return { ...solution, moves: solution.moves ?? [] };
  };
  try {
    let [solution, nextProgress] = [soFar(), 0];
    const isStopped = () =>
      signal?.aborted || solution.nodes >= nodes || performance.now() >= deadline;
    for (let isDone = false; !isDone && !isStopped(); ) {
      const lastSecond = solution.seconds + (deadline - performance.now()) / 1000;
      isDone = solving.work(Math.min(nodes, solution.nodes + SLICE_NODES), lastSecond);
      solution = soFar();
      if (!isDone && performance.now() >= nextProgress) {
        nextProgress = performance.now() + PROGRESS_MILLISECONDS;
        onProgress(soFar());
      }
      await nextTurn();
    }
    return solution;
  } finally {
    solving.free();
  }
}

/**
 * @param {import("./position.js").Position} position
 * @param {SolveOptions} options
 */
function start(position, { allMoves = false, goal, hash = DEFAULT_HASH, network }) {
  if (typeof allMoves !== "boolean") throw new TypeError("allMoves must be true or false");
  return new core.Solving(
    gameOf(position),
    allMoves,
    goal === undefined ? undefined : checkText("goal", goal),
    String(hash),
    network === undefined ? undefined : checkBytes("network", network),
  );
}
