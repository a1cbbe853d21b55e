// The loaded package, the native binary, and the known answers.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Engine, init, Position } from "../pkg/index.js";

await init();

export const ROOT = join(import.meta.dirname, "../..");
export const RULES = ["standard", "classic", "open", "tictacku"];
/** A network that never changes. */
export const NETWORK = join(ROOT, "tests/released/standard.net");

const NINEFOLD = resolve(process.env.NINEFOLD ?? "target/debug/ninefold");

export const native = (words, input) => execFileSync(NINEFOLD, words, { input, encoding: "utf8" });

/** An engine that lasts as long as the test. */
export function engineFor(t, options = {}) {
  const engine = new Engine({ hash: 16, ...options });
  t.after(() => engine.free());
  return engine;
}

export function after(moves, rules = "standard") {
  const position = new Position({ rules });
  for (const move of moves.split(" ")) position.play(move);
  return position;
}

/** The rows of a table in tests/vectors. */
export function vectors(name) {
  const lines = readFileSync(join(ROOT, "tests/vectors", name), "utf8")
    .trim()
    .split("\n");
  const [keys, ...rows] = lines.map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(keys.map((key, column) => [key, row[column]])));
}
