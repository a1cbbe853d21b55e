// The page of `report --html`, in a real browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { cleanUp, fitsItsWindow, folder, run, shows, visit } from "./support.js";

after(cleanUp);

const MARKUP = `=1+1</script><img src=x onerror=alert(1)> "DATA" /* SCRIPT */`;
const read = (name) => readFileSync(join(folder, name), "utf8");
const texts = (page, selector) => page.locator(selector).allTextContents();

/** Plays a match between random players, and returns the path of its record. */
function play(name, players, ...flags) {
  const engines = players.flatMap((it, seed) => [
    "--engine",
    `name=${it}`,
    `option.Seed=${seed + 1}`,
  ]);
  const each = ["--each", "option.Search=random", "option.Hash=1", "--nodes=1"];
  run("match", ...engines, ...each, `--pgn=${name}.pgn`, ...flags);
  return `${name}.pgn`;
}

function openReport(t, words, options) {
  run("report", ...words, "--html=report.html");
  return visit(t, pathToFileURL(join(folder, "report.html")).href, options);
}

test("a match shows the figures of its JSON, their course and the test", async (t) => {
  const words = [play("duel", ["a", "b"], "--games=20"), "--sprt", "elo0=0", "elo1=50"];
  const { engines, sprt } = JSON.parse(run("report", ...words, "--json"));
  const page = await openReport(t, words);
  const [games, , elo, , llr] = await texts(page, "#figures b");
  assert.deepEqual([games, llr], ["20", sprt.llr.toFixed(2)]);
  assert.equal(elo.slice(1), Math.abs(engines[0].elo.value).toFixed(1));
  assert.ok(await page.locator("#cross-section").isHidden());

  for (const [chart, value] of [
    ["#course", engines[0].elo.value],
    ["#llr", sprt.llr],
  ]) {
    const { width } = await page.locator(chart).boundingBox();
    await page.locator(chart).hover({ position: { x: width - 5, y: 50 } });
    await shows(page, `${chart} .legend`, "Game 20");
    assert.ok(Math.abs(Number((await texts(page, `${chart} .legend b`))[0]) - value) < 0.06);
  }
  // Four plies of each game are imposed, and the players' moves are the rest.
  const sum = async (selector) =>
    (await texts(page, selector)).reduce((a, b) => a + Number(b.replace(",", "")), 0);
  assert.equal(await sum("#times td:nth-child(2)"), (await sum("#games td:nth-child(6)")) - 80);
  assert.equal(await sum("#openings td:nth-child(3)"), engines[0].wins);
});

test("a tournament narrows to a pairing and an opening, and names stay text", async (t) => {
  const record = play("league", ["a", MARKUP, "c"], "--games=4");
  const page = await openReport(t, [record, "--anchor=c=1500"], {
    viewport: { width: 390, height: 800 },
  });
  assert.deepEqual((await texts(page, "#ratings .name")).sort(), [MARKUP, "a", "c"]);
  assert.equal(await page.locator("img").count(), 0);
  await shows(page, "#ratings tr", /c1500\.0anchor/);
  assert.ok(await fitsItsWindow(page));

  await shows(page, "#games-note", "12 of 12");
  await page.locator('#cross [data-key="1 2"]').click();
  await shows(page, "#games-note", "4 of 12");
  assert.deepEqual(await texts(page, "#players bdi"), [MARKUP, "c"]);
  await page.selectOption("#depth", "book");
  await page.locator("#openings button").first().click();
  await shows(page, "#games-note", "2 of 12");
  await page.click("#chosen-opening");
  await page.selectOption("#chosen-engine", "");
  await page.selectOption("#chosen-outcome", { label: "X won" });
  await shows(page, "#games-note", `${read(record).match(/\[Result "1-0"/g).length} of 12`);
});

test("games of any rules and from any position replay move for move", async (t) => {
  writeFileSync(join(folder, "start.txt"), "9/9/9/9/4x4/9/9/9/9 o 1 e5\n");
  const settings = [["--rules=open"], ["--rules=tictacku"], ["--openings=start.txt"]];
  const records = settings.map((flags, n) => play(`rules${n}`, ["a", "b"], "--games=1", ...flags));
  for (const [index, record] of records.entries()) {
    const page = await openReport(t, [record]);
    const moves = read(record)
      .split("\n\n")[1]
      .match(/\b[a-i][1-9]\b/g);
    await page.locator("#games tbody tr").click();
    assert.deepEqual(await texts(page, ".move"), moves);
    // The players' figures stand beside their moves, and take no rows.
    assert.deepEqual(
      [(await texts(page, ".aside")).length, await texts(page, "p.remark")],
      [moves.length, []],
    );
    await page.click("#first");
    const boards = await page.evaluate((count) => {
      const squares = (selector) =>
        [...document.querySelectorAll(selector)].map((it) => it.dataset.square);
      return Array.from({ length: count + 1 }, () => {
        const seen = { legal: squares(".cell.legal"), x: squares(".cell:has([data-mark=X])") };
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        return seen;
      });
    }, moves.length);
    for (const [ply, move] of moves.entries()) assert.ok(boards[ply].legal.includes(move), move);
    const [first, given] = index === 2 ? [1, ["e5"]] : [0, []];
    assert.equal(boards[0].legal.length, index === 2 ? 8 : 81);
    const crosses = [...given, ...moves.filter((_, ply) => ply % 2 === first)];
    assert.deepEqual(boards.at(-1).x.sort(), crosses.sort());
    assert.deepEqual(boards.at(-1).legal, []);
  }
});

test("a forfeit before any move, among many players, has a page too", async (t) => {
  const game = (n) =>
    `[White "p${n}"]\n[Black "p${n + 1}"]\n[Termination "crash"]\n[Reason "gone"]\n1-0\n`;
  writeFileSync(
    join(folder, "chain.pgn"),
    Array.from({ length: 120 }, (_, n) => game(n)).join("\n"),
  );
  const page = await openReport(t, ["chain.pgn"]);
  await shows(page, "#status", "X wins (crash)");
  await shows(page, "#status", "gone");
  assert.ok(await page.locator("#time-section").isHidden());
  await page.click("#later");
  assert.equal((await texts(page, "#games button"))[0], "101");
  await page.selectOption("#chosen-engine", { label: "p100" });
  await shows(page, '#cross [data-key="100 101"]', "1/1");
});

test("the plot of a tuning run draws each parameter's path", async (t) => {
  writeFileSync(join(folder, "p.txt"), "Exploration, float, 1.25, 0.5, 3, 0.25, 0.002");
  run("tune", "p.txt", "--engine", "option.Hash=1", "--nodes=2", "--games=8");
  const page = await visit(t, pathToFileURL(join(folder, "p.html")).href, { ready: "svg" });
  assert.equal(await page.locator("polyline").count(), 1);
  await shows(page, "h2", /^Exploration: 1.25 → \d/);
  await shows(page, "#options", "option.Exploration=");
});
