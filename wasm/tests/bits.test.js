// WebAssembly's vectors, its portable code and the native binary all give the same bits.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { crc32, gunzipSync } from "node:zlib";
import { Position } from "../pkg/index.js";
import { engineFor, NETWORK, native, ROOT, RULES, vectors } from "./support.js";

/** A module with a copy of the bindings to itself. */
async function load(name) {
  const core = await import(`../pkg/core.js?${name}`);
  core.initSync({ module: gunzipSync(readFileSync(join(ROOT, `wasm/pkg/${name}.bin`))) });
  return core;
}

if (Number.parseInt(process.versions.node, 10) < 21) {
  setFlagsFromString("--experimental-wasm-relaxed-simd");
}
const [plain, relaxed] = [await load("simd128"), await load("relaxed")];
const PATHS = [
  [plain, "portable"],
  [plain, "simd128"],
  [relaxed, "simd128"],
];

const SHIPPED = readdirSync(join(ROOT, "networks"))
  .filter((name) => name.endsWith(".net"))
  .map((name) => join(ROOT, "networks", name));
const ROWS = vectors("positions.tsv");

/** The network with each weight replaced by `weight` of a random byte. */
function scrambled(path, weight) {
  const [file, head] = [readFileSync(path), 32];
  const end = file.length - 4;
  const noise = createHash("shake128", { outputLength: end - head }).digest();
  file.set(noise.map(weight), head);
  file.writeUInt32LE(crc32(file.subarray(0, end)), end);
  return file;
}

/** An engine of the bindings, which take every option of UGI. */
function bareEngine(core, settings, network) {
  let options = core.Options.defaults();
  for (const [name, value] of Object.entries(settings)) options = options.with(name, value);
  return new core.Engine(network ? options.withNetwork(network) : options);
}

function evaluations([core, Simd], network) {
  const engine = bareEngine(core, { Simd, Hash: "1" }, network);
  const found = ROWS.map(({ rules, fen }) => engine.evaluate(new core.Game(rules, fen)));
  engine.free();
  return found;
}

test("the kernels agree with the portable path, even on extreme weights", () => {
  const extreme = (byte) => (byte & 1 ? 127 : -127);
  for (const file of SHIPPED) {
    for (const network of [readFileSync(file), scrambled(file, Number), scrambled(file, extreme)]) {
      const [portable, ...others] = PATHS.map((path) => evaluations(path, network));
      for (const other of others) assert.deepEqual(other, portable);
    }
  }
});

test("the bench count is the native one", () => {
  const nodes = 300;
  for (const chosen of [...RULES.map((Rules) => ({ Rules })), { Evaluator: "playouts" }]) {
    const settings = { Hash: "16", Solver: "auto", ...chosen };
    const pairs = Object.entries(settings);
    const flags = pairs.map(([name, value]) => `--option=${name}=${value}`);
    // Under these rules the binary has a larger network than the package.
    if (["standard", "classic"].includes(chosen.Rules)) {
      flags.push(`--option=EvalFile=${ROOT}/networks/${chosen.Rules}.net`);
    }
    const expected = Number.parseInt(native(["bench", `--nodes=${nodes}`, ...flags]), 10);
    for (const [index, [core, Simd]] of PATHS.entries()) {
      const engine = bareEngine(core, { ...settings, Simd });
      assert.equal(engine.bench(nodes), expected, `${flags} on path ${index}`);
      engine.free();
    }
  }
});

test("a search of one slice says what `ninefold analyse` says", async (t) => {
  const engine = engineFor(t, { network: readFileSync(NETWORK) });
  const positions = ROWS.filter(({ rules }) => rules === "standard").map(
    ({ fen }) => new Position({ fen }),
  );
  const input = positions.map((position) => position.fen()).join("\n");
  const options = [`--option=EvalFile=${NETWORK}`];
  const answers = native(["analyse", "--nodes=3000", "--option=Hash=16", ...options], input);
  // The binary writes the shortest digits that give back a 32-bit number.
  const widen = (_key, value) => (typeof value === "number" ? Math.fround(value) : value);
  for (const [index, position] of positions.entries()) {
    const {
      version: _version,
      line: _line,
      ...expected
    } = JSON.parse(answers.split("\n")[index], widen);
    engine.newGame();
    assert.deepEqual(await engine.search(position, { nodes: 3000 }), expected);
  }
});
