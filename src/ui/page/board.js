// Draws a position and reports the squares that are chosen. It knows no rules.

import { make, stone } from "./dom.js";
import { percentFor } from "./score.js";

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
 * @property {Line[]} [heat] The best line first.
 * @property {string} [best] A square to ring.
 * @property {Grade | null} [grade] Of the last move.
 */

/** @param {number} index Nine times the board, plus the cell. */
function squareName(index) {
  const [board, cell] = [Math.floor(index / 9), index % 9];
  const row = 3 * Math.floor(board / 3) + Math.floor(cell / 3);
  return `${FILES[3 * (board % 3) + (cell % 3)]}${9 - row}`;
}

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
    if (!step) return;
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
  draw(frame, { isLive = false, heat = [], best, grade }) {
    this.root.classList.toggle("live", isLive);
    this.root.dataset.turn = frame.turn;
    const scores = new Map(heat.map((line) => [line.moves[0], line.score]));
    const top = Math.max(...heat.map(({ score }) => (score ? percentFor(score, frame.turn) : 0)));
    const isLegal = this.names.map((name) => frame.legal.includes(name));

    this.cells.forEach((cell, index) => {
      const [name, mark] = [this.names[index], frame.stones[index]];
      const score = scores.get(name);
      const percent = score ? percentFor(score, frame.turn) : null;
      const badge = name === frame.last ? grade : null;
      const flags = { legal: isLegal[index], last: name === frame.last, best: name === best };
      for (const [flag, isSet] of Object.entries(flags)) cell.classList.toggle(flag, isSet);
      cell.style.setProperty(
        "--heat",
        `${percent === null ? 0 : Math.exp((percent - top) / COOLING)}`,
      );
      cell.ariaDisabled = `${!(isLive && flags.legal)}`;

      const notes = [
        mark !== "." && mark,
        flags.legal && "playable",
        flags.last && "last move",
        flags.best && "best move",
        percent !== null && `${percent}%`,
      ];
      cell.ariaLabel = [name, ...notes.filter(Boolean)].join(", ");
      cell.replaceChildren();
      if (mark !== ".") cell.append(stone(mark));
      if (percent !== null) cell.append(make("span", "percent", `${percent}`));
      if (badge) cell.append(make("span", `badge ${badge.name}`, badge.sign));
    });

    this.boards.forEach((board, index) => {
      const mark = frame.owners[index];
      board.dataset.owner = mark;
      board.ariaLabel = `Board ${index + 1}${OWNERS[mark]}`;
      board.classList.toggle("open", isLegal.slice(9 * index, 9 * index + 9).includes(true));
      board.classList.toggle("winning", frame.winning.includes(index));
      this.owners[index].replaceChildren(...(mark === "." ? [] : [stone(mark)]));
    });
  }
}
