// Analyse: the tree, the engine's lines and the opening explorer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  count,
  current,
  DRAWN,
  FEN,
  GAME,
  load,
  MARKUP,
  mainLine,
  openAnalysis,
  openFile,
  press,
  reload,
  saved,
  text,
  texts,
  type,
  variations,
} from "./board.js";
import { cleanUp, shows, until } from "./support.js";

after(cleanUp);

test("every variation stays, and can be promoted, deleted and put back", async (t) => {
  const page = await openAnalysis(t);
  await type(page, "e5 d6 a9");
  await press(page, "ArrowLeft", "ArrowLeft", ..."e6e8", "ArrowLeft", ..."d9");
  await press(page, "Home", "ArrowRight", ..."f4");
  const whole = ["- e6 e8", "-- d9", "- f4"];
  assert.deepEqual([await mainLine(page), await variations(page)], ["e5 d6 a9", whole]);

  await page.locator(".move", { hasText: "d9" }).click();
  await page.click("#promote");
  assert.deepEqual(await variations(page), ["- e6 d9", "-- e8", "- f4"]);
  await page.click("#make-main");
  assert.equal(await mainLine(page), "e5 e6 d9");
  assert.deepEqual(await variations(page), ["- d6 a9", "- f4", "- e8"]);
  await page.locator(".move", { hasText: "e6" }).click({ button: "right" });
  await page.locator("#move-menu button", { hasText: "Delete" }).click();
  assert.deepEqual([await mainLine(page), await current(page)], ["e5 d6 a9", "e5"]);
  assert.match(await text(page, "#message"), /3 moves deleted/);

  await press(page, "Control+z", "Control+z", "Control+z");
  assert.deepEqual([await mainLine(page), await variations(page)], ["e5 d6 a9", whole]);
});

test("Undo joins a deleted move with the same one played since", async (t) => {
  const page = await openAnalysis(t);
  await load(page, "e5 d6 {old} a9");
  await press(page, "ArrowLeft", "Delete", ..."d6b8", "Control+z");
  assert.match(await saved(page), /1\. e5 d6 \{old\} 2\. a9 \(2\. b8\) \*/);
});

test("an engine's figures and a bot's messages stand beside their moves", async (t) => {
  const page = await openAnalysis(t);
  await load(page, "e5 {book} d6 {+0.88/2 0.02s} a9 {Book says no} b8 {-M4/1 0.1s hello}");
  assert.deepEqual(
    [await count(page, ".aside"), await texts(page, "p.remark")],
    [3, ["Book says no"]],
  );
  assert.equal(await text(page, "#comment"), "-M4/1 0.1s hello");
  await load(page, "e5 {Only 5s left} d6 {book 0.01s}");
  assert.deepEqual(await texts(page, "p.remark"), ["Only 5s left"]);
  await load(page, GAME.replaceAll(" ", " {good luck} "));
  assert.deepEqual([await count(page, ".aside"), await count(page, "p.remark")], [50, 0]);
});

test("Save and Open carry the whole tree, and its text stays text", async (t) => {
  const page = await openAnalysis(t);
  const moves = `{start} 1. e5 $1 $14 {${MARKUP}} 1... d6 ({first} 1... e6 $6 2. e8 (2. d9 {deep})) 2. a9 *`;
  await openFile(page, `[White "${MARKUP}"] [Mood "calm"] ${moves}`);
  assert.deepEqual(await variations(page), ["- first e6?! e8", "-- d9 deep"]);
  assert.deepEqual(await texts(page, "p.remark"), ["start", MARKUP]);
  assert.equal(await text(page, ".player:first-child"), MARKUP);
  assert.ok((await saved(page)).includes(moves));

  await page.click("#annotate");
  await page.fill("#comment-text", "my note");
  await page.click("#marks .blunder");
  await reload(page);
  const file = await saved(page);
  assert.match(file, /Mood "calm".* 2\. a9 \$4 \{my note\} \*/);
  await page.click("#clear");
  await openFile(page, file);
  assert.equal(await saved(page), file);
  await page.click("#recent");
  assert.ok((await text(page, ".game b")).includes(MARKUP));
  assert.equal(await count(page, "img"), 0);
});

