// The lessons and the puzzles.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  count,
  isShown,
  mainLine,
  modeOf,
  openAnalysis,
  reload,
  settle,
  text,
  type,
  value,
} from "./board.js";
import { cleanUp, hasMoves, openGui } from "./support.js";

after(cleanUp);

/** The boards that O may then play in, the boards that win, and what the last lesson ends with. */
const LESSONS = {
  standard: [8, 3, "X wins on boards, 4 to 3", /counted: X has 4, and O has 3/],
  classic: [8, 3, "The game is drawn", /nobody has three boards in a line/],
  open: [1, 3, "X wins on boards, 4 to 3", /counted/],
  tictacku: [8, 5, "X wins on boards, 4 to 3", /counted/],
};

test("a newcomer is offered the rules, and learns each set on the board", async (t) => {
  const page = await openGui(t);
  await page.click("#offer");
  assert.equal(await modeOf(page), "learn");
  await page.click("#play");
  await page.click("#analyse");
  await page.uncheck("#engine");

  for (const [rules, [open, winning, result, why]] of Object.entries(LESSONS)) {
    const solve = async (square) => {
      await page.click("#next");
      await type(page, square);
      assert.equal(await count(page, "#status.right"), 1, `${rules} ${square}`);
    };
    await page.click("#clear");
    await page.selectOption("#rules", rules);
    await page.click("#learn");
    await type(page, "f6");
    assert.match(await text(page, "#status"), /O must play in the top right board/);
    await solve("d4 f5");
    assert.equal(await count(page, ".small[data-owner=X]"), 1);
    await solve("b8");
    assert.equal(await count(page, ".small.open"), open);
    await solve("i1");
    assert.equal(await count(page, ".winning"), winning);
    await solve("h2");
    const fen = await page.evaluate(async () => {
      const { learn } = await import(new URL("modes/learn.js", location.href).href);
      return learn.game.end.frame.fen;
    });

    await page.click("#next");
    assert.deepEqual([await modeOf(page), await value(page, "#rules")], ["play", rules]);
    await page.click("#analyse");
    await page.fill("#input", `[Rules "${rules}"] [FEN "${fen}"]`);
    await page.click("#load");
    assert.equal(await text(page, "#status span"), result);
    assert.match(await text(page, "#status small"), why);
  }
});

test("Learn keeps its task, its place and the chosen rules", async (t) => {
  const page = await openGui(t);
  await page.selectOption("#rules", "classic");
  await page.click("#puzzles");
  await page.click("#learn");
  await page.click("#next");
  await type(page, "a1");
  assert.match(await text(page, "#status"), /Not a1\..* Win it\.$/);
  await type(page, "f5 a1");
  await reload(page);
  await type(page, "a1");
  assert.match(await text(page, "#status.right"), /The centre board is yours/);
  assert.deepEqual(
    [await text(page, "#exercise-count"), await value(page, "#rules")],
    ["2 of 5", "classic"],
  );
});

test("a puzzle that is solved when the storage is full says so", async (t) => {
  const page = await openGui(t);
  await page.click("#puzzles");
  await settle(page);
  const line = await page.evaluate(async () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    return (await import(new URL("modes/puzzles.js", location.href).href)).puzzles.puzzle.line;
  });
  for (let played = 0; played < line.length; played += 2) {
    await hasMoves(page, played);
    await type(page, line[played]);
  }
  assert.ok(await isShown(page, "#storage"));
});

test("a puzzle refuses other moves, answers the right ones, and stays solved", async (t) => {
  const page = await openAnalysis(t);
  const all = await page.evaluate(async () => {
    const { backend } = await import(new URL("backend/index.js", location.href).href);
    return backend.puzzles();
  });
  const index = all.findIndex(({ line }) => line.length > 1);
  const { fen, line } = all[index];
  await page.evaluate((puzzle) => {
    const settings = JSON.parse(localStorage["ninefold.settings"]);
    localStorage["ninefold.settings"] = JSON.stringify({ ...settings, puzzle });
  }, fen);
  await reload(page);
  await page.click("#puzzles");
  assert.equal(await text(page, "#exercise-title"), `Puzzle ${index + 1}`);

  const wrong = page.locator(`.legal:not([data-square=${line[0]}])`).first();
  await wrong.click();
  assert.match(await text(page, "#status.wrong"), /Try another/);
  assert.deepEqual([await mainLine(page), await count(page, ".rejected")], ["", 1]);
  for (let played = 0; played < line.length; played += 2) {
    await hasMoves(page, played);
    if (played === 2) await reload(page);
    await type(page, line[played]);
  }
  assert.equal(await text(page, "#status span"), "Solved");
  await reload(page);
  assert.equal(await text(page, "#solved"), `Solved: 1 of ${all.length}`);

  const { difficulty } = all.at(-1);
  const next = all.find((it) => it.difficulty === difficulty && it.fen !== fen);
  await page.selectOption("#difficulty", `${difficulty}`);
  await page.click("#reveal");
  assert.equal(await mainLine(page), next.line.join(" "));
  await page.selectOption("#difficulty", "0");
  await page.selectOption("#puzzle-list", `${index}`);
  assert.match(await text(page, "#puzzle-list :checked"), new RegExp(`^${index + 1}: .*✓$`));
  for (const _ of [1, 2]) await page.click("#previous");
  assert.equal(await value(page, "#puzzle-list"), `${all.indexOf(next)}`);
  await page.click("#reveal");
  await page.click("#analyse-puzzle");
  assert.deepEqual(
    [await modeOf(page), await mainLine(page)],
    ["analyse", [...next.line, ...next.ending].join(" ")],
  );
});
