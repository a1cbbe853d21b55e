// One game on the board.

import { Board } from "../board/board.js";
import { find, make, onKey, part, stone } from "../board/dom.js";
import { engines, report } from "./data.js";
import { nameLabel } from "./grid.js";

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
    turn: "XO"[(start.ply + count) % 2],
    stones: stones.join(""),
    owners: owners.map((owner) => OWNER_MARKS[owner]).join(""),
    winning: BOARD_NUMBERS.filter((board) => isOver && (game.winning >> board) & 1),
    legal: replayBoard.names.filter((_, at) => isLegal(at)),
    last: latest ? replayBoard.names[latest.cell] : null,
  });
}

export class Replay {
  constructor() {
    this.game = report.games[0];
    this.count = 0;
    /** @type {HTMLElement[]} */
    this.buttons = [];
    part("first").addEventListener("click", () => this.show(0));
    part("back").addEventListener("click", () => this.show(this.count - 1));
    part("forward").addEventListener("click", () => this.show(this.count + 1));
    part("last").addEventListener("click", () => this.show(Infinity));
    // The other keys stay free to scroll the page.
    onKey((key) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) this.show(this.count + step);
      return Boolean(step);
    });
  }

  /** @param {number} index */
  open(index) {
    this.game = report.games[index];
    const { ply, rules } = report.starts[this.game.start];
    const list = part("moves");
    list.replaceChildren();
    this.buttons = stepsOf(this.game, Infinity).map(({ cell }, step) => {
      const [side, number] = ["XO"[(ply + step) % 2], `${((ply + step) >> 1) + 1}.`];
      if (side === "X" || step === 0) list.append(make("span", "number", number));
      const button = make("button", `move by-${side}`, replayBoard.names[cell]);
      button.classList.toggle("imposed", step < this.game.book);
      button.tabIndex = -1;
      button.addEventListener("click", () => this.show(step + 1));
      return list.appendChild(button);
    });
    const player = (/** @type {number} */ engine, /** @type {number} */ side) =>
      make("span", "player", stone("XO"[side]), nameLabel(engines[engine].name));
    part("players").replaceChildren(...this.game.players.map(player));
    part("game-name").textContent = `Game ${index + 1}, ${rules} rules`;
    find("move-text", HTMLInputElement).value = lineOf(this.game, Infinity);
    this.show(Infinity);
  }

  /** @param {number} wanted The number of moves to show. */
  show(wanted) {
    const { game, buttons } = this;
    if (!game) return;
    buttons[this.count - 1]?.removeAttribute("aria-current");
    this.count = Math.min(Math.max(wanted, 0), buttons.length);
    const [frame, isOver] = [frameAfter(game, this.count), this.count === buttons.length];
    replayBoard.draw(frame, {});
    const [mark, words] = isOver
      ? ["O=X"[game.score], game.ending]
      : [frame.turn, `${frame.turn} to move`];
    part("status").replaceChildren(stone(mark), make("span", "", words));
    part("status").classList.toggle("over", isOver);
    const remarks = [game.comments?.[this.count], isOver && game.reason];
    part("comment").textContent = remarks.filter(Boolean).join(" · ");
    const [list, button] = [part("moves"), buttons[this.count - 1]];
    button?.setAttribute("aria-current", "step");
    list.scrollTop = button ? button.offsetTop - list.clientHeight / 2 : 0;
  }
}
