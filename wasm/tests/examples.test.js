// Runs the examples of docs/webassembly.md as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PACKAGE, withSite } from "./browser.js";
import { NETWORK, ROOT } from "./support.js";

const LARGEST_DOWNLOAD = 1_000_000;

const manual = readFileSync(join(ROOT, "docs/webassembly.md"), "utf8");
/** The blocks of code, by the file name that follows their language. */
const examples = [...manual.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)].map((it) => it.slice(1));

test("the scripts pass TypeScript and run under Node, with the package installed", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "ninefold-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (program, ...words) =>
    execFileSync(program, words, { cwd: folder, encoding: "utf8" });
  writeFileSync(join(folder, "package.json"), "{}");
  copyFileSync(NETWORK, join(folder, "mine.net"));
  run("npm", "install", "--install-links", "--offline", "--no-audit", "--no-fund", PACKAGE);

  const scripts = examples.filter(([name]) => name.endsWith(".mjs"));
  assert.ok(scripts.length > 0);
  for (const [name, code] of scripts) {
    writeFileSync(join(folder, name), code);
    const output = run(process.execPath, name);
    const promised = [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map((it) => it[1]);
    for (const line of promised) assert.ok(output.split("\n").includes(line), output);
  }

  const mistake =
    'import { Position } from "ninefold";\n// @ts-expect-error\nnew Position().play(1);';
  writeFileSync(join(folder, "mistake.mts"), mistake);
  writeFileSync(join(folder, "node.d.ts"), 'declare module "node:fs";');
  const flags = ["--strict", "--noEmit", "--checkJs", "--module", "nodenext", "--target", "es2022"];
  const names = ["mistake.mts", "node.d.ts", ...scripts.map(([name]) => name)];
  run(join(ROOT, "node_modules/.bin/tsc"), ...flags, ...names);
});

test("the page thinks in a worker until it is stopped, from a small download", () =>
  withSite(examples, async (browser, address) => {
    const context = await browser.newContext();
    context.setDefaultTimeout(120_000);
    const [page, responses] = [await context.newPage(), []];
    context.on("response", (response) => responses.push(response));
    await page.goto(`${address}index.html`);
    await page.locator("output", { hasText: /^Thinking: [d-f][4-6] after [1-9]/ }).waitFor();
    await page.click("button");
    await page.locator("output", { hasText: /^Done: [d-f][4-6] after [1-9]/ }).waitFor();
    assert.equal(await page.evaluate(() => crossOriginIsolated), false);

    const urls = responses.map((response) => response.url());
    assert.ok(urls.includes(`${address}ninefold/relaxed.bin`), `${urls}`);
    const files = urls.flatMap((url) => url.split(`${address}ninefold/`).slice(1));
    const bytes = Buffer.concat(files.map((name) => readFileSync(join(PACKAGE, name)))).length;
    assert.ok(bytes < LARGEST_DOWNLOAD, `${bytes} bytes`);
  }));
