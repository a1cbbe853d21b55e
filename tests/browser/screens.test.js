// Small screens, the keyboard alone, and large trees.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import {
  count,
  current,
  FEN,
  GAME,
  load,
  MARKUP,
  mainLine,
  modeOf,
  openAnalysis,
  openFile,
  settle,
  text,
  type,
  variations,
} from "./board.js";
import { cleanUp, fitsItsWindow, NINEFOLD, openGui, shows } from "./support.js";

after(cleanUp);

/** Width, height, and the least that the board must have. */
const SCREENS = [
  [1366, 650, 560],
  [1024, 700, 540],
  [360, 700, 340],
  [844, 390, 370],
  [667, 375, 355],
];

test("on every screen the whole board is in view, and the moves have room", async (t) => {
  const page = await openAnalysis(t);
  await load(page, `[White "${MARKUP.repeat(3)}"] ${GAME} {${"long".repeat(40)}}`);
  await page.check("#engine");
  for (const [width, height, least] of SCREENS) {
    await page.setViewportSize({ width, height });
    for (const mode of ["analyse", "play", "learn"]) {
      await page.click(`#${mode}`);
      await settle(page);
      const where = `${mode} at ${width} x ${height}`;
      const isInView = async (selector) => {
        const box = await page.locator(selector).boundingBox();
        return (
          box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height
        );
      };
      assert.ok(await fitsItsWindow(page), where);
      assert.ok((await isInView("#board")) && (await isInView("#status")), where);
      assert.ok((await page.locator("#board").boundingBox()).width >= least, where);
      if (mode === "learn") continue;
      assert.ok((await page.locator("#moves").boundingBox()).height >= 130, where);
      assert.ok(await isInView("#forward"), where);
      if (width > 1100) assert.ok(await isInView("#save"), where);
      if (mode !== "play") continue;
      await page.click("#new");
      await settle(page);
      assert.ok(await isInView("#board"), `${where}, after New game`);
    }
  }
});

/** Whether all of an element is on the screen, with nothing over it. */
async function isSeen(page, selector) {
  await settle(page);
  return page.locator(selector).evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isWhole =
      getComputedStyle(element).overflowY === "visible" ||
      element.scrollHeight <= element.clientHeight + 1;
    const at = (y) => document.elementFromPoint((left + right) / 2, y);
    return isWhole && [top + 2, bottom - 2].every((y) => element.contains(at(y)));
  });
}

for (const [width, height] of [
  [375, 553],
  [844, 340],
]) {
  test(`at ${width} x ${height}, what an action has to say is in view after it`, async (t) => {
    const page = await openAnalysis(t, { viewport: { width, height } });
    const sees = async (...selectors) => {
      for (const selector of selectors) assert.ok(await isSeen(page, selector), selector);
    };
    await load(page, "e5 a1");
    await sees("#message");
    await load(page, `[FEN "${FEN}"] b2 i5`);
    await page.click("#review");
    await shows(page, "#review", "Review again");
    await sees("#review-state", "#graph", "#sides");
    await page.click(".mistakes button");
    assert.match(await text(page, "#status"), /blunder.*Better was g8/);
    await sees("#board", "#status small");
    await page.click(".again:visible");
    await type(page, "e2");
    await shows(page, "#status", "gives too much away");
    await sees("#board", "#status small", "#reveal");

    await page.click("#learn");
    for (let lesson = 0; lesson < 5; lesson++) {
      if (lesson > 0) await page.click("#next");
      await sees("#board", "#status small", "#exercise-text", "#next");
      await type(page, "a1");
      await sees("#status small");
    }

    await page.click("#play");
    await page.selectOption("#level", "8");
    const { clientWidth, wanted } = await page.locator("#level").evaluate((box) => {
      const { clientWidth } = box;
      box.style.cssText = "position: absolute";
      const wanted = box.clientWidth;
      box.style.cssText = "";
      return { clientWidth, wanted };
    });
    assert.ok(clientWidth >= wanted, "the Level box cuts its text");
    await page.selectOption("#opponent", "person");
    await type(page, "e5 d6");
    await page.click("#take-back");
    await sees("#board", "#message", "#take-back");
    await page.click("#new");
    await sees("#board", "#message", "#take-back");
  });
}

