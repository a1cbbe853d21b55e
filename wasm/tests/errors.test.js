import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Engine, Position } from "../pkg/index.js";
import { after, engineFor, NETWORK } from "./support.js";

test("bad options throw, and the next engine works", async (t) => {
  for (const [options, message] of [
    [null, /must be an object/],
    [{ threads: 2 }, /unknown option "threads"/],
    [{ hash: 0 }, /Hash must be a whole number/],
    [{ hash: 3000 }, /cannot have a Hash of 3000 MiB/],
    [{ hash: 65_536 }, /cannot have a Hash/],
    [{ level: 2.5 }, /Level must be a whole number/],
    [{ simd: "avx2" }, /Simd must be one of auto, portable, simd128/],
    [{ network: "standard.net" }, /must be a Uint8Array/],
    [{ network: new ArrayBuffer(100) }, /not a Ninefold network/],
    [{ network: readFileSync(NETWORK).subarray(0, 1000) }, /cut short/],
  ]) {
    assert.throws(() => new Engine(options), message);
  }
  assert.ok((await engineFor(t, { level: undefined }).search(new Position(), { nodes: 10 })).best);
});

test("a bad call rejects, and the engine goes on", async (t) => {
  const [engine, position] = [engineFor(t), after("e5")];
  for (const [options, message] of [
    [1000, /must be an object/],
    [{ moveTime: 10 }, /unknown option "moveTime"/],
    [{ nodes: "10" }, /must be a number/],
    [{ nodes: -1 }, /0 or more/],
    [{ movetime: Number.NaN }, /0 or more/],
    [{ moves: "d6" }, /must be an array/],
    [{ moves: [7] }, /must be a string/],
    [{ moves: ["a1"] }, /a1 is illegal/],
    [{ signal: new AbortController() }, /must be an AbortSignal/],
    [{ onProgress: true }, /must be a function/],
    [{ onProgress: () => assert.fail("the caller's own") }, /the caller's own/],
  ]) {
    await assert.rejects(engine.search(position, options), message);
    assert.equal((await engine.search(position, { nodes: 10, movetime: 1e300 })).nodes, 10);
  }
  await assert.rejects(engine.search(position.fen()), /must be a Position/);
  await assert.rejects(engine.evaluate(), /must be a Position/);
});

test("freed memory serves the next engine", async () => {
  // Together these would be more than WebAssembly can address.
  for (let count = 0; count < 40; count++) await new Engine({ hash: 128 }).free();
});
