// A headless browser, and a static host that sends no special header.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, sep } from "node:path";
import { chromium, firefox } from "playwright-core";

const BROWSERS = {
  chromium: {
    driver: chromium,
    commands: ["chromium"],
    options: { args: ["--disable-gpu", "--disable-quic"] },
  },
  // This channel drives an ordinary Firefox over WebDriver BiDi. The default needs a patched one.
  firefox: {
    driver: firefox,
    commands: ["firefox-esr", "firefox"],
    options: { channel: "moz-firefox" },
  },
};
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const PATH = "/some/path/";

export const BROWSER = process.env.BROWSER_NAME ?? "chromium";

export function launch() {
  assert.ok(BROWSER in BROWSERS, `BROWSER_NAME is one of ${Object.keys(BROWSERS)}`);
  const { driver, commands, options } = BROWSERS[BROWSER];
  const variable = BROWSER.toUpperCase();
  const places = process.env.PATH.split(delimiter);
  const paths = commands.flatMap((command) => places.map((place) => join(place, command)));
  const executablePath = process.env[variable] ?? paths.find(existsSync);
  assert.ok(executablePath, `install ${commands[0]}, or set ${variable} to the browser's path`);
  return driver.launch({ executablePath, ...options });
}

/** The names and contents of the files in a folder and below it. */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name.replaceAll(sep, "/"), readFileSync(join(folder, name))]);
}

/** Serves `files`, a list of names with contents, below a path that is not the root. */
export async function serveFiles(files) {
  const site = new Map(files);
  const server = createServer(({ url }, response) => {
    const name = url.startsWith(PATH) ? url.slice(PATH.length) || "index.html" : "";
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(site.has(name) ? 200 : 404, { "Content-Type": type });
    response.end(site.get(name));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}${PATH}`;
  return { address, close: () => server.close().closeAllConnections() };
}
