// The way to the WebAssembly module, in place of the page's way to `ninefold gui`. The engine has a
// worker of its own, so that no move and no file waits for a search.

import { Helper } from "./helper.js";

const [clerk, engine] = [new Helper(), new Helper()];

/** @type {Promise<unknown>} */
let lastSearch = Promise.resolve();
/** The searches that wait for their turn. */
let waiting = 0;

/** @type {Transport["call"]} */
export const call = (name, body) => clerk.ask({ kind: "call", name, body });

/** @type {Transport["search"]} */
export function search(request, signal, onAnalysis) {
  waiting++;
  const turn = lastSearch.then(() => {
    waiting--;
    return searchInSlices(request, signal, onAnalysis);
  });
  lastSearch = turn.catch(() => {});
  return turn;
}

/** @type {Transport["search"]} */
async function searchInSlices(request, signal, onAnalysis) {
  signal.throwIfAborted();
  await engine.ask({ kind: "start", request });
  for (;;) {
    signal.throwIfAborted();
    const { line, analysis } = await engine.ask({ kind: "slice" });
    signal.throwIfAborted();
    if (line) return line;
    onAnalysis?.(analysis);
    // Only an analysis gives way: the other searches end by themselves.
    if (onAnalysis && waiting > 0) return analysis.lines[1];
  }
}
