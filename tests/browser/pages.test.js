import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  cell,
  cleanUp,
  fitsItsWindow,
  folder,
  hasMoves,
  movesOf,
  NINEFOLD,
  openGui,
  run,
  shows,
  until,
  visit,
} from "./support.js";

const MARKUP = "<img src=x onerror=fail()></script>";
/** X can win with g8. After b2, O wins with i5. */
const FEN = "9/xxxxxx1xx/9/9/oooooooo1/9/9/9/9 x 9 0000";
const RECORD = `[White "${MARKUP}"] [FEN "${FEN}"] b2 {${MARKUP}} i5 0-1\n\n[White "second"] e5 d6 a9 *\n`;
const PHONE = { viewport: { width: 360, height: 700 } };

const file = (text) => ({ name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
const read = (name) => readFileSync(join(folder, name), "utf8");

after(cleanUp);

test("a game is played to its end, with a hint and a take-back, and saved", async (t) => {
  const page = await openGui(t);
  await page.selectOption("#level", "8");
  await cell(page, "e5").click();
  await hasMoves(page, 2);
  assert.equal(await page.locator(".small.open").count(), 1);
  assert.equal(await page.getAttribute(".last", "data-square"), (await movesOf(page))[1]);
  await page.click("#undo");
  await hasMoves(page, 0);
  await page.click("#hint");
  await shows(page, "#status", `try ${await page.getAttribute(".best", "data-square")}`);

  for (let count = 0; !(await page.isVisible("#status.over")); count += 2) {
    await page.locator(".legal").first().click();
    await page
      .locator(`.move >> nth=${count + 1}`)
      .or(page.locator("#status.over"))
      .first()
      .waitFor();
  }
  await shows(page, "#status", "O wins");
  assert.ok((await page.locator(".small[data-owner=O] .owner svg").count()) >= 3);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const review = run("review", await download.path(), "--nodes=10");
  assert.match(review, /^X: You\nO: Ninefold .*, level 8\nO wins/);
});

test("the engine opens when the user plays O, under any rules, and a reload keeps the game", async (t) => {
  const page = await openGui(t);
  await page.selectOption("#rules", "tictacku");
  await shows(page, "#rules-note", "tictacku");
  await page.selectOption("#side", "O");
  await hasMoves(page, 1);
  const moves = await movesOf(page);
  await page.reload();
  await shows(page, "#status", "Your move");
  assert.deepEqual([await movesOf(page), await page.inputValue("#rules")], [moves, "tictacku"]);
});

test("analysis shows a bar, lines and a heat map, and works by keyboard", async (t) => {
  const page = await openGui(t, [], { permissions: ["clipboard-read", "clipboard-write"] });
  await page.press("#analyse", "Enter");
  await until(async () => (await page.locator(".percent").count()) === 81);
  assert.equal(await page.locator(".line:enabled").count(), 3);
  assert.match(await page.getAttribute("#gauge", "aria-valuetext"), /%|Even/);
  for (const key of ["Tab", "Tab", "ArrowUp", "Enter", "Escape"]) await page.keyboard.press(key);
  await hasMoves(page, 1);
  await page.keyboard.type("d9");
  await hasMoves(page, 2);
  assert.deepEqual(await movesOf(page), ["e6", "d9"]);
  await page.keyboard.press("ArrowLeft");
  await page.click("#copy");
  await shows(page, "#copy", "Copied");
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    "9/9/9/4x4/9/9/9/9/9 o 1 e6",
  );

  await page.fill("#fen", "9/9 x 1 0000");
  await page.press("#fen", "Enter");
  await shows(page, "#message", "a FEN has 9 rows, not 2");
  assert.deepEqual(await movesOf(page), ["e6", "d9"]);
  await page.evaluate((fen) => navigator.clipboard.writeText(fen), FEN);
  await page.keyboard.press("ControlOrMeta+v");
  await shows(page, "#score", "X wins in 1");
  assert.equal(await page.getAttribute(".best", "data-square"), "g8");
  assert.equal(await page.getAttribute("#gauge", "aria-valuenow"), "100");
  await page.click(".line");
  await shows(page, "#status", "X wins");
  assert.equal(await page.locator(".winning").count(), 3);
});

test("a record opens as text, and a side line leads back to it", async (t) => {
  const page = await openGui(t);
  await page.setInputFiles("#file", file(RECORD));
  await shows(page, "#status", "O wins");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.textContent("#comment"), MARKUP);
  assert.equal(await page.textContent(".player bdi"), MARKUP);
  await page.keyboard.press("Home");
  await cell(page, "g8").click();
  await shows(page, "#status", "X wins");
  await page.click("#return");
  await hasMoves(page, 2);

  await page.fill("#number", "2");
  await page.press("#number", "Enter");
  await hasMoves(page, 3);
  await page.setInputFiles("#file", file("e5 a1"));
  await shows(page, "#message", "ply 2: illegal move a1");
  await page.click("#resume");
  await shows(page, "#status", "Your move");
  assert.deepEqual(
    [await movesOf(page), await page.inputValue("#side")],
    [["e5", "d6", "a9"], "O"],
  );
});

