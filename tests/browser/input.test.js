// The one input box, files of many games, and links.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  current,
  FEN,
  load,
  mainLine,
  modeOf,
  newTab,
  openAnalysis,
  openFile,
  paste,
  press,
  reload,
  saved,
  text,
  texts,
  type,
  value,
} from "./board.js";
import { cleanUp, run, shows } from "./support.js";

after(cleanUp);

test("the box takes every notation, and says what it cannot read", async (t) => {
  const page = await openAnalysis(t);
  const link = "https://uttt.ai/init?actions=X40O36X0";
  for (const input of [
    "e5 d6 a9",
    "e5; d6; a9",
    " E5,D6,\n\nA9 ",
    "1. e5 d6 2. a9 *",
    "1. e5 d6; 2. a9",
    "4 4\n3 3\n0 0",
    link,
  ]) {
    await page.click("#clear");
    await load(page, input);
    assert.equal(await mainLine(page), "e5 d6 a9", input);
  }
  assert.equal(await value(page, "#rules"), "classic");
  await load(page, "e5 d6 a9");
  assert.equal(await value(page, "#rules"), "standard");
  for (const [input, why] of [
    ["e5 a1 a9", /ply 2: illegal move a1/],
    ["e5 d6\na1 c7\ni3 h9", /illegal move a1/],
    ["9/9/9/9/9/9/9/9 x 1 0000", /a FEN has 9 rows, not 8/],
  ]) {
    await load(page, input);
    assert.match(await text(page, "#message.warning"), why);
    assert.deepEqual([await mainLine(page), await value(page, "#input")], ["e5 d6 a9", input]);
  }
  await load(page, " ");
  assert.equal(await mainLine(page), "e5 d6 a9");

  await load(page, "40, 36, 0, 8");
  await page.selectOption("#notation", "indices");
  assert.equal(await mainLine(page), "e5 d6 a9 c7");
  await load(page, "4, 4, 0, 0");
  await page.selectOption("#notation", "openspiel");
  assert.equal(await mainLine(page), "e5 d6 a9");
  await load(page, run("convert", "--to=ultimattt", link));
  assert.match(await text(page, "#status"), /O to move.*top left/);

  const frames = [{ agentId: 0, stdout: "4 4 hello\n" }, { agentId: 1 }];
  await openFile(page, JSON.stringify({ success: { frames } }));
  assert.match(await text(page, "#status"), /X wins \(time forfeit\)/);
  assert.equal(await text(page, ".remark"), "hello");
  await openFile(page, Buffer.from('[White "Zoë"] e5 *', "latin1"));
  await page.selectOption("#encoding", "windows-1252");
  assert.equal(await text(page, ".player:first-child"), "Zoë");
  await openFile(page, Buffer.from('[White "Zoë"] e5 *', "latin1"));
  assert.match(await text(page, "#message-text"), /^games\.pgn: .*not UTF-8/);
  assert.doesNotMatch(await text(page, "#message-text"), /--|ninefold/);
  await openFile(page, "e5 a1");
  assert.match(await text(page, "#message-text"), /^games\.pgn could not be read/);
});

test("a damaged game hides no other, and counts in the picker's total", async (t) => {
  const page = await openAnalysis(t);
  const games = ["e5 {oops", "e5 d6", "e5 a1", "e6"].map((moves) => `[X "a"]\n${moves} *\n\n`);
  await openFile(page, games.join(""));
  assert.match(await text(page, "#message"), /line 2, game 1: a comment is never closed/);
  const state = async () => [
    await mainLine(page),
    await value(page, "#number"),
    await text(page, "#games"),
  ];
  assert.deepEqual(await state(), ["e5 d6", "2", "of 4"]);
  assert.equal((await texts(page, "#list option"))[2], "3. Damaged");
  await page.selectOption("#list", "3");
  assert.match(await text(page, "#message"), /line 8, game 3/);
  assert.deepEqual(await state(), ["e5 d6", "2", "of 4"]);
  for (const key of ["End", "Backspace", "4", "Enter"]) await page.press("#number", key);
  assert.deepEqual(await state(), ["e6", "4", "of 4"]);

  // The picker, and the work on each of its games, outlast a reload.
  await type(page, "e8");
  await page.selectOption("#list", "2");
  await reload(page);
  assert.deepEqual(await state(), ["e5 d6", "2", "of 4"]);
  await page.selectOption("#list", "4");
  assert.deepEqual(await state(), ["e6 e8", "4", "of 4"]);
});

test("a link carries a game with its place, or a position, and a reload keeps later work", async (t) => {
  const page = await openAnalysis(t);
  const links = async () => {
    await page.click("#share");
    const both = [await value(page, "#game-link"), await value(page, "#position-link")];
    await page.keyboard.press("Escape");
    return both;
  };
  await load(page, '[White "A & B #1"] [Rules "classic"] e5 d6 (e6! {100% +é}) a9 *');
  await press(page, "Shift+ArrowLeft", "Shift+ArrowDown");
  const [file, [game, position]] = [await saved(page), await links()];
  await load(page, FEN);

  const tab = await newTab(page, game);
  assert.deepEqual([await current(tab), await saved(tab)], ["e6!", file]);
  await type(tab, "e8");
  await reload(tab);
  assert.equal(await current(tab), "e8");
  await tab.goto(position);
  await shows(tab, "#status", "X to move e6 sends play");
  assert.deepEqual([await mainLine(tab), await value(tab, "#rules")], ["", "classic"]);
  await tab.goto(game.replace(/game=.*/, "game=e5+a1"));
  await shows(tab, "#message", "illegal move a1");
  await tab.close();

  await page.click("#play");
  await paste(page, game);
  assert.deepEqual([await modeOf(page), await saved(page)], ["analyse", file]);
  await load(page, "e5 d6");
  assert.match((await links())[0], /#rules=standard&game=e5\+d6&at=2$/);
});
