// The page's two backends, side by side, and what the static site promises.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { filesIn } from "../../../tests/browser/hosts.js";
import {
  cleanUp,
  folder,
  run,
  SITE,
  startServer,
  startSite,
  visit,
} from "../../../tests/browser/support.js";

after(cleanUp);

/** X can win with g8. After b2, O wins with i5. */
const THROWN_WIN = '[FEN "9/xxxxxx1xx/9/9/oooooooo1/9/9/9/9 x 9 0000"] b2 i5';
/** Only i3 holds the draw. */
const DRAWN =
  "xxooooxx1/xxo1o3x/o1xxx1oxx/o1oo2x2/o1ox1ox2/o2x1xx2/o1o1xxox1/xxoxo3o/xoo1oxoox o 27 i7";
const EMPTY = { rules: "standard", moves: [] };

/** A page whose global `backend` is that of the board, and `never` a signal that is not aborted. */
async function openBackend(t, address) {
  const page = await visit(t, address, { ready: null });
  await page.evaluate(async (module) => {
    globalThis.backend = (await import(module)).backend;
    globalThis.never = new AbortController().signal;
  }, `${address}backend/index.js`);
  return page;
}

const STARTS = { server: startServer, static: startSite };

test("both backends give the same answers", async (t) => {
  const askAll = async () => {
    const opened = await backend.read(
      '[X "é"] e5 a1 *\n[X "b"] {a} e5! ({b} e6 d9) d6 (f6 z) 1-0\n[Rules "open"] a1 *',
    );
    const { tree } = opened;
    const cyrillic = new Blob(['[X "', Uint8Array.of(0xc8), '"] e5']);
    const calls = [
      backend.setup(),
      backend.view(tree),
      backend.frame({ rules: "open", moves: ["e5", "d6"] }),
      backend.frame({ rules: "open", moves: ["e5", "a1"] }),
      backend.write(tree),
      backend.write(tree, "utttai"),
      backend.read(cyrillic),
      backend.read(cyrillic, { encoding: "cp1251" }),
      backend.read("40, 36"),
      backend.read("40, 36", { notation: "indices" }),
      backend.explore({ rules: "standard", moves: ["e5"] }),
      backend.puzzles(),
      backend.move({ rules: "standard", moves: [] }, 9, never),
    ];
    return [opened, ...(await Promise.all(calls.map((call) => call.catch(String))))];
  };
  const answers = [];
  for (const start of Object.values(STARTS)) {
    answers.push(await (await openBackend(t, await start(t))).evaluate(askAll));
  }
  assert.deepEqual(answers[1], answers[0]);
  assert.equal(answers[0].filter((answer) => typeof answer === "string").length, 3);
  assert.deepEqual(answers[0][8].names, ["И", null]);
});

for (const [name, start] of Object.entries(STARTS)) {
  test(`the ${name} backend`, async (t) => {
    const page = await openBackend(t, await start(t));

    await t.test("reviews as the command line does, and judges another try", async () => {
      const { judged, counts, retried } = await page.evaluate(async (record) => {
        const [{ tree }, counts] = [await backend.read(record), []];
        const judged = await backend.review(tree, [], never, ({ best }) =>
          counts.push(best.length),
        );
        const retry = (move) => backend.retry({ ...tree, moves: [] }, judged.best[0], move, never);
        return { judged, counts, retried: [await retry("g8"), await retry("b2")] };
      }, THROWN_WIN);
      assert.deepEqual([counts, judged.turningPoint], [[1, 2, 3], 0]);
      assert.deepEqual(judged.best[0], { score: { x: 100, proven: "X", plies: 1 }, moves: ["g8"] });
      const [{ grade, threw, loss }] = judged.verdicts;
      writeFileSync(join(folder, "game.pgn"), THROWN_WIN);
      const text = run("review", "game.pgn", "--nodes=200");
      assert.ok(text.includes(`X threw away a proven ${threw} at 9. b2${grade.sign}`), text);
      assert.deepEqual([retried[0].loss, retried[1].loss, loss], [0, 100, 100]);
    });

    await t.test("shows a proven draw", async () => {
      const { score, moves } = await page.evaluate(async (fen) => {
        const stop = new AbortController();
        let best;
        const analysis = backend.analyse(
          { rules: "standard", fen, moves: [] },
          stop.signal,
          (it) => {
            best = { ...it.lines[1], score: it.score };
            if (best.score?.proven) stop.abort();
          },
        );
        await analysis.catch(() => {});
        return best;
      }, DRAWN);
      assert.deepEqual([score, moves[0]], [{ x: 50, proven: "draw", plies: null }, "i3"]);
    });

    await t.test("answers during an analysis, which gives way to a move", async () => {
      const { found, frame, wasRunning, move } = await page.evaluate(async (path) => {
        let [analysis, isRunning] = [undefined, true];
        const found = await new Promise((resolve) => {
          const watch = (it) => Object.keys(it.lines).length >= 15 && resolve(it);
          analysis = backend.analyse(path, never, watch).then(() => {
            isRunning = false;
          });
        });
        const frame = await backend.frame(path);
        const wasRunning = isRunning;
        const [move] = await Promise.all([backend.move(path, 7, never), analysis]);
        return { found, frame, wasRunning, move };
      }, EMPTY);
      assert.ok(wasRunning && frame.legal.includes(move));
      const listed = Object.values(found.lines).map(({ moves }) => moves[0]);
      assert.deepEqual([...listed, ...Object.keys(found.mirrors)].sort(), frame.legal.sort());
      assert.equal(listed.length, 15);
    });

    await t.test("stops a review, and then goes on searching", async () => {
      const { error, reports, move } = await page.evaluate(async (path) => {
        const [{ tree }, stop] = [await backend.read("e5 d6 a9 b8"), new AbortController()];
        let reports = 0;
        const review = backend.review(tree, [], stop.signal, () => ++reports === 2 && stop.abort());
        const error = await review.catch(({ name }) => name);
        return { error, reports, move: await backend.move(path, 8, never) };
      }, EMPTY);
      assert.deepEqual([error, reports], ["AbortError", 2]);
      assert.match(move, /^[a-i][1-9]$/);
    });
  });
}

test("the static site keeps WebAssembly off the page's thread, and needs no shared memory", async (t) => {
  const page = await openBackend(t, await startSite(t));
  const { isIsolated, loaded } = await page.evaluate(async (path) => {
    await backend.move(path, 8, never);
    const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
    return { isIsolated: crossOriginIsolated, loaded };
  }, EMPTY);
  assert.equal(isIsolated, false);
  assert.ok(loaded.some((name) => name.endsWith("helper.js")));
  assert.ok(!loaded.some((name) => name.endsWith(".bin")));
});

test("a site that lacks a file says so", async (t) => {
  for (const [missing, message] of [
    [/\.bin$/, /cannot load .*\.bin.* 404/],
    [/worker\.js$/, /cannot load the engine/],
  ]) {
    const files = filesIn(SITE).filter(([name]) => !missing.test(name));
    const address = await startSite(t, [...files, ["index.html", "<!doctype html>"]]);
    const page = await openBackend(t, address);
    assert.match(await page.evaluate(() => backend.setup().catch(String)), message);
  }
});
