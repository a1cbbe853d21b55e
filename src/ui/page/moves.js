// The list of moves, and the ways to step through it.

import { find, make, onKey, part, stone } from "./dom.js";

/**
 * The number of the move that follows a position, as in `12.` or `12…`.
 * @param {Frame} frame
 */
export const moveNumber = (frame) =>
  `${Math.floor(frame.ply / 2) + 1}${frame.turn === "X" ? "." : "…"}`;

/**
 * @param {Frame} frame
 * @param {string} words What to say of a game that goes on.
 */
export function showStatus(frame, words) {
  const [status, mark] = [part("status"), frame.result?.winner ?? frame.turn];
  const text = frame.result?.words ?? words;
  status.classList.toggle("over", Boolean(frame.result));
  // A screen reader announces every change.
  if (status.textContent === text && status.dataset.side === mark) return;
  status.dataset.side = mark;
  status.replaceChildren(stone(mark === "draw" ? "=" : mark), make("span", "", text));
}

export class MoveList {
  /** @param {(index: number) => void} onStep Gets the number of moves to show. */
  constructor(onStep) {
    this.onStep = onStep;
    this.index = 0;
    /** @type {HTMLElement[]} */
    this.buttons = [];
    new ResizeObserver(() => this.scroll()).observe(part("moves"));

    /** @type {[string, string[], () => number][]} */
    const steps = [
      ["first", ["ArrowUp", "Home"], () => 0],
      ["back", ["ArrowLeft"], () => Math.max(this.index - 1, 0)],
      ["forward", ["ArrowRight"], () => Math.min(this.index + 1, this.buttons.length)],
      ["last", ["ArrowDown", "End"], () => this.buttons.length],
    ];
    for (const [id, keys, target] of steps) {
      const step = () => target() === this.index || onStep(target());
      find(id, HTMLButtonElement).addEventListener("click", step);
      onKey((key) => {
        if (keys.includes(key)) step();
        return keys.includes(key);
      });
    }
  }

  /**
   * @param {View} view
   * @param {(Grade | null)[]} [grades]
   */
  fill({ game, frames, names }, grades = []) {
    const list = part("moves");
    list.replaceChildren();
    this.comments = game.comments;
    this.buttons = game.moves.map((square, index) => {
      const [frame, grade] = [frames[index], grades[index]];
      if (frame.turn === "X" || index === 0) list.append(make("span", "number", moveNumber(frame)));
      const button = make(
        "button",
        `move by-${frame.turn} ${grade?.name ?? ""}`,
        square + (grade?.sign ?? ""),
      );
      button.tabIndex = -1;
      button.addEventListener("click", () => this.onStep(index + 1));
      return list.appendChild(button);
    });
    const players = ["X", "O"].map((mark, index) => {
      const name = make("bdi", "", names[index] ?? `${index === 0 ? "First" : "Second"} player`);
      name.title = names[index] ?? "";
      return make("span", "player", stone(mark), name);
    });
    part("players").replaceChildren(...players);
  }

  /** @param {number} index */
  select(index) {
    this.buttons[this.index - 1]?.removeAttribute("aria-current");
    this.index = index;
    this.buttons[index - 1]?.setAttribute("aria-current", "step");
    part("comment").textContent = this.comments?.[index] ?? "";
    this.scroll();
  }

  /** `scrollIntoView` would move the whole page on a phone. */
  scroll() {
    const [list, button] = [part("moves"), this.buttons[this.index - 1]];
    list.scrollTop = button ? button.offsetTop - (list.clientHeight - button.offsetHeight) / 2 : 0;
  }
}
