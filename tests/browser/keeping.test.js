// Nothing is lost by accident.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  count,
  current,
  DRAWN,
  FEN,
  isShown,
  load,
  mainLine,
  modeOf,
  newTab,
  openAnalysis,
  openForTwo,
  paste,
  press,
  reload,
  saved,
  settle,
  text,
  texts,
  type,
  value,
  variations,
} from "./board.js";
import { cleanUp, openGui, until } from "./support.js";

after(cleanUp);

/** `playing` and `sideLine` are as release 1412992 stored them; `withSource` is from a later page. */
const VERSION_1 = JSON.parse(readFileSync(new URL("fixtures/storage-1.json", import.meta.url)));
/** Both stores, as release 2ec07ae left them. */
const VERSION_2 = JSON.parse(readFileSync(new URL("fixtures/storage-2.json", import.meta.url)));

async function recentGames(page) {
  await page.click("#recent");
  const games = await texts(page, ".game small");
  await page.keyboard.press("Escape");
  return games.map((facts) => facts.split(" · ").slice(0, 2).join(": "));
}

test("every replacement can be undone, and the old game is under Recent", async (t) => {
  const page = await openForTwo(t);
  await type(page, "e5 d6");
  await page.click("#new");
  await page.keyboard.press("Enter");
  assert.equal(await mainLine(page), "");
  await page.click("#offer");
  assert.equal(await mainLine(page), "e5 d6");

  await paste(page, "a1");
  await page.uncheck("#engine");
  await type(page, "b2");
  await paste(page, "i9");
  await page.click("#clear");
  await press(page, "Control+z", "Control+z");
  assert.equal(await mainLine(page), "a1 b2");
  await page.click("#offer");
  assert.equal(await mainLine(page), "i9");
  await page.click("#play");
  assert.equal(await mainLine(page), "e5 d6");

  await page.click("#new");
  await reload(page);
  assert.deepEqual((await recentGames(page)).sort(), [
    "Analysis: 1 move",
    "Analysis: 2 moves",
    "Played: 2 moves",
  ]);
  await page.click("#recent");
  const item = page.locator("#recent-list li", { hasText: "Played" });
  await item.locator(".remove").click();
  await item.locator(".remove", { hasText: "Undo" }).click();
  await item.locator(".game").click();
  assert.equal(await mainLine(page), "e5 d6");
});

test("games, theme and settings outlast quick reloads and the tab", async (t) => {
  const page = await openGui(t);
  await page.selectOption("#level", "6");
  await page.selectOption("#rules", "open");
  await page.selectOption("#opponent", "person");
  const background = (tab) => tab.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const before = await background(page);
  await page.click("#theme");
  const chosen = await background(page);
  assert.notEqual(chosen, before);
  await type(page, "e5 d6");
  await page.click("#analyse");
  await page.uncheck("#engine");
  await press(page, "ArrowLeft", ..."f4");
  await settle(page);
  for (const waitUntil of ["domcontentloaded", "domcontentloaded", "load"])
    await page.reload({ waitUntil });
  await page.waitForSelector("#status span");

  for (const tab of [page, await newTab(page)]) {
    assert.deepEqual([await variations(tab), await current(tab)], [["- f4"], "f4"]);
    assert.equal(await background(tab), chosen);
    assert.equal(await tab.isChecked("#engine"), false);
    await tab.click("#play");
    const shown = [await mainLine(tab), await value(tab, "#level"), await value(tab, "#rules")];
    assert.deepEqual(shown, ["e5 d6", "6", "open"]);
  }
});

test("two tabs that go on with one game keep both", async (t) => {
  const page = await openForTwo(t);
  await type(page, "e5");
  const tab = await newTab(page);
  await type(tab, "d6");
  await settle(tab);
  await reload(page);
  await type(page, "f4 i1");
  await reload(page);
  await reload(tab);
  assert.deepEqual([await mainLine(page), await mainLine(tab)], ["e5 f4 i1", "e5 d6"]);
  assert.deepEqual(await recentGames(page), ["Played: 3 moves", "Played: 2 moves"]);
});

test("a game that another tab has cut short is still kept whole when it is replaced", async (t) => {
  const page = await openForTwo(t);
  await type(page, "e5 d6 a9");
  const tab = await newTab(page);
  await tab.click("#take-back");
  await settle(tab);
  await until(async () => (await recentGames(page)).includes("Played: 2 moves"));
  await page.click("#new");
  assert.deepEqual(await recentGames(page), ["Played: 3 moves", "Played: 2 moves"]);
});

test("games that were only opened drive out none of the user's own", async (t) => {
  const page = await openAnalysis(t);
  await type(page, "e5 d6");
  for (let copies = 0; copies < 22; copies++) await paste(page, "a1");
  const games = await recentGames(page);
  assert.deepEqual([games.length, games.at(-1)], [21, "Analysis: 2 moves"]);
});

