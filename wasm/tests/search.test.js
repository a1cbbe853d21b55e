import assert from "node:assert/strict";
import { test } from "node:test";
import { Position } from "../pkg/index.js";
import { after, engineFor, RULES, vectors } from "./support.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const visitsOf = (analysis) => sum(analysis.moves.map((move) => move.visits));

test("the slices of a search add up to one tree, which the next search keeps", async (t) => {
  const [engine, position] = [engineFor(t), after("e5")];
  const first = await engine.search(position, { nodes: 25_000 });
  assert.deepEqual([first.nodes, visitsOf(first)], [25_000, 25_000]);
  assert.deepEqual(first.moves.map(({ move }) => move).sort(), position.legalMoves().sort());
  const second = await engine.search(position, { nodes: 100 });
  assert.deepEqual([second.nodes, visitsOf(second)], [100, 25_100]);
  engine.newGame();
  assert.deepEqual(await engine.search(position, { nodes: 25_000 }), first);
});

test("a timer can stop a search that has no limit, after progress", async (t) => {
  const [stop, seen] = [new AbortController(), []];
  const onProgress = ({ nodes }) => seen.push(nodes) === 2 && setTimeout(() => stop.abort());
  const found = await engineFor(t).search(new Position(), { signal: stop.signal, onProgress });
  assert.ok(seen[0] > 0 && seen[1] > seen[0] && found.nodes >= seen.at(-1));
  assert.equal(found.moves.length, 81);
});

test("a search with nothing to spend still has a move", async (t) => {
  const [engine, position] = [engineFor(t), after("e5")];
  for (const options of [{ signal: AbortSignal.abort() }, { nodes: 0 }, { movetime: 0 }]) {
    const { best, nodes } = await engine.search(position, options);
    assert.ok(position.legalMoves().includes(best));
    assert.equal(nodes, 0);
  }
});

test("a search by time takes that time, and ends", async (t) => {
  const [engine, start] = [engineFor(t), performance.now()];
  await engine.search(new Position(), { movetime: 150 });
  assert.ok(performance.now() - start >= 149);
});

test("a search that nothing else would end takes 100,000 nodes", async (t) => {
  assert.equal((await engineFor(t).search(new Position())).nodes, 100_000);
});

test("a search that has no limit ends at a proof", async (t) => {
  const engine = engineFor(t);
  for (const { rules, fen, value, best_moves: best } of vectors("endgames.tsv")) {
    const analysis = await engine.search(new Position({ fen, rules }));
    assert.equal(analysis.moves[0].proof, value, fen);
    assert.equal(analysis.moves[0].plies === null, value === "draw");
    assert.ok(best.split(" ").includes(analysis.best), fen);
  }
});

test("whole games are played under every rule set, and at a level with no other limit", async (t) => {
  const engine = engineFor(t, { level: 4 });
  for (const rules of RULES) {
    const position = new Position({ rules });
    while (!position.outcome) position.play((await engine.search(position)).best);
    const value = { draw: 0, [position.sideToMove]: 1 }[position.outcome] ?? -1;
    const end = await engine.search(position);
    assert.deepEqual([end.best, end.value, end.nodes, end.moves], [null, value, 0, []]);
    assert.deepEqual(await engine.evaluate(position), { value, priors: {} });
  }
});

test("a search keeps to the moves that it is given", async (t) => {
  const found = await engineFor(t).search(after("e5"), { nodes: 15_000, moves: ["f4", "d5"] });
  assert.deepEqual(found.moves.map(({ move }) => move).sort(), ["d5", "f4"]);
  assert.equal(visitsOf(found), 15_000);
});

test("calls take turns, each with the position as it was", async (t) => {
  const [engine, position] = [engineFor(t), new Position()];
  const calls = [engine.search(position, { nodes: 25_000 })];
  position.play("e5");
  engine.newGame();
  calls.push(engine.search(position, { nodes: 25_000 }), engine.evaluate(position));
  position.play("d6");
  const [first, second, { priors }] = await Promise.all(calls);
  assert.deepEqual([first.moves.length, visitsOf(first)], [81, 25_000]);
  assert.deepEqual([second.moves.length, visitsOf(second)], [8, 25_000]);
  assert.deepEqual(priors, Object.fromEntries(second.moves.map((it) => [it.move, it.prior])));
});

test("freeing an engine stops its searches", async (t) => {
  const engine = engineFor(t);
  const searches = [1, 2].map(() =>
    engine.search(new Position(), { onProgress: () => engine.free() }),
  );
  for (const { best } of await Promise.all(searches)) assert.ok(best);
  await assert.rejects(engine.search(new Position()), /freed/);
});