test("a forfeit belongs to its own line", async (t) => {
  const page = await openAnalysis(t);
  await load(page, '[Termination "time forfeit"] [Reason "slow"] e5 d6 1-0');
  assert.match(await text(page, "#status"), /X wins \(time forfeit\)/);
  await type(page, "a9");
  assert.match(await saved(page), /time forfeit.* 1\. e5 d6 \(1\.\.\. d6 2\. a9\) 1-0/);
  await page.click("#make-main");
  await reload(page);
  const file = await saved(page);
  assert.match(
    file,
    /Reason "slow".*time forfeit.* d6 \(1\.\.\. d6 \{\[%result .*\]\}\) 2\. a9 1-0/,
  );
  await openFile(page, file);
  assert.match(await text(page, "#status"), /O to move/);
  assert.equal(await saved(page), file);
  await press(page, "Shift+ArrowDown", "m");
  await type(page, "i1");
  assert.equal(await text(page, "#status"), "X wins (time forfeit) slow");
  assert.match(await saved(page), /time forfeit.* 1\. e5 d6 \(1\.\.\. d6 2\. a9\) 1-0/);
});

test("a comment that looks like a result changes none", async (t) => {
  const page = await openAnalysis(t);
  const moves = "1. e5 d6 {[%result O wins]} 2. a9";
  for (const result of ["1-0", "*"]) {
    await load(page, `${moves} ${result}`);
    assert.match(await text(page, "#status"), result === "*" ? /O to move/ : /X wins/);
    await press(page, "ArrowLeft");
    assert.match(await text(page, "#status"), /X to move/);
    assert.equal((await saved(page)).trim().split(/ (?=\S+$)/)[1], result);
  }
});

test("the engine shows a bar, lines and a heat map, and names what it has proven", async (t) => {
  const page = await openAnalysis(t);
  await page.check("#engine");
  await until(async () => (await count(page, ".percent")) === 81);
  assert.equal(await count(page, "#lines .line:enabled"), 3);
  assert.match(await page.getAttribute("#gauge", "aria-valuetext"), /%|Even/);
  const chances = (await text(page, "#chances")).match(
    /^X wins (\d+)% · draw (\d+)% · O wins (\d+)%$/,
  );
  assert.equal(
    chances.slice(1).reduce((sum, it) => sum + Number(it), 0),
    100,
  );

  await load(page, DRAWN);
  await shows(page, "#score", "Proven draw");
  await shows(page, ".cell.best", "draw");
  await load(page, FEN);
  await shows(page, "#score", "X wins in 1");
  assert.equal(
    await page.getAttribute(".best", "aria-label"),
    "g8, playable, best move, proven win",
  );
  assert.equal(await page.getAttribute("#gauge", "aria-valuenow"), "100");
  await press(page, " ");
  assert.equal(await text(page, "#score"), "X has won");
});

test("the explorer lists the book's moves, plays them, and says where the book ends", async (t) => {
  const page = await openAnalysis(t);
  await page.click("#openings-tab");
  const first = page.locator("#book:not([inert]) .line").first();
  const move = await first.getAttribute("value");
  assert.match(await first.textContent(), new RegExp(`^([XO] \\d+%|Even)${move}`));
  await first.click();
  assert.equal(await mainLine(page), move);
  assert.notEqual(await first.getAttribute("value"), move);
  await load(page, FEN);
  await shows(page, "#book-note", "not in the book");

  await page.evaluate(async () => {
    const { backend } = await import(new URL("backend/index.js", location.href).href);
    backend.explore = async () => [
      { move: "i5", mirrors: [], score: null, depth: null, line: ["i5"] },
    ];
  });
  await type(page, "b2");
  await shows(page, "#book .line", /^–i5 not searched$/);
});
