// Play: against the engine and between two people, and what the page says of the rules.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  count,
  current,
  FEN,
  GAME,
  isShown,
  load,
  mainLine,
  modeOf,
  openAnalysis,
  openForTwo,
  press,
  reload,
  saved,
  text,
  texts,
  type,
  value,
  variations,
} from "./board.js";
import { cell, cleanUp, folder, hasMoves, openGui, run, shows } from "./support.js";

after(cleanUp);

test("a game against the engine has hints and take-backs, and its file names the players", async (t) => {
  const page = await openGui(t);
  await page.selectOption("#level", "8");
  await cell(page, "e5").click();
  await hasMoves(page, 2);
  const moves = await mainLine(page);
  assert.equal(await count(page, ".small.open"), 1);
  assert.equal(`e5 ${await page.getAttribute(".cell.last", "data-square")}`, moves);
  await page.click("#take-back");
  assert.equal(await mainLine(page), "");
  await page.click("#hint");
  await shows(page, "#status", `try ${await page.getAttribute(".best", "data-square")}`);
  await page.click("#undo");
  assert.equal(await mainLine(page), moves);

  writeFileSync(join(folder, "game.pgn"), await saved(page));
  assert.match(run("review", "game.pgn", "--nodes=10"), /^X: You\nO: Ninefold .*, level 8\n/);
});

test("the engine opens when the user plays O, and the Rules box agrees with the game", async (t) => {
  const page = await openGui(t);
  await page.selectOption("#side", "O");
  await hasMoves(page, 1);
  const first = await mainLine(page);
  await page.selectOption("#rules", "tictacku");
  assert.equal(await text(page, "#rules-note"), "tictacku rules");
  await hasMoves(page, 1);
  await page.click("#undo");
  assert.deepEqual([await mainLine(page), await value(page, "#rules")], [first, "standard"]);

  await page.click("#analyse");
  await page.uncheck("#engine");
  await load(page, `[Rules "open"] ${GAME.slice(0, 5)}`);
  assert.equal(await value(page, "#rules"), "open");
  assert.match(await text(page, "#rules-help"), /won board stays open/);
  await page.selectOption("#rules", "classic");
  assert.equal(await mainLine(page), GAME.slice(0, 5));
  assert.match(await saved(page), /Rules "classic"/);
  await load(page, GAME);
  await page.selectOption("#rules", "open");
  assert.match(await text(page, "#message"), /cannot be played under open rules/);
  assert.deepEqual([await mainLine(page), await value(page, "#rules")], [GAME, "classic"]);
  await page.click("#play");
  assert.equal(await value(page, "#rules"), "standard");
});

test("a change of side waits for the next game, unless it is asked for in this one", async (t) => {
  const page = await openGui(t);
  await type(page, "e5");
  await hasMoves(page, 2);
  await page.selectOption("#side", "O");
  assert.equal(await text(page, "#status span"), "Your move");
  await page.click("#offer");
  await hasMoves(page, 3);
  await page.click("#undo");
  assert.deepEqual([await count(page, ".move"), await value(page, "#side")], [2, "X"]);
  await page.selectOption("#side", "O");
  await reload(page);
  assert.deepEqual(
    [await text(page, "#status span"), await count(page, ".move")],
    ["Your move", 2],
  );
  await page.click("#new");
  await hasMoves(page, 1);
  assert.equal((await texts(page, ".player"))[1], "You");
});

test("a move that the engine failed to make is tried again when the warning is dismissed", async (t) => {
  const page = await openGui(t);
  await page.evaluate(async () => {
    const { backend } = await import(new URL("backend/index.js", location.href).href);
    const { move } = backend;
    backend.move = async () => {
      backend.move = move;
      throw new Error("the engine ended");
    };
  });
  await type(page, "e5");
  await shows(page, "#message", "No move: the engine ended");
  assert.equal(await text(page, "#status span"), "No move has come");
  await page.click("#dismiss");
  await hasMoves(page, 2);
});

