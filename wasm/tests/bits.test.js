// WebAssembly's vectors, its portable code and the native binary all give the same bits.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import * as core from "../pkg/core.js";
import { Position } from "../pkg/index.js";
import { engineFor, NETWORK, native, ROOT, RULES, vectors } from "./support.js";

const PATHS = ["portable", "simd128"];
const SHIPPED = readdirSync(join(ROOT, "networks"))
  .filter((name) => name.endsWith(".net"))
  .map((name) => join(ROOT, "networks", name));
const POSITIONS = vectors("positions.tsv").map(({ fen, rules }) => new Position({ fen, rules }));

/** The network with each weight replaced by `weight` of a random byte. */
function scrambled(path, weight) {
  const [file, head] = [readFileSync(path), 32];
  const end = file.length - 4;
  const noise = createHash("shake128", { outputLength: end - head }).digest();
  file.set(noise.map(weight), head);
  file.writeUInt32LE(crc32(file.subarray(0, end)), end);
  return file;
}

test("the kernels agree with the portable path, even on extreme weights", async (t) => {
  const extreme = (byte) => (byte & 1 ? 127 : -127);
  for (const path of SHIPPED) {
    for (const network of [readFileSync(path), scrambled(path, Number), scrambled(path, extreme)]) {
      const [portable, vector] = PATHS.map((simd) => engineFor(t, { network, simd, hash: 1 }));
      for (const position of POSITIONS) {
        assert.deepEqual(await vector.evaluate(position), await portable.evaluate(position));
      }
      await Promise.all([portable.free(), vector.free()]);
    }
  }
});

test("the bench count is the native one", () => {
  const nodes = 300;
  for (const settings of [...RULES.map((Rules) => ({ Rules })), { Evaluator: "playouts" }]) {
    const pairs = Object.entries({ Hash: "16", ...settings });
    const flags = pairs.map(([name, value]) => `--option=${name}=${value}`);
    const expected = Number.parseInt(native(["bench", `--nodes=${nodes}`, ...flags]), 10);
    for (const simd of PATHS) {
      let options = new core.Options().with("Simd", simd);
      for (const [name, value] of pairs) options = options.with(name, value);
      const engine = new core.Engine(options);
      assert.equal(engine.bench(nodes), expected, `${flags} on ${simd}`);
      engine.free();
    }
  }
});

test("a search of one slice says what `ninefold analyse` says", async (t) => {
  const engine = engineFor(t, { network: readFileSync(NETWORK) });
  const positions = POSITIONS.filter(({ rules }) => rules === "standard");
  const input = positions.map((position) => position.fen()).join("\n");
  const answers = native(["analyse", "--nodes=3000", `--option=EvalFile=${NETWORK}`], input);
  // The binary writes the shortest digits that give back a 32-bit number.
  const widen = (key, value) => (key === "value" || key === "prior" ? Math.fround(value) : value);
  for (const [index, position] of positions.entries()) {
    const { best, value, nodes, moves } = JSON.parse(answers.split("\n")[index], widen);
    engine.newGame();
    assert.deepEqual(await engine.search(position, { nodes: 3000 }), { best, value, nodes, moves });
  }
});
