// Reviews: in the page, and as the page of `review --html`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  count,
  current,
  DRAWN,
  FEN,
  GAME,
  load,
  MARKUP,
  mainLine,
  modeOf,
  openAnalysis,
  press,
  reload,
  saved,
  settle,
  text,
  type,
  variations,
} from "./board.js";
import { cell, cleanUp, fitsItsWindow, folder, run, shows, visit } from "./support.js";

after(cleanUp);

const RECORD = `[White "${MARKUP}"] [FEN "${FEN}"] b2 {${MARKUP}} i5 0-1`;

function openReviewPage(t, record) {
  writeFileSync(join(folder, "game.pgn"), record);
  run("review", "game.pgn", "--nodes=200", "--html=review.html");
  const address = pathToFileURL(join(folder, "review.html")).href;
  return visit(t, address, { viewport: { width: 360, height: 700 } });
}

test("one click after a game marks the mistake, shows the better move and offers a second try", async (t) => {
  const page = await openAnalysis(t);
  await load(page, FEN);
  await page.click("#resume");
  await page.selectOption("#opponent", "person");
  await type(page, "b2 i5");
  await page.click("#review-game");
  await shows(page, "#review", "Review again");
  await reload(page);
  assert.deepEqual([await mainLine(page), await variations(page)], ["b2?? i5", ["- g8"]]);
  assert.equal(await text(page, "#review-state"), "X lost the game at 9. b2??");
  assert.equal(await count(page, "#graph .blunder"), 1);
  assert.match(await saved(page), /9\. b2 \$4 \(9\. g8\) 9\.\.\. i5 0-1/);
  await page.click(".mistakes button");
  assert.match(await text(page, "#verdict"), /X wins in 1 to O wins in 1.*proven win.*g8/);
  await page.click("#graph", { position: { x: 2, y: 30 } });
  assert.equal(await current(page), "");

  await page.click(".again:visible");
  assert.equal(await text(page, "#status span"), "Find a better move for X");
  assert.equal(await count(page, ".best, .percent, .variation"), 0);
  await type(page, "b2");
  assert.match(await text(page, "#status"), /the move of the game/);
  await type(page, "e2");
  await shows(page, "#status", "e2 gives too much away");
  await reload(page);
  assert.deepEqual([await modeOf(page), await count(page, ".rejected")], ["retry", 2]);
  await type(page, "g8");
  assert.match(await text(page, "#status.right"), /g8 is the best move/);
  await page.click("#next");
  assert.deepEqual([await modeOf(page), await current(page)], ["analyse", "b2??"]);

  await page.selectOption("#rules", "classic");
  assert.equal(await mainLine(page), "b2 i5");
  await page.click("#undo");

  await press(page, "n");
  await page.click("#marks .interesting");
  await page.click("#review");
  await settle(page);
  await shows(page, "#review", "Review again");
  assert.deepEqual([await mainLine(page), await variations(page)], ["b2!? i5", ["- g8"]]);
  assert.match(await text(page, "#verdict"), /^9\. b2\?\? blunder/);
  assert.equal(await text(page, ".mistakes button"), "9. b2??");
});

test("a review's findings hold up as the tree, the engine and the screen change", async (t) => {
  const page = await openAnalysis(t, { viewport: { width: 360, height: 640 } });
  await load(page, RECORD);
  await page.click("#review");
  await shows(page, "#review", "Review again");
  await page.locator(".mistakes button").evaluate((button) => button.scrollIntoView());
  await page.click(".mistakes button");
  await settle(page);
  assert.ok((await page.locator("#board").boundingBox()).y >= 0);

  await page.evaluate(async () => {
    const { backend } = await import(new URL("backend/index.js", location.href).href);
    const score = { x: 30, proven: null, plies: null };
    backend.analyse = async (_path, _signal, show) => show({ depth: 7, score, lines: {} });
  });
  await press(page, "l");
  await shows(page, "#effort", "depth 7");
  assert.equal(await text(page, "#score"), "O wins in 1");

  await press(page, "End", "Delete");
  assert.equal(await text(page, "#review-state"), "");

  await page.click(".again:visible");
  await page.evaluate(async () => {
    const { analyse } = await import(new URL("modes/analyse.js", location.href).href);
    analyse.game.end.finding.verdict.grade = null;
    const { backend } = await import(new URL("backend/index.js", location.href).href);
    const score = { x: 0, proven: "O", plies: 30 };
    backend.retry = async () => ({ grade: null, reply: { score, moves: [] } });
  });
  await type(page, "e2");
  await shows(page, "#status", "e2 gives too much away: O wins in 30");
  await page.click("#reveal");
  assert.match(await text(page, "#status"), /g8 was best/);
});

test("a review shows its progress, lets the user step, and keeps what it has when reloaded or stopped", async (t) => {
  const page = await openAnalysis(t);
  await load(page, GAME);
  await page.click("#review");
  await shows(page, "#review-state", /Position ([2-9]|\d\d) of 52/);
  await reload(page);
  assert.match(await text(page, "#review-state"), /Position ([2-9]|\d\d) of 52/);
  await press(page, "Home", "ArrowRight");
  assert.match(await current(page), /^d8/);
  await page.click("#review");
  assert.match(await text(page, "#review-state"), /Reviewed: \d+ of 51 moves/);
  assert.equal(await text(page, "#review"), "Go on");
  assert.equal(await count(page, "#graph polyline"), 1);
});

test("a review page works offline, with its graph and its mistakes", async (t) => {
  const page = await openReviewPage(t, RECORD);
  await shows(page, "#turning-point", "X lost the game at 9. b2??");
  assert.equal(await cell(page, "b2").textContent(), "??");
  assert.equal(await page.getAttribute(".best", "data-square"), "g8");
  assert.equal(await page.textContent(".remark"), MARKUP);
  assert.equal(await page.title(), `${MARKUP} against O`);
  assert.equal(await page.locator("#graph .blunder").count(), 1);
  assert.ok(await fitsItsWindow(page));

  await page.click("#graph", { position: { x: 2, y: 50 } });
  await shows(page, "#status", "X to move");
  await page.keyboard.press("End");
  await shows(page, "#status", "O wins");
  await page.click("#mistakes button");
  await shows(page, "#verdict", "blunder: X wins in 1 to O wins in 1");
});

test("a review page shows a proven draw as proven", async (t) => {
  const page = await openReviewPage(t, `${DRAWN} moves a7`);
  await shows(page, "#best", "Proven draw");
  assert.equal(await page.getAttribute("#gauge", "aria-valuetext"), "Proven draw");
});
