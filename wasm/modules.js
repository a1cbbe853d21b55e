// Builds a crate's WebAssembly modules, for the package and for the static site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
/** A host refuses a whole module for one instruction that it lacks, so `init` chooses among these. */
const FEATURES = { simd128: "+simd128", relaxed: "+simd128,+relaxed-simd" };

const builds = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "target"));

function cargo(command, words, variables = {}) {
  const env = { ...process.env, CARGO_TARGET_DIR: builds, ...variables };
  execFileSync("cargo", [command, "--locked", ...words], {
    cwd: import.meta.dirname,
    env,
    stdio: "inherit",
  });
}

/** Writes the crate's modules into `destination`, with their bindings `core.js` and `core.d.ts`. */
export function buildModules(crate, destination) {
  const folders = Object.entries(FEATURES).map(([name, features]) => {
    const RUSTFLAGS = `${process.env.RUSTFLAGS ?? ""} -C target-feature=${features}`;
    cargo("build", ["--release", "--package", crate, "--target", TARGET], { RUSTFLAGS });
    const module = join(builds, TARGET, "release", `${crate.replaceAll("-", "_")}.wasm`);
    const folder = join(builds, crate, name);
    cargo("run", ["--package", "bindgen", "--example", "bindgen", "--", module, folder]);
    // Many servers compress nothing. A name that ends in .gz would make others unpack it on the way.
    const packed = gzipSync(readFileSync(join(folder, "core_bg.wasm")), { level: 9 });
    writeFileSync(join(destination, `${name}.bin`), packed);
    return folder;
  });
  for (const name of ["core.js", "core.d.ts"]) {
    const [first, second] = folders.map((folder) => readFileSync(join(folder, name), "utf8"));
    assert.equal(first, second, "the modules must be able to share their bindings");
    writeFileSync(join(destination, name), first);
  }
}
