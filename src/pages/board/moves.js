// The list of moves, with its variations and comments.
// A change to the tree makes only its own rows anew, which keeps a large tree quick.

import { make, part, stone } from "./dom.js";
import { rowsOf } from "./rows.js";

/** @import { GameNode } from "./node.js" */
/** @import { Row } from "./rows.js" */
/** @import { GameTree } from "./tree.js" */

/** Deeper variations show their depth as a number. */
const MAX_INDENT = 8;

/** @param {Row} row */
const rowKey = ({ kind, text, nodes }) =>
  JSON.stringify([kind, text, nodes.map((it) => [it.id, it.marks, it.before, it.comment])]);

export class MoveList {
  #list = part("moves");
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  /** @type {WeakMap<GameNode, HTMLElement>} */
  #buttons = new WeakMap();
  /** @type {WeakMap<EventTarget, GameNode>} */
  #nodes = new WeakMap();
  /** @type {{game?: GameTree, revision?: number, button?: HTMLElement}} */
  #shown = {};

  /** @param {(node: GameNode) => void} onChoose */
  constructor(onChoose) {
    this.#list.addEventListener("click", (event) => {
      const node = this.nodeAt(event);
      if (node) onChoose(node);
    });
    new ResizeObserver(() => this.#scroll()).observe(this.#list);
  }

  /** @param {Event} event */
  nodeAt({ target }) {
    return target && this.#nodes.get(target);
  }

  /** @param {GameTree} game */
  draw(game) {
    const shown = this.#shown;
    const rows = this.#rows.size;
    if (game !== shown.game || game.revision !== shown.revision) this.#fill(game);
    const button = this.#buttons.get(game.current);
    this.#shown = { game, revision: game.revision, button };
    if (button === shown.button && rows === this.#rows.size) return;
    shown.button?.removeAttribute("aria-current");
    button?.setAttribute("aria-current", "step");
    this.#scroll();
  }

  /** @param {GameTree} game */
  #fill(game) {
    const earlier = this.#rows;
    this.#rows = new Map();
    for (const row of rowsOf(game)) {
      // Two remarks may have the same words.
      const key = rowKey(row) + (row.text ? this.#rows.size : "");
      const element = earlier.get(key) ?? this.#makeRow(row);
      if (row.depth) indent(element, row.depth);
      this.#rows.set(key, element);
    }
    for (const [key, element] of earlier) if (!this.#rows.has(key)) element.remove();
    let next = this.#list.firstElementChild;
    for (const element of this.#rows.values()) {
      if (element === next) next = next.nextElementSibling;
      else this.#list.insertBefore(element, next);
    }
    showPlayers(game.names);
  }

  /** @param {Row} row */
  #makeRow({ kind, nodes, text = "" }) {
    if (kind === "remark") return make("p", kind, make("bdi", "", text));
    if (kind === "pair") {
      const buttons = nodes.map((node) => this.#makeButton(node));
      return make("div", kind, make("span", "number", nodes[0].number), ...buttons);
    }
    const row = make("div", kind);
    for (const [index, node] of nodes.entries()) {
      const button = this.#makeButton(node);
      if (index === 0 || node.mover === "X") button.dataset.number = node.number;
      if (node.before) row.append(make("bdi", "remark", node.before));
      row.append(button);
      if (node.comment) row.append(make("bdi", "remark", node.comment));
    }
    return row;
  }

  /** @param {GameNode} node */
  #makeButton(node) {
    const button = make("button", `move by-${node.mover} ${node.glyph?.name ?? ""}`, node.text);
    button.tabIndex = -1;
    button.ariaLabel = `${node.number} ${node.move} ${node.glyph?.name ?? ""}`.trim();
    this.#buttons.set(node, button);
    this.#nodes.set(button, node);
    return button;
  }

  /** `scrollIntoView` would move the whole page on a phone. */
  #scroll() {
    const [list, { button }] = [this.#list, this.#shown];
    const [top, height] = [button?.offsetTop ?? 0, button?.offsetHeight ?? 0];
    const above = top - list.scrollTop;
    if (above > height && above + 2 * height < list.clientHeight) return;
    list.scrollTop = top - (list.clientHeight - height) / 2;
  }
}

/**
 * @param {HTMLElement} row
 * @param {number} depth
 */
function indent(row, depth) {
  if (row.dataset.depth === `${depth}`) return;
  row.dataset.depth = `${depth}`;
  row.classList.toggle("deep", depth > MAX_INDENT);
  row.style.setProperty("--indent", `${Math.min(depth, MAX_INDENT)}`);
}

/** @param {Viewed["names"]} names */
function showPlayers(names) {
  const players = ["X", "O"].map((mark, index) => {
    const name = make("bdi", "", names[index] ?? `${index === 0 ? "First" : "Second"} player`);
    name.title = names[index] ?? "";
    return make("span", "player", stone(mark), name);
  });
  part("players").replaceChildren(...players);
}
