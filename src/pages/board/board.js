// Draws a position and reports the squares that are chosen. It knows no rules.

import { make, stone } from "./dom.js";
import { percentFor, proofFor } from "./score.js";

const FILES = "abcdefghi";
/** A move that scores this many points less than the best has a third of its heat. */
const COOLING = 6;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** @type {Record<string, string>} */
const OWNERS = { X: ", won by X", O: ", won by O", "=": ", drawn", ".": "" };

/**
 * @typedef {object} Overlay
 * @property {boolean} [isLive] Whether a move may be chosen.
 * @property {boolean} [isPast] Whether play has gone on, so that no square is offered.
 * @property {Map<string, Evaluation>} [heat] The score after each move.
 * @property {string} [best] A square to ring.
 * @property {string[]} [rejected] Moves that have been tried in vain.
 * @property {{name: string, sign: string}} [badge] For the last move.
 */

/** @param {number} index Nine times the board, plus the cell. */
function squareName(index) {
  const [board, cell] = [Math.floor(index / 9), index % 9];
  const row = 3 * Math.floor(board / 3) + Math.floor(cell / 3);
  return `${FILES[3 * (board % 3) + (cell % 3)]}${9 - row}`;
}

/** @param {number} index Of a board, or of a cell in its board. */
export const placeName = (index) =>
  index === 4
    ? "centre"
    : `${["top", "middle", "bottom"][Math.floor(index / 3)]} ${["left", "middle", "right"][index % 3]}`;

export class Board {
  /**
   * @param {HTMLElement} root
   * @param {(square: string) => void} [onChoose]
   */
  constructor(root, onChoose) {
    this.names = Array.from({ length: 81 }, (_, index) => squareName(index));
    this.cells = this.names.map((name) => {
      const cell = make("button", "cell");
      cell.dataset.square = name;
      cell.tabIndex = name === "e5" && onChoose ? 0 : -1;
      cell.addEventListener("click", () => onChoose?.(name));
      return cell;
    });
    this.owners = Array.from({ length: 9 }, () => make("div", "owner"));
    this.boards = this.owners.map((owner, board) => {
      const element = make("div", "small", ...this.cells.slice(9 * board, 9 * board + 9), owner);
      element.role = "group";
      return element;
    });
    const [ranks, files] = [
      ["ranks", "987654321"],
      ["files", FILES],
    ].map(([kind, letters]) => {
      const labels = make("div", kind, ...[...letters].map((letter) => make("span", "", letter)));
      labels.ariaHidden = "true";
      return labels;
    });
    root.append(ranks, make("div", "big", ...this.boards), files);

    // The mouse leaves the arrow keys to step through the game. Tab brings them to the board.
    root.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    root.addEventListener("keydown", (event) => this.moveCursor(event));
    this.root = root;
  }

  /** @param {KeyboardEvent} event */
  moveCursor(event) {
    const from = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Escape") from.blur();
    const step = ARROWS[event.key];
    if (!step || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const [file, rank] = from.dataset.square ?? "";
    const name = `${FILES[FILES.indexOf(file) + step[0]]}${Number(rank) + step[1]}`;
    const to = this.cells[this.names.indexOf(name)];
    if (!to) return;
    [from.tabIndex, to.tabIndex] = [-1, 0];
    to.focus();
  }

  /**
   * @param {Frame} frame
   * @param {Overlay} overlay
   */
  draw(frame, overlay) {
    const { isLive = false, isPast = false, heat = new Map() } = overlay;
    this.root.classList.toggle("live", isLive);
    this.root.classList.toggle("past", isPast);
    this.root.dataset.turn = frame.turn;
    const top = Math.max(...[...heat.values()].map((score) => percentFor(score, frame.turn)));
    const isLegal = this.names.map((name) => !isPast && frame.legal.includes(name));
    for (const index of this.cells.keys()) {
      this.#drawCell(index, frame, overlay, isLegal[index], top);
    }

    this.boards.forEach((board, index) => {
      const mark = frame.owners[index];
      const isOpen = isLegal.slice(9 * index, 9 * index + 9).includes(true);
      // The frames of a match's report do not say which boards are closed.
      const isClosed = frame.closed?.includes(index) ?? (mark !== "." && !isOpen);
      const isStillOpen = mark !== "." && !isClosed && !frame.result;
      board.ariaLabel = `${placeName(index)} board${OWNERS[mark]}${isStillOpen ? ", still open" : ""}`;
      board.classList.toggle("open", isOpen);
      board.classList.toggle("closed", mark !== "." && !isStillOpen);
      board.classList.toggle("winning", frame.winning.includes(index));
      if (board.dataset.owner === mark) return;
      board.dataset.owner = mark;
      this.owners[index].replaceChildren(...(mark === "." ? [] : [stone(mark)]));
    });
  }

  /**
   * @param {number} index
   * @param {Frame} frame
   * @param {Overlay} overlay
   * @param {boolean} legal
   * @param {number} top The percent of the best move.
   */
  #drawCell(index, frame, { isLive, heat, best, rejected, badge }, legal, top) {
    const [cell, name, mark] = [this.cells[index], this.names[index], frame.stones[index]];
    const score = heat?.get(name);
    const percent = score ? percentFor(score, frame.turn) : null;
    const proof = score && proofFor(score, frame.turn);
    const flags = {
      legal,
      last: name === frame.last,
      best: name === best,
      rejected: rejected?.includes(name) ?? false,
    };
    for (const [flag, isSet] of Object.entries(flags)) cell.classList.toggle(flag, isSet);
    const warmth = percent === null ? 0 : Math.exp((percent - top) / COOLING);
    cell.style.setProperty("--heat", `${proof === "loss" ? 0 : warmth}`);
    cell.ariaDisabled = `${!(isLive && legal)}`;

    const notes = [
      mark !== "." && mark,
      legal && "playable",
      flags.last && "last move",
      flags.last && badge?.name,
      flags.best && "best move",
      flags.rejected && "tried",
      proof ? `proven ${proof}` : score && `${percent}%`,
    ];
    const label = [name, ...notes.filter(Boolean)].join(", ");
    // The label tells all that is in the cell, and most cells stay as they were.
    if (cell.ariaLabel === label) return;
    cell.ariaLabel = label;
    cell.replaceChildren();
    if (mark !== ".") cell.append(stone(mark));
    if (score)
      cell.append(make("span", proof ? "percent proof" : "percent", `${proof ?? percent}`));
    if (badge && flags.last) cell.append(make("span", `badge ${badge.name}`, badge.sign));
  }
}
