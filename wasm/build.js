// Builds the package in wasm/pkg. Run it as `npm run wasm`.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { buildModules } from "./modules.js";

process.chdir(import.meta.dirname);
rmSync("pkg", { recursive: true, force: true });
cpSync("js", "pkg", { recursive: true });
buildModules("ninefold-wasm", "pkg");

// This checks the types in the comments, and writes them out for TypeScript.
const typescript = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [typescript], { stdio: "inherit" });
