import assert from "node:assert/strict";
import { test } from "node:test";
import { Position, solve } from "../pkg/index.js";
import { native, vectors } from "./support.js";

const [DRAWN] = vectors("endgames.tsv").filter(({ value }) => value === "draw");

test("the known endgames have their results and best moves", async () => {
  for (const { rules, fen, value, best_moves: best } of vectors("endgames.tsv")) {
    const position = new Position({ rules, fen });
    const solution = await solve(position, { allMoves: true, hash: 1 });
    const good = solution.moves.filter(({ result }) => result === value).map(({ move }) => move);
    assert.deepEqual([solution.result, good.sort()], [value, best.split(" ").sort()]);
    assert.ok(good.includes(solution.best));
    for (const move of solution.line) position.play(move);
    const over = await solve(position, { hash: 1 });
    assert.deepEqual([over.best, over.result === "draw"], [null, value === "draw"]);
  }
});

test("work in many slices ends with the native results", async () => {
  const fen = "x2oo4/1xxo1x1o1/ooo1xx3/1o1xo4/x6ox/3oxo1oo/xxxox1ox1/4xo1x1/5xo2 x 19 c7";
  const solution = await solve(new Position({ fen }), { allMoves: true });
  const expected = JSON.parse(native(["solve", "--fen", fen, "--all", "--json"]));
  assert.ok(solution.nodes > 20_000);
  assert.deepEqual([solution.result, solution.moves], [expected.result, expected.moves]);
});

test("a goal gets one bound", async () => {
  const position = new Position({ rules: DRAWN.rules, fen: DRAWN.fen });
  const { result, lower, upper } = await solve(position, { goal: "win", hash: 1 });
  assert.deepEqual([result, lower, upper], ["unknown", "loss", "draw"]);
});

test("timers run during the work, and a signal or a limit ends it", async () => {
  const [counts, stop] = [[], new AbortController()];
  const onProgress = ({ nodes }) => {
    if (counts.push(nodes) === 2) setTimeout(() => stop.abort());
  };
  for (const limit of [{ signal: stop.signal, onProgress }, { nodes: 30_000 }, { seconds: 0.05 }]) {
    const { result, best, nodes } = await solve(new Position(), { hash: 1, ...limit });
    assert.deepEqual([result, best], ["unknown", null]);
    assert.ok(nodes >= (limit.nodes ?? 0));
  }
  assert.ok(counts[0] > 0 && counts[1] > counts[0]);
});

test("a wrong argument is named", async () => {
  for (const wrong of [{ second: 1 }, { seconds: -1 }, { goal: "loss" }, { hash: 0 }]) {
    const name = new RegExp(Object.keys(wrong)[0], "i");
    await assert.rejects(solve(new Position(), { nodes: 1, ...wrong }), name);
  }
  await assert.rejects(solve("e5"), /must be a Position/);
});
