// A headless Chromium, and a static host that sends no special header.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

export const PACKAGE = join(import.meta.dirname, "../pkg");

const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const SITE = "/some/path/";

/**
 * Calls `use` with the browser and the address of a site. The site has `files`, a list of names with
 * contents, and the package in the folder `ninefold`.
 */
export async function withSite(files, use) {
  const packaged = (name) => [`ninefold/${name}`, readFileSync(join(PACKAGE, name))];
  const site = new Map([...readdirSync(PACKAGE).map(packaged), ...files]);
  const places = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser's path");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
  const server = createServer(({ url }, response) => {
    const file = url.startsWith(SITE) ? site.get(url.slice(SITE.length)) : undefined;
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(url)] ?? "text/plain" });
    response.end(file);
  });
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    return await use(browser, `http://127.0.0.1:${server.address().port}${SITE}`);
  } finally {
    await browser.close();
    server.close();
  }
}
