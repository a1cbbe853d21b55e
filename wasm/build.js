// Builds the package in wasm/pkg. Run it as `npm run wasm`.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";

const builds = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "target"));
const env = { ...process.env, CARGO_TARGET_DIR: builds };

function run(program, words, variables = {}) {
  execFileSync(program, words, { env: { ...env, ...variables }, stdio: "inherit" });
}

process.chdir(import.meta.dirname);
const RUSTFLAGS = `${env.RUSTFLAGS ?? ""} -C target-feature=+simd128`;
run("cargo", ["build", "--locked", "--release", "--target", TARGET], { RUSTFLAGS });

rmSync("pkg", { recursive: true, force: true });
cpSync("js", "pkg", { recursive: true });
const built = join(builds, TARGET, "release/ninefold_wasm.wasm");
run("cargo", ["run", "--locked", "--package", "bindgen", "--", built, "pkg"]);

// Many servers compress nothing. A name that ends in .gz would make others unpack it on the way.
writeFileSync("pkg/core.bin", gzipSync(readFileSync("pkg/core_bg.wasm"), { level: 9 }));
for (const name of ["core_bg.wasm", "core_bg.wasm.d.ts"]) rmSync(join("pkg", name));

// This checks the types in the comments, and writes them out for TypeScript.
run(process.execPath, [createRequire(import.meta.url).resolve("typescript/bin/tsc")]);
