// Builds the package in wasm/pkg. Run it as `npm run wasm`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
/** A host refuses a whole module for one instruction that it lacks, so `init` chooses among these. */
const FEATURES = { simd128: "+simd128", relaxed: "+simd128,+relaxed-simd" };

const builds = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "target"));

function cargo(command, words, variables = {}) {
  const env = { ...process.env, CARGO_TARGET_DIR: builds, ...variables };
  execFileSync("cargo", [command, "--locked", ...words], { env, stdio: "inherit" });
}

/** Builds one module into the package, and returns the folder that has its bindings. */
function buildModule([name, features]) {
  const RUSTFLAGS = `${process.env.RUSTFLAGS ?? ""} -C target-feature=${features}`;
  cargo("build", ["--release", "--target", TARGET], { RUSTFLAGS });
  const [module, folder] = [join(builds, TARGET, "release/ninefold_wasm.wasm"), join(builds, name)];
  cargo("run", ["--package", "bindgen", "--", module, folder]);
  // Many servers compress nothing. A name that ends in .gz would make others unpack it on the way.
  const packed = gzipSync(readFileSync(join(folder, "core_bg.wasm")), { level: 9 });
  writeFileSync(`pkg/${name}.bin`, packed);
  return folder;
}

process.chdir(import.meta.dirname);
rmSync("pkg", { recursive: true, force: true });
cpSync("js", "pkg", { recursive: true });
const folders = Object.entries(FEATURES).map(buildModule);
for (const name of ["core.js", "core.d.ts"]) {
  const [first, second] = folders.map((folder) => readFileSync(join(folder, name), "utf8"));
  assert.equal(first, second, "the modules must be able to share their bindings");
  writeFileSync(join("pkg", name), first);
}

// This checks the types in the comments, and writes them out for TypeScript.
const typescript = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [typescript], { stdio: "inherit" });
