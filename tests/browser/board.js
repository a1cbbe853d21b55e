// What the tests of the board do and look at.

import { readFileSync } from "node:fs";
import { BROWSER, openGui } from "./support.js";

export const MARKUP = "<img src=x onerror=fail()></script>";
/** X can win with g8. After b2, O wins with i5. */
export const FEN = "9/xxxxxx1xx/9/9/oooooooo1/9/9/9/9 x 9 0000";
/** Whatever is played, the game is drawn. */
export const DRAWN =
  "o1ox1o1oo/xoxoxxxxx/1xxxxo1x1/xoxoox2o/1oxoxx1o1/xxoxxoo2/oooxoooxx/o2xxo1ox/2x1oo1ox o 31 a6";
export const GAME =
  "d8 a6 b7 f1 g2 a5 b6 f8 i5 g6 a9 c9 i9 i7 h2 f6 g9 b9 f7 i2 g4 b2 f4 i1 i3 i8 " +
  "h4 e1 d1 b3 e9 e7 e3 e8 e4 d3 a7 b1 e2 d6 a8 c4 h3 f9 h9 d9 h1 d2 b4 f3 d4";

/** Waits until the page has done, and drawn, all that it has been asked so far. */
export const settle = (page) =>
  page.evaluate(async () => {
    const { act } = await import(new URL("state/app.js", location.href).href);
    await new Promise(act);
  });

const settled =
  (look) =>
  async (page, ...words) => {
    await settle(page);
    return look(page, ...words);
  };

export const texts = settled((page, selector) => page.locator(selector).allTextContents());
export const text = async (page, selector) =>
  (await texts(page, selector)).join(" ").replaceAll("\u00a0", " ");
export const count = settled((page, selector) => page.locator(selector).count());
export const value = settled((page, selector) => page.inputValue(selector));
export const isShown = settled((page, selector) => page.isVisible(selector));
export const mainLine = (page) => text(page, ".pair .move");
export const current = (page) => text(page, ".move[aria-current]");
export const modeOf = settled((page) => page.getAttribute("body", "data-mode"));

/** Each row of the variations, after a dash for each level. */
export const variations = settled((page) =>
  page.locator(".variation").evaluateAll((rows) =>
    rows.map((row) => {
      const dashes = "-".repeat(row.style.getPropertyValue("--indent"));
      return [dashes, ...[...row.children].map((it) => it.textContent)].join(" ");
    }),
  ),
);

/** Presses keys for the page as a whole. */
export async function press(page, ...keys) {
  await page.evaluate(() => document.activeElement.blur());
  for (const key of keys) await page.keyboard.press(key);
}

export const type = (page, moves) => press(page, ...moves.replaceAll(" ", ""));

export async function load(page, input) {
  await page.fill("#input", input);
  await page.press("#input", "Enter");
  await settle(page);
}

/** Not every browser lets a test use the clipboard, or fill a `ClipboardEvent`. */
export const paste = (page, input) =>
  page.evaluate((pasted) => {
    const clipboardData = { files: [], getData: () => pasted };
    document.body.dispatchEvent(
      Object.assign(new Event("paste", { bubbles: true }), { clipboardData }),
    );
  }, input);

export const openFile = (page, content) =>
  page.setInputFiles("#file", {
    name: "games.pgn",
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  });

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await file.path(), "utf8");
}

/** Firefox tells its driver of no download, so the file is taken on its way out of the page. */
async function intercept(page, button) {
  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (file) => Object.assign(window, { file }).location.href;
  });
  await page.click(button);
  await settle(page);
  return page.evaluate(() => window.file.text());
}

/** The saved file, with single spaces for its line breaks. */
export const saved = async (page, button = "#save") =>
  (await (BROWSER === "firefox" ? intercept : download)(page, button)).replace(/\s+/g, " ");

export async function reload(page) {
  await settle(page);
  await page.reload();
  await page.waitForSelector("#status span");
}

export async function newTab(page, address = page.url()) {
  await settle(page);
  const tab = await page.context().newPage();
  await tab.goto(address);
  await tab.waitForSelector("#status span");
  return tab;
}

/** Analyse, with the engine off: few tests need it, and it takes all the time that it can get. */
export async function openAnalysis(t, options) {
  const page = await openGui(t, [], options);
  await page.evaluate(async () => {
    const { changeSettings } = await import(new URL("state/settings.js", location.href).href);
    changeSettings({ isEngineOn: false });
  });
  await page.click("#analyse");
  await settle(page);
  return page;
}

export async function openForTwo(t, options) {
  const page = await openGui(t, [], options);
  await page.selectOption("#opponent", "person");
  return page;
}