test("no game that was worked on is dropped, and all can be saved at once", async (t) => {
  const page = await openAnalysis(t);
  await page.evaluate(() => {
    navigator.storage.persist = async () => Object.assign(window, { wasAsked: true });
  });
  await type(page, "e5");
  await settle(page);
  await page.evaluate(() => {
    const game = JSON.parse(
      Object.entries(localStorage).find(([key]) => key.includes(".game."))[1],
    );
    for (let id = 0; id < 100; id++)
      localStorage[`ninefold.game.${id}`] = JSON.stringify({ ...game, id: `${id}` });
  });
  for (const fen of [FEN, DRAWN]) await load(page, fen);
  await page.click("#clear");
  await type(page, "a1");
  await page.click("#recent");
  assert.deepEqual(await texts(page, ".game code"), [DRAWN, FEN]);
  assert.equal((await saved(page, "#save-all")).match(/\[Result /g).length, 104);
  assert.ok(await page.evaluate(() => window.wasAsked));
});

test("a full storage is reported, and loses no game", async (t) => {
  const page = await openForTwo(t);
  await type(page, "e5");
  await page.click("#new");
  await settle(page);
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await type(page, "a1 b2");
  assert.ok(await isShown(page, "#storage"));
  assert.deepEqual(await recentGames(page), ["Played: 2 moves", "Played: 1 move"]);
  const asksBeforeClosing = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(await asksBeforeClosing());
  page.on("dialog", (dialog) => dialog.accept());
  await reload(page);
  assert.equal(await mainLine(page), "a1 b2");
  assert.ok(await isShown(page, "#storage"));
  await page.evaluate(() => localStorage.removeItem("filler0"));
  await type(page, "e5");
  assert.deepEqual([await isShown(page, "#storage"), await asksBeforeClosing()], [false, false]);
});

test("the page works where storage is forbidden", async (t) => {
  const page = await openGui(t);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("forbidden", "SecurityError");
    };
    for (const area of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, area, { get });
  });
  await reload(page);
  await page.selectOption("#opponent", "person");
  await type(page, "e5 d6");
  assert.ok(await isShown(page, "#storage"));
  await page.click("#new");
  assert.deepEqual(await recentGames(page), ["Played: 2 moves"]);
});

test("entries that are damaged, or of a later version, stop nothing and are left alone", async (t) => {
  const page = await openAnalysis(t);
  await load(page, "e5 d6");
  const entries = { "ninefold.game.later": '{"version":3}', "ninefold.game.cut": '{"vers' };
  await page.evaluate((planted) => {
    Object.assign(localStorage, planted);
    sessionStorage["ninefold.analyse"] = sessionStorage["ninefold.analyse"].replace('"d6"', '"a1"');
  }, entries);
  await reload(page);
  assert.match(await text(page, "#message"), /could not be opened.*a1/);
  assert.deepEqual(await recentGames(page), ["Analysis: 2 moves"]);
  const kept = await page.evaluate(() => ({ ...localStorage }));
  for (const [key, entry] of Object.entries(entries)) assert.equal(kept[key], entry);
});

test("what version 1 kept opens whole, and is then kept anew", async (t) => {
  const page = await openGui(t);
  const migrate = async (state) => {
    await page.evaluate(
      (json) => sessionStorage.setItem("ninefold-1", json),
      JSON.stringify(state),
    );
    await reload(page);
    assert.equal(await page.evaluate(() => sessionStorage.getItem("ninefold-1")), null);
    await reload(page);
    assert.equal(await count(page, "#message.warning"), 0);
  };
  await migrate(VERSION_1.playing);
  assert.deepEqual([await modeOf(page), await mainLine(page)], ["play", "e5 d6 a9"]);
  const choices = await Promise.all(["#rules", "#side", "#level"].map((box) => value(page, box)));
  assert.deepEqual(choices, ["classic", "O", "5"]);
  assert.deepEqual(await texts(page, ".player"), ["Ninefold 0.1.0, level 5", "You"]);

  await migrate(VERSION_1.sideLine);
  assert.deepEqual([await modeOf(page), await current(page)], ["analyse", "f4"]);
  const file = await saved(page);
  assert.match(file, /Round "7".*White "Ann".*Black "Bo".*Termination "time forfeit"/);
  assert.ok(file.includes("{start} 1. e5 d6 {sharp} (1... f4) 2. a9 c7 0-1"), file);

  await migrate(VERSION_1.withSource);
  assert.equal(await mainLine(page), "e5! d6 a9 c7");
  assert.deepEqual(await variations(page), ["- e6 other", "- f4"]);
});

test("what version 2 kept opens whole", async (t) => {
  const page = await openGui(t);
  await settle(page);
  await page.evaluate(({ local, session }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, VERSION_2);
  // To settle first would have the page note its own place again.
  await page.reload();
  await page.waitForSelector("#status span");
  assert.deepEqual([await mainLine(page), await variations(page)], ["b2?? i5", ["- g8"]]);
  assert.match(await text(page, "#verdict"), /blunder: X wins in 1 to O wins in 1.*g8/);
  assert.equal(await text(page, "#review"), "Review again");
  await page.click("#puzzles");
  assert.match(await text(page, "#solved"), /^Solved: 1 of/);
  await page.click("#play");
  const choices = await Promise.all(["#rules", "#opponent"].map((box) => value(page, box)));
  assert.deepEqual([await mainLine(page), ...choices], ["e5 d6 a9", "classic", "person"]);
  await page.click("#recent");
  const all = await saved(page, "#save-all");
  await page.locator(".game", { hasText: "Ann" }).click();
  const file = await saved(page);
  assert.ok(all.includes(file));
  assert.match(file, /Reason "slow".*time forfeit/);
  assert.match(
    file,
    /\{start\} 1\. e5 \$1 (1\.\.\. )?e6 \{or\} \(1\.\.\. d6 \{sharp\} 2\. a9 \{\[%result .*e8 1-0/,
  );
});
