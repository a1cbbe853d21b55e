// Lays a game's tree out as a flat list of rows, in the order of PGN.

/** @import { GameNode } from "./node.js" */
/** @import { GameTree } from "./tree.js" */

/**
 * @typedef {object} Row
 * @property {"pair" | "remark" | "variation" | "variation continued"} kind
 * @property {GameNode[]} nodes
 * @property {number} [depth] Of a variation, from 1.
 * @property {string} [text] Of a remark.
 */

/** @param {GameTree} game */
export function rowsOf(game) {
  /** @type {Row[]} */
  const rows = [];
  const remark = (/** @type {string} */ text) =>
    text && rows.push({ kind: "remark", nodes: [], text });
  remark(game.root.comment);
  for (const node of game.mainLine.slice(1)) {
    remark(node.before);
    const last = rows.at(-1);
    if (node.mover === "O" && last?.kind === "pair") last.nodes.push(node);
    else rows.push({ kind: "pair", nodes: [node] });
    remark(node.comment);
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
