// Runs the WebAssembly module for the page. A request comes with a port for its answer.

// The build puts these two beside this file.
// @ts-expect-error
import { call, Engine } from "./core.js";
// @ts-expect-error
import { init } from "./init.js";

/** @type {{start(request: string): void, slice(): string} | undefined} */
let engine;

/** @param {Errand} errand */
async function perform(errand) {
  if (errand.kind === "call") {
    return call(errand.name, new Uint8Array(await errand.body.arrayBuffer()));
  }
  engine ??= new Engine();
  return errand.kind === "start" ? engine?.start(errand.request) : engine?.slice();
}

self.onmessage = async ({ data, ports: [port] }) => {
  try {
    await init();
    port.postMessage({ json: await perform(data) });
  } catch (error) {
    // After a trap, the module's memory cannot be trusted.
    const isFatal = error instanceof WebAssembly.RuntimeError;
    port.postMessage({ error: error instanceof Error ? error.message : `${error}`, isFatal });
  }
};
