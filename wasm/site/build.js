// Builds the static site in wasm/site/dist. Run it as `npm run site`.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildModules } from "../modules.js";

/** A static host sends none as a header. A worker does not inherit it, and may compile the module. */
const POLICY = "default-src 'self'; img-src data:; base-uri 'none'";
const CHARSET = /<meta charset[^>]*>/;

const here = (path) => join(import.meta.dirname, path);
const [page, site, backend] = ["../../src/pages/board", "dist", "dist/backend"].map(here);
const filter = (path) => !/\.(html|d\.ts)$/.test(path);

rmSync(site, { recursive: true, force: true });
mkdirSync(backend, { recursive: true });
buildModules("ninefold-site", backend);
rmSync(join(backend, "core.d.ts"));
cpSync(page, site, { recursive: true, filter });
// This replaces the page's transport.js.
cpSync(here("js"), backend, { recursive: true, filter });
cpSync(here("../js/init.js"), join(backend, "init.js"));

const html = readFileSync(join(page, "gui.html"), "utf8");
assert.match(html, CHARSET);
const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
writeFileSync(join(site, "index.html"), html.replace(CHARSET, `$&\n${policy}`));
console.log(`The site is in ${site}.`);