test("a damaged game hides no other, and links and replays open as they are", async (t) => {
  const page = await openGui(t, [], { permissions: ["clipboard-read", "clipboard-write"] });
  const pick = async (number) => {
    await page.fill("#number", number);
    await page.press("#number", "Enter");
  };
  const games = ["e5 {oops", "e5 d6", "e5 a1", "e6"].map((moves) => `[X "a"]\n${moves} *\n\n`);
  await page.setInputFiles("#file", file(games.join("")));
  await shows(page, "#message", "line 2, game 1: a comment is never closed");
  assert.deepEqual(
    [await movesOf(page), await page.inputValue("#number"), await page.textContent("#games")],
    [["e5", "d6"], "2", "of 4"],
  );
  await pick("3");
  await shows(page, "#message", "That did not work: line 8, game 3");
  await pick("4");
  await hasMoves(page, 1);

  await page.click("#status");
  await page.evaluate(() => navigator.clipboard.writeText("https://uttt.ai/init?actions=X40O36X0"));
  await page.keyboard.press("ControlOrMeta+v");
  await hasMoves(page, 3);
  const frames = [{ agentId: 0, stdout: "4 4 hello\n" }, { agentId: 1 }];
  await page.setInputFiles("#file", file(JSON.stringify({ success: { frames } })));
  await shows(page, "#status", "X wins (time forfeit)");
  assert.equal(await page.textContent("#comment"), "hello");
  await page.setInputFiles("#file", file("40, 36, 0, 8"));
  await shows(page, "#message", "ninefold convert");
});

test("Play goes back from a side line to the game, and a pasted FEN is analysed", async (t) => {
  const page = await openGui(t, [], { permissions: ["clipboard-read", "clipboard-write"] });
  await page.setInputFiles("#file", file('[Round "7"] e5 d6 *'));
  await hasMoves(page, 2);
  await page.keyboard.press("Home");
  await cell(page, "a1").click();
  await hasMoves(page, 1);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.doesNotMatch(readFileSync(await download.path(), "utf8"), /Round "7"/);
  await page.click("#play");
  await shows(page, "#status", "Your move");
  assert.deepEqual(await movesOf(page), ["e5", "d6"]);

  await page.evaluate((fen) => navigator.clipboard.writeText(fen), FEN);
  await page.keyboard.press("ControlOrMeta+v");
  await shows(page, "#score", "X wins in 1");
});

test("a dead engine shows a message and keeps the game, and a closed tab stops the search", async (t) => {
  writeFileSync(join(folder, "spy.sh"), `echo $$ > id; tee heard | '${NINEFOLD}'`);
  const page = await openGui(t, ["--engine=sh spy.sh"]);
  await page.setInputFiles("#file", file("e5"));
  await page.waitForSelector(".percent");
  process.kill(-Number(read("id")), "SIGKILL");
  await shows(page, "#message", "the engine ended");
  assert.deepEqual(await movesOf(page), ["e5"]);
  await page.click("#retry");
  await page.waitForSelector(".percent");
  assert.doesNotMatch(read("heard"), /stop/);
  await page.close();
  await until(() => read("heard").includes("stop"));
});

test("the page fits a phone, in dark and light", async (t) => {
  const page = await openGui(t, [], { ...PHONE, colorScheme: "dark" });
  const red = () =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
  assert.ok((await red()) < 60);
  await page.click("#theme");
  assert.ok((await red()) > 200);
  assert.ok(await fitsItsWindow(page));
  await page.setInputFiles("#file", file(RECORD));
  await hasMoves(page, 2);
  assert.ok(await fitsItsWindow(page));
});

test("a review page works offline, with its graph and its mistakes", async (t) => {
  writeFileSync(join(folder, "games.pgn"), RECORD);
  run("review", "games.pgn", "--game=1", "--nodes=200", "--html=review.html");
  const page = await visit(t, pathToFileURL(join(folder, "review.html")).href, {
    ...PHONE,
    offline: true,
  });
  await shows(page, "#turning-point", "X lost the game at 9. b2??");
  assert.equal(await cell(page, "b2").textContent(), "??");
  assert.equal(await page.getAttribute(".best", "data-square"), "g8");
  assert.equal(await page.textContent("#comment"), MARKUP);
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
