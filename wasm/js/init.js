// Loads the WebAssembly module that suits the host, and unzips it, in a browser or under Node.

import instantiate from "./core.js";

/**
 * A module that only hosts with relaxed SIMD accept. The network is faster with its dot product.
 *
 *     (module (func (result v128) (i32x4.relaxed_dot_i8x16_i7x16_add_s
 *       (i8x16.splat (i32.const 0)) (i8x16.splat (i32.const 0)) (i8x16.splat (i32.const 0)))))
 */
const RELAXED_PROBE = Uint8Array.of(
  ...[0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 19, 1, 17, 0],
  ...[65, 0, 253, 15, 65, 0, 253, 15, 65, 0, 253, 15, 253, 147, 2, 11],
);

/** @type {Promise<void> | undefined} */
let loading;
let isLoaded = false;

/**
 * Loads the engine. Await it before anything else; further calls load nothing.
 * @param {string | URL} [folder] Where the package's `.bin` files are, if not beside this script.
 * @returns {Promise<void>}
 */
export function init(folder) {
  loading ??= load(folder).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

export function checkLoaded() {
  if (!isLoaded) throw new Error("await init() first");
}

/** @param {string | URL} [folder] */
async function load(folder) {
  const url = locate(folder);
  try {
    const stream = (await read(url)).stream().pipeThrough(new DecompressionStream("gzip"));
    await instantiate({ module_or_path: await new Response(stream).arrayBuffer() });
  } catch (cause) {
    throw new Error(`cannot load ${url}: ${cause}`, { cause });
  }
  isLoaded = true;
}

/** @param {string | URL} [folder] */
function locate(folder) {
  const isRelaxed = WebAssembly.validate(RELAXED_PROBE);
  if (folder !== undefined) {
    const path = `${folder}`.replace(/[^/]$/, "$&/") + (isRelaxed ? "relaxed.bin" : "simd128.bin");
    return new URL(path, globalThis.location?.href);
  }
  // Bundlers look for this very form, and take the files along.
  return isRelaxed
    ? new URL("./relaxed.bin", import.meta.url)
    : new URL("./simd128.bin", import.meta.url);
}

/** @param {URL} url */
async function read(url) {
  // Node cannot fetch a file. Bundlers would try to follow an `import` of its modules.
  const files = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:fs/promises");
  if (files && url.protocol === "file:") return new Blob([await files.readFile(url)]);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answers ${response.status}`);
  return response.blob();
}
