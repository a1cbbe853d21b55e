// The lessons and the puzzles.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { count, mainLine, modeOf, openAnalysis, reload, text, type, value } from "./board.js";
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
  await page.click("#analyse-puzzle");
  assert.deepEqual(
    [await modeOf(page), await mainLine(page)],
    ["analyse", [...next.line, ...next.ending].join(" ")],
  );
});