test("the keyboard alone plays, comments and edits, and every control has a name", async (t) => {
  const page = await openGui(t);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
    await settle(page);
  };
  const tabTo = async (selector) => {
    for (let presses = 0; (await count(page, `${selector}:focus`)) === 0; presses++) {
      assert.ok(presses < 30, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("#analyse");
  await keys("Enter", "l");
  assert.equal(await modeOf(page), "analyse");
  await tabTo(".cell");
  await keys("ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter", "Escape");
  assert.equal(await mainLine(page), "e6 e8");
  await keys("ArrowLeft", ..."d9", "n");
  await keys(..."a1 bad", "Escape");
  assert.deepEqual(await variations(page), ["- d9 a1 bad"]);
  await keys("Shift+ArrowUp");
  assert.equal(await current(page), "e8");
  await keys("Shift+ArrowDown", "p", "Home", "Shift+ArrowRight");
  assert.deepEqual([await mainLine(page), await current(page)], ["e6 d9", "d9"]);
  await keys("Delete", "?");
  assert.match(await text(page, "dialog[open]"), /Promote/);
  await keys("Escape");
  assert.equal(await mainLine(page), "e6 e8");
  await tabTo("#input");
  await keys(..."i1", "Enter");
  await keys(..."H2", "ArrowLeft", ..."g3", "M");
  assert.equal(await mainLine(page), "i1 g3");

  for (const mode of ["analyse", "play", "learn"]) {
    await page.click(`#${mode}`);
    await settle(page);
    const unnamed = /- (button|textbox|combobox|checkbox|slider|meter)( \[|:|$)/m;
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), unnamed);
  }
});

test("a control that was used with the mouse leaves the keys to the game", async (t) => {
  const page = await openAnalysis(t);
  await load(page, "e5 d6 a9");
  await page.click("#delete");
  await page.keyboard.press("Space");
  assert.equal(await mainLine(page), "e5 d6");
  await page.focus("#rules");
  await page.dispatchEvent("#rules", "pointerdown");
  await page.selectOption("#rules", "classic");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual([await current(page), await text(page, "#rules-note")], ["e5", "classic rules"]);
});

/** The legal moves after each of these lines. */
function legalMoves(lines) {
  const input = lines.map((line) => `position startpos moves ${line.join(" ")}\nquery moves\n`);
  const answers = execFileSync(NINEFOLD, { input: input.join(""), encoding: "utf8" });
  return answers.match(/^response.*/gm).map((answer) => answer.split(" ").slice(1));
}

/** Every move of GAME is a variation inside the one before. Each other move has up to six replies. */
function deepTree() {
  const game = GAME.split(" ").slice(0, -1);
  const starts = game.map((_, ply) => game.slice(0, ply));
  const others = legalMoves(starts).map((moves, ply) => moves.filter((it) => it !== game[ply]));
  const replies = legalMoves(
    others.flatMap((moves, ply) => moves.map((it) => [...starts[ply], it])),
  );
  const ending = ([first, ...rest]) =>
    [first ?? "", ...rest.slice(0, 5).map((it) => `(${it})`)].join(" ");
  const sides = others.map((moves) => moves.map((move) => [move, ending(replies.shift())]));
  return game.reduceRight((inner, move, ply) => {
    if (sides[ply].length === 0) return `${move} ${inner}`;
    const [[first, reply], ...rest] = sides[ply];
    return `${first} ${rest.map((it) => `(${it.join(" ")})`).join(" ")} (${move} ${inner}) ${reply}`;
  }, "");
}

test("in a deep tree of 2,000 moves a key asks nothing of the program, and changes little", async (t) => {
  const page = await openAnalysis(t);
  await openFile(page, deepTree());
  assert.ok((await count(page, ".move")) >= 2000);
  assert.ok(await fitsItsWindow(page));
  const deepest = page.locator('[data-depth="45"] .move').first();
  await deepest.click();
  assert.ok((await deepest.boundingBox()).width > 10);

  await page.evaluate(async () => {
    const { backend } = await import(new URL("backend/index.js", location.href).href);
    for (const call of ["view", "frame", "read"])
      backend[call] = () => reportError(new Error(call));
    window.changes = 0;
    new MutationObserver((records) => {
      window.changes += records.length;
    }).observe(document.getElementById("moves"), { childList: true, subtree: true });
  });
  const before = await current(page);
  for (const key of ["ArrowLeft", "Shift+ArrowUp", "Home", "End"]) await page.keyboard.press(key);
  assert.notEqual(await current(page), before);
  assert.equal(await page.evaluate(() => window.changes), 0);
  await deepest.click();
  await page.keyboard.press("Delete");
  await settle(page);
  const changes = await page.evaluate(() => window.changes);
  assert.ok(changes > 0 && changes < 50, `${changes} rows changed`);
});
