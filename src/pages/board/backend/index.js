// The rules, the records and the engine, wherever they run. types.d.ts describes each call.

import * as transport from "./transport.js";

/** The program refuses a larger one too, but only once it has been sent. */
const MAX_FILE_BYTES = 4 << 20;

/**
 * @param {string} name
 * @param {object} [request]
 */
const call = (name, request = {}) => transport.call(name, new Blob([JSON.stringify(request)]));

/**
 * @param {{game: Path, level?: number, seed?: number, review?: boolean, without?: string}} request
 * @param {AbortSignal} signal
 * @param {(found: Analysis) => void} [onAnalysis]
 */
const search = (request, signal, onAnalysis) =>
  transport.search(JSON.stringify(request), signal, onAnalysis);

/**
 * @param {Path} path
 * @returns {Tree}
 */
export const treeOf = ({ rules, fen, moves }) => ({
  rules,
  fen,
  nodes: [{}, ...moves.map((move, parent) => ({ parent, move }))],
});

/** @type {Backend} */
export const backend = {
  setup: () => call("setup"),
  frame: (path) => call("frame", path),
  view: (tree) => call("view", tree),
  write: (tree, notation = "pgn") => call("write", { tree, notation }),
  explore: (path) => call("explore", path),
  puzzles: () => call("puzzles"),

  async read(input, options = {}) {
    const file = new Blob([input]);
    if (file.size > MAX_FILE_BYTES) throw new Error("the page opens files of up to 4 MiB");
    const encoding = typeof input === "string" ? "utf-8" : options.encoding;
    return transport.call("read", new Blob([JSON.stringify({ ...options, encoding }), "\n", file]));
  },

  async move(game, level, signal) {
    // A new seed for each move, so that the lapses of one game do not repeat in the next.
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    return (await search({ game, level, seed }, signal)).moves[0];
  },

  async analyse(game, signal, onAnalysis) {
    await search({ game }, signal, onAnalysis);
  },

  async review(liveTree, known, signal, onProgress) {
    const request = structuredClone({ tree: liveTree, known, lines: /** @type {Line[]} */ ([]) });
    for (;;) {
      const { judged, next } = await call("judge", request);
      signal.throwIfAborted();
      if (request.lines.length > 0) onProgress(judged);
      if (!next) return judged;
      request.lines.push(await search(next, signal));
    }
  },

  async retry(before, best, move, signal) {
    const game = { ...before, moves: [...before.moves, move] };
    const reply = await search({ game, review: true }, signal);
    const { judged } = await call("judge", { tree: treeOf(game), known: [best, reply], lines: [] });
    signal.throwIfAborted();
    return { ...judged.verdicts.at(-1), reply };
  },
};