test("two people play a whole game, and are told why it ended", async (t) => {
  const page = await openForTwo(t);
  await type(page, "d8");
  assert.match(await text(page, "#status"), /O to move.*sends play to the middle left board/);
  await page.click("#take-back");
  await type(page, GAME.slice(0, 8));
  await reload(page);
  await type(page, GAME.slice(8));
  assert.equal(await mainLine(page), GAME);
  await cell(page, "a1").click({ force: true });
  assert.equal(await text(page, "#status.over"), "X wins Three boards in a line.");
  assert.equal(await count(page, ".winning"), 3);
  assert.ok(await isShown(page, "#review-game"));
});

test("a refused move is explained, and an earlier position offers none", async (t) => {
  const page = await openForTwo(t);
  const refusal = async (square) => {
    await cell(page, square).click({ force: true });
    return text(page, "#status.wrong small");
  };
  await type(page, "d5 b5 e5 e6 e8 e4 e2");
  assert.equal(await refusal("e5"), "e5 is taken.");
  assert.match(await refusal("a1"), /e2 is the centre square .* in the centre board/);

  await press(page, "ArrowLeft");
  assert.equal(await count(page, ".legal, .small.open, .live"), 0);
  assert.match(await refusal("e2"), /earlier position/);
  await page.click("#return");
  assert.equal(await current(page), "e2");
  assert.equal(await count(page, ".live .legal"), 5);
});

test("a won board is closed, except under open rules, and looks it", async (t) => {
  const page = await openAnalysis(t);
  const centre = page.locator(".small").nth(4);
  await load(page, "9/4o4/9/6o2/1o1xxx3/9/9/9/9 x 4 g6");
  await type(page, "e4");
  assert.equal(await text(page, "#status small"), "The centre board is closed: X has won it.");
  assert.match(await centre.getAttribute("class"), /closed/);
  await page.selectOption("#rules", "open");
  assert.equal(await count(page, ".closed"), 0);
  assert.equal(await centre.getAttribute("aria-label"), "centre board, won by X, still open");
  await type(page, "b8 e4");
  assert.equal(await mainLine(page), "b8 e4");
});

test("Analyse leaves the game in play alone, and keeps its own lines as that goes on", async (t) => {
  const page = await openForTwo(t);
  await type(page, "e5 d6");
  await page.click("#analyse");
  await page.uncheck("#engine");
  await type(page, "b8");
  assert.equal(await mainLine(page), "e5 d6 b8");
  await page.click("#play");
  assert.equal(await mainLine(page), "e5 d6");
  await type(page, "a9");
  await page.click("#analyse");
  assert.equal(await mainLine(page), "e5 d6 b8");
  await page.click("#offer");
  assert.deepEqual([await mainLine(page), await variations(page)], ["e5 d6 a9", ["- b8"]]);
  await page.click("#undo");
  assert.deepEqual([await mainLine(page), await variations(page)], ["e5 d6 b8", ["- a9"]]);

  await page.click("#clear");
  await page.click("#play");
  await type(page, "b8");
  await page.click("#analyse");
  assert.equal(await mainLine(page), "e5 d6 a9 b8");
});

test("a game from Play does not join an analysis that began on the empty board", async (t) => {
  const page = await openAnalysis(t);
  await type(page, "a1 b2");
  await page.click("#play");
  await page.selectOption("#opponent", "person");
  await type(page, "e5");
  await page.click("#analyse-game");
  assert.deepEqual([await mainLine(page), await variations(page)], ["e5", []]);
  await page.click("#undo");
  assert.deepEqual([await mainLine(page), await variations(page)], ["a1 b2", []]);
});

test("Play leaves an opened game and its names alone, and can go on from any position", async (t) => {
  const page = await openAnalysis(t);
  await load(page, `[White "Ann"] [Black "Bo"] [FEN "${FEN}"] b2 *`);
  const before = await saved(page);
  await page.click("#play");
  await type(page, "e5");
  await hasMoves(page, 2);
  await page.click("#analyse");
  assert.deepEqual(await texts(page, ".player"), ["Ann", "Bo"]);
  await page.click("#resume");
  assert.deepEqual([await modeOf(page), await value(page, "#side")], ["play", "O"]);
  await type(page, "i5");
  assert.match(await text(page, "#status"), /^You win O wins\. Three boards/);
  await page.click("#analyse");
  assert.equal(await saved(page), before);
});
