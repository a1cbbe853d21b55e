import assert from "node:assert/strict";
import { test } from "node:test";
import { Position } from "../pkg/index.js";
import { after, vectors } from "./support.js";

const OUTCOMES = { none: null, draw: "draw", p1win: "x", p2win: "o" };

test("games lead to the known positions, results and counts of moves", () => {
  for (const { rules, moves, fen, result, perft_1_to_4: perft } of vectors("positions.tsv")) {
    for (const position of [after(moves, rules), new Position({ fen, rules })]) {
      assert.equal(position.fen(), fen);
      assert.equal(position.rules, rules);
      assert.equal(position.outcome, OUTCOMES[result]);
      assert.equal(position.legalMoves().length, Number.parseInt(perft, 10));
    }
  }
});

test("a position tells its state, and a clone goes its own way", () => {
  const start = new Position();
  const next = start.clone();
  next.play(" E5 ");
  const state = (it) => [it.ply, it.sideToMove, it.lastMove, it.stoneAt("e5"), it.outcome];
  assert.deepEqual(state(start), [0, "x", null, null, null]);
  assert.deepEqual(state(next), [1, "o", "e5", "x", null]);
});

test("bad input throws, and changes nothing", () => {
  const position = after("e5");
  const fen = position.fen();
  for (const [call, message] of [
    [() => position.play("e5"), /e5 is illegal: the square is taken/],
    [() => position.play("a1"), /a1 is illegal/],
    [() => position.play("é"), /a square is/],
    [() => position.play(40), /must be a string/],
    [() => position.play(), /must be a string/],
    [() => position.stoneAt("j1"), /a square is/],
    [() => new Position(fen), /must be an object/],
    [() => new Position({ FEN: fen }), /unknown option "FEN"/],
    [() => new Position({ fen: null }), /must be a string/],
    [() => new Position({ fen: "9/".repeat(100_000) }), /a FEN has/],
    [() => new Position({ rules: "chess" }), /the rule sets are/],
  ]) {
    assert.throws(call, message);
    assert.equal(position.fen(), fen);
  }
});
