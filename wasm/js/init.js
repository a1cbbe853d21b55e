// Loads the WebAssembly module, which is gzipped, in a browser or under Node.

import instantiate from "./core.js";

/** @type {Promise<void> | undefined} */
let loading;
let isLoaded = false;

/**
 * Loads the engine. Await it before anything else; further calls load nothing.
 * @param {string | URL} [url] Where the package's `core.bin` is, if not beside this script.
 * @returns {Promise<void>}
 */
export function init(url = new URL("./core.bin", import.meta.url)) {
  loading ??= load(url).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

export function checkLoaded() {
  if (!isLoaded) throw new Error("await init() first");
}

/** @param {string | URL} url */
async function load(url) {
  try {
    const stream = (await read(url)).stream().pipeThrough(new DecompressionStream("gzip"));
    await instantiate({ module_or_path: await new Response(stream).arrayBuffer() });
  } catch (cause) {
    throw new Error(`cannot load ${url}: ${cause}`, { cause });
  }
  isLoaded = true;
}

/** @param {string | URL} url */
async function read(url) {
  // Node cannot fetch a file. Bundlers would try to follow an `import` of its modules.
  const files = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:fs/promises");
  if (files && `${url}`.startsWith("file:")) return new Blob([await files.readFile(new URL(url))]);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answers ${response.status}`);
  return response.blob();
}
