// A search that can be stopped on one thread. Interrupting it from another would need shared
// memory, which browsers grant only under special headers. So it runs in short slices, each of
// which carries on the tree of the last, and the event loop has a turn between them.

/** A count and not a time, so that a search by nodes has the same result on every machine. */
export const SLICE_NODES = 10_000;
export const PROGRESS_MILLISECONDS = 100;

/** @typedef {import("./engine.js").Analysis} Analysis */

/**
 * @param {(nodes: number, milliseconds: number) => Analysis} searchSlice
 * @param {{ nodes: number, movetime: number }} limits
 * @param {() => boolean} isStopped
 * @param {(analysis: Analysis) => void} onProgress
 */
export async function searchInSlices(searchSlice, limits, isStopped, onProgress) {
  const deadline = performance.now() + limits.movetime;
  let [nodes, nextProgress] = [0, 0];
  for (;;) {
    const wanted = isStopped() ? 0 : Math.min(SLICE_NODES, limits.nodes - nodes);
    const slice = searchSlice(wanted, deadline - performance.now());
    nodes += slice.nodes;
    const analysis = { ...slice, nodes };
    // A short slice has met a limit, found a proof, or chosen its move without the tree.
    const isDone = slice.nodes < SLICE_NODES || nodes >= limits.nodes;
    if (!isDone && performance.now() >= nextProgress) {
      nextProgress = performance.now() + PROGRESS_MILLISECONDS;
      onProgress(analysis);
    }
    // The last slice yields too, or a loop of short searches would hold the thread.
    await nextTurn();
    if (isDone) return analysis;
  }
}

/** A timer would do, but browsers delay those by 4 ms, and by a second in a hidden tab. */
export function nextTurn() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
