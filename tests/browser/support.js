// A headless Chromium, and the binary in a folder of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

export const NINEFOLD = resolve(process.env.NINEFOLD ?? "target/debug/ninefold");
export const folder = mkdtempSync(join(tmpdir(), "ninefold-"));

const places = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser's path");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});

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

/** Opens a page that fails the test if its script throws, or if it asks for anything elsewhere. */
export async function visit(t, address, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(60_000);
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error));
  page.on(
    "console",
    (line) => line.text().includes("Content Security") && faults.push(line.text()),
  );
  page.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await page.waitForSelector("#status span");
  return page;
}

export async function openGui(t, flags = [], options = {}) {
  const words = ["gui", "--port=0", "--no-open", "--movetime=30", "--option=Hash=16", ...flags];
  const server = spawn(NINEFOLD, words, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(server, "exit");
  t.after(() => server.kill() && exit);
  const [address] = await once(server.stdout, "data");
  return visit(t, `${address}`.trim(), options);
}

export const cell = (page, name) => page.locator(`[data-square=${name}]`);
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
export const movesOf = (page) => page.locator(".move").allTextContents();
export const hasMoves = (page, count) => until(async () => (await movesOf(page)).length === count);

export const fitsItsWindow = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth);
