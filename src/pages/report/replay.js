// One game on the board.

import { Board } from "../board/board.js";
import { find, part } from "../board/dom.js";
import { MoveList } from "../board/moves.js";
import { showStatus } from "../board/status.js";
import { offerSteps } from "../board/steps.js";
import { GameTree } from "../board/tree.js";
import { engines, report } from "./data.js";

/** @import { GameNode } from "../board/node.js" */

const DIGITS_PER_STEP = 3;
const DIGIT_ZERO = "?".charCodeAt(0);
const OWNER_MARKS = ".XO=";
const BOARD_NUMBERS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const replayBoard = new Board(part("board"));

/** @param {PackedGame} game */
export const plyCount = (game) => game.steps.length / DIGITS_PER_STEP;

/**
 * Unpacks the first moves of a game. `step` in replay.rs gives the format.
 * @param {PackedGame} game
 * @param {number} count
 */
function stepsOf(game, count) {
  return Array.from({ length: Math.min(count, plyCount(game)) }, (_, index) => {
    const digit = (/** @type {number} */ place) =>
      game.steps.charCodeAt(DIGITS_PER_STEP * index + place) - DIGIT_ZERO;
    const number = digit(0) + 64 * (digit(1) + 64 * digit(2));
    const change = Math.floor(number / 81);
    return { cell: number % 81, owner: change % 4, playable: change >> 2 };
  });
}

/**
 * A game's first moves as text, after its starting position if that is not the empty board.
 * @param {PackedGame} game
 * @param {number} count
 */
export function lineOf(game, count) {
  const { fen } = report.starts[game.start];
  const moves = stepsOf(game, count).map(({ cell }) => replayBoard.names[cell]);
  return (fen ? [fen, ...(moves.length > 0 ? ["moves"] : []), ...moves] : moves).join(" ");
}

/**
 * @param {PackedGame} game
 * @param {number} count The number of moves made.
 */
function frameAfter(game, count) {
  const start = report.starts[game.start];
  const [stones, owners, steps] = [[...start.stones], [...start.owners], stepsOf(game, count)];
  steps.forEach(({ cell, owner }, index) => {
    stones[cell] = "XO"[(start.ply + index) % 2];
    owners[Math.floor(cell / 9)] = owner;
  });
  const [latest, isOver] = [steps.at(-1), count === plyCount(game)];
  const playable = isOver ? 0 : (latest ?? start).playable;
  const isLegal = (/** @type {number} */ at) => stones[at] === "." && (playable >> (at / 9)) & 1;
  return /** @type {Frame} */ ({
    ply: start.ply + count,
    turn: "XO"[(start.ply + count) % 2],
    stones: stones.join(""),
    owners: owners.map((owner) => OWNER_MARKS[owner]).join(""),
    winning: BOARD_NUMBERS.filter((board) => isOver && (game.winning >> board) & 1),
    legal: replayBoard.names.filter((_, at) => isLegal(at)),
    last: latest ? replayBoard.names[latest.cell] : null,
  });
}

export class Replay {
  #game = report.games[0];
  /** @type {GameTree | undefined} */
  #tree;
  #moves = new MoveList((node) => this.#show(node));

  constructor() {
    const keys = ["ArrowLeft", "ArrowRight"];
    offerSteps((step) => this.#show(this.#tree && step(this.#tree.current)), keys);
  }

  /** @param {number} index */
  open(index) {
    const game = report.games[index];
    const { rules } = report.starts[game.start];
    const frames = Array.from({ length: plyCount(game) + 1 }, (_, n) => frameAfter(game, n));
    const nodes = frames.map(({ last }, n) => {
      return { parent: n - 1, move: last ?? "", comment: game.comments?.[n] };
    });
    const [x, o] = game.players.map((engine) => engines[engine].name);
    this.#game = game;
    this.#tree = new GameTree({ tree: { rules, nodes }, frames, names: [x, o], result: null });
    for (const node of this.#tree.mainLine.slice(1, game.book + 1)) node.isImposed = true;
    part("game-name").textContent = `Game ${game.number}, ${rules} rules`;
    find("move-text", HTMLInputElement).value = lineOf(game, Infinity);
    this.#show(this.#tree.end);
  }

  /** @param {GameNode | null | undefined} node */
  #show(node) {
    if (!node || !this.#tree) return;
    const [{ frame }, { score, ending, reason = "" }] = [node, this.#game];
    this.#tree.current = node;
    replayBoard.draw(frame, {});
    this.#moves.draw(this.#tree);
    if (node === node.end)
      showStatus({ mark: "O=X"[score], words: ending, detail: reason, tone: "over" });
    else showStatus({ mark: frame.turn, words: `${frame.turn} to move`, detail: "" });
  }
}
