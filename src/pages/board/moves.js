// The list of moves, with its variations and comments.
// A change to the tree makes only its own rows anew, which keeps a large tree quick.

import { make, part, setText, stone } from "./dom.js";

/** @import { GameNode } from "./node.js" */
/** @import { GameTree } from "./tree.js" */

/** Deeper variations show their depth as a number. */
const MAX_INDENT = 8;
/** As in `book`, `+0.88/2 0.02s`, `book 0.01s hello` and `[%eval 0.3]`. */
const FIGURES = /^(book$|\[%|[+-]M?[\d.]+(\/\d+|$)|(book |[+-]M?[\d.]+ )?[\d.]+s\b)/;

/**
 * @typedef {object} Row
 * @property {"pair" | "remark" | "variation" | "variation continued"} kind
 * @property {GameNode[]} nodes
 * @property {number} [depth] Of a variation, from 1.
 * @property {string} [text] Of a remark.
 * @property {boolean[]} [hasAside] For each move of a pair, whether its comment stands beside it.
 */

/**
 * Tells the comments that stand beside their moves, cut short, and take no row: an engine's
 * figures, and the messages of a bot, which has one for most of its moves.
 * @param {GameTree} game
 */
function asidesOf({ mainLine }) {
  const bots = ["X", "O"].filter((side) => {
    const own = mainLine.filter(({ parent, mover }) => parent && mover === side);
    return own.filter(({ comment }) => comment).length > Math.max(own.length / 2, 3);
  });
  return (/** @type {GameNode} */ { comment, mover }) =>
    comment !== "" && (bots.includes(mover) || FIGURES.test(comment));
}

/**
 * Lays a tree out as a flat list of rows, in the order of PGN.
 * @param {GameTree} game
 */
function rowsOf(game) {
  /** @type {Row[]} */
  const rows = [];
  const remark = (/** @type {string} */ text) =>
    text && rows.push({ kind: "remark", nodes: [], text });
  remark(game.root.comment);
  const isAside = asidesOf(game);
  for (const node of game.mainLine.slice(1)) {
    remark(node.before);
    const last = rows.at(-1);
    if (node.mover === "X" || last?.kind !== "pair")
      rows.push({ kind: "pair", nodes: [], hasAside: [] });
    rows.at(-1)?.nodes.push(node);
    rows.at(-1)?.hasAside?.push(isAside(node));
    if (!isAside(node)) remark(node.comment);
    for (const other of node.siblings.slice(1)) addVariation(rows, other, 1);
  }
  return rows;
}

/**
 * @param {Row[]} rows
 * @param {GameNode} first
 * @param {number} depth
 */
function addVariation(rows, first, depth) {
  /** @type {Row} */
  let row = { kind: "variation", nodes: [first], depth };
  rows.push(row);
  for (let node = first.children[0]; node; node = node.children[0]) {
    if (row !== rows.at(-1)) {
      row = { kind: "variation continued", nodes: [], depth };
      rows.push(row);
    }
    row.nodes.push(node);
    for (const other of node.siblings.slice(1)) addVariation(rows, other, depth + 1);
  }
}

/** @param {Row} row */
const rowKey = ({ kind, text, hasAside, nodes }) =>
  JSON.stringify([
    kind,
    text,
    hasAside,
    nodes.map((it) => [it.id, it.marks, it.before, it.comment]),
  ]);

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
    const hasAside = button?.nextElementSibling?.matches(".aside");
    setText("comment", hasAside ? game.current.comment : "");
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
  #makeRow({ kind, nodes, text = "", hasAside = [] }) {
    if (kind === "remark") return make("p", kind, make("bdi", "", text));
    if (kind === "pair") {
      const cells = nodes.map((node, index) => {
        const cell = make("div", `by-${node.mover}`, this.#makeButton(node));
        if (hasAside[index]) cell.append(make("bdi", "remark aside", node.comment));
        return cell;
      });
      return make("div", kind, make("span", "number", nodes[0].number), ...cells);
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
    const button = make("button", `move ${node.glyph?.name ?? ""}`, node.text);
    button.classList.toggle("imposed", node.isImposed);
    button.tabIndex = -1;
    button.ariaLabel = `${node.number} ${node.move} ${node.glyph?.name ?? ""}`.trim();
    this.#buttons.set(node, button);
    this.#nodes.set(button, node);
    return button;
  }

  /** `scrollIntoView` would move the whole page on a phone. */
  #scroll() {
    const [list, { button }] = [this.#list, this.#shown];
    const row = button?.parentElement?.matches(".by-X, .by-O") ? button.parentElement : button;
    const [top, height] = [row?.offsetTop ?? 0, row?.offsetHeight ?? 0];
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
