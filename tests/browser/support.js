// The pages in a headless browser, and the binary in a folder of its own.
//
// BROWSER_NAME is `chromium` or `firefox`. BACKEND is `server`, for `ninefold gui`, or `static`, for
// the site that `npm run site` has built.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { filesIn, launch, serveFiles } from "./hosts.js";

export { BROWSER } from "./hosts.js";
export const NINEFOLD = resolve(process.env.NINEFOLD ?? "target/debug/ninefold");
export const SITE = resolve(process.env.SITE ?? "wasm/site/dist");
export const folder = mkdtempSync(join(tmpdir(), "ninefold-"));

const BACKEND = process.env.BACKEND ?? "server";
assert.match(BACKEND, /^(server|static)$/);
export const isServer = BACKEND === "server";

const browser = await launch();

export async function cleanUp() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

export const run = (...words) => execFileSync(NINEFOLD, words, { cwd: folder, encoding: "utf8" });

export async function until(condition) {
  for (const start = Date.now(); !(await condition()); await setTimeout(20)) {
    assert.ok(Date.now() - start < 60_000, `it never happened: ${condition}`);
  }
}

/**
 * Opens a page that fails the test if a script throws, or if it asks for anything elsewhere. That
 * holds for further tabs of its context too. `ready` is a selector to wait for.
 */
export async function visit(t, address, { ready = "#status span", ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(60_000);
  const [home, faults] = [address.split("#")[0], []];
  context.on("weberror", (fault) => faults.push(fault.error()));
  context.on("console", (line) => /Content.Security/.test(line.text()) && faults.push(line.text()));
  context.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(home) && !/^(blob|data):/.test(url)) faults.push(url);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  if (ready) await page.waitForSelector(ready);
  return page;
}

/** Runs `ninefold gui` for as long as the test, and returns its address. */
export async function startServer(t, flags = []) {
  const words = ["gui", "--port=0", "--no-open", "--movetime=30", "--option=Hash=16", ...flags];
  const server = spawn(NINEFOLD, words, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(server, "exit");
  t.after(() => server.kill() && exit);
  const [address] = await once(server.stdout, "data");
  return `${`${address}`.trim()}/`;
}

/** The same for the static site, or for other `files` in its place. */
export async function startSite(t, files = filesIn(SITE)) {
  const site = await serveFiles(files);
  t.after(site.close);
  return site.address;
}

/** Opens the board of the BACKEND in force, with `hash` after its address. Only a server has flags. */
export async function openGui(t, flags = [], { hash = "", ...options } = {}) {
  return visit(t, (await (isServer ? startServer(t, flags) : startSite(t))) + hash, options);
}

export const cell = (page, name) => page.locator(`[data-square=${name}]`);
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
export const movesOf = (page) => page.locator(".move").allTextContents();
export const hasMoves = (page, count) => until(async () => (await movesOf(page)).length === count);

export const fitsItsWindow = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth);
