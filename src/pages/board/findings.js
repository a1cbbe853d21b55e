// What a review has found, kept on the nodes of the tree, and put into words.

import { make } from "./dom.js";
import { GLYPHS } from "./node.js";
import { scoreWords } from "./score.js";

/** @import { GameNode } from "./node.js" */
/** @import { GameTree } from "./tree.js" */

/** @param {KeptNode | GameNode} node */
const ownMarks = ({ marks = [], finding }) => marks.filter((mark) => mark !== finding?.addedMark);

/** @param {KeptNode} node */
export const withoutFinding = (node) => ({ ...node, marks: ownMarks(node), finding: undefined });

/**
 * Replaces an earlier review's findings and marks. A mark that a person gave stays.
 * @param {GameTree} game
 * @param {GameNode[]} line The main line, of which the last nodes have been reviewed.
 * @param {Judged} judged
 */
export function noteFindings(game, line, { best, verdicts, turningPoint }) {
  for (const [index, node] of line.slice(line.length - best.length).entries()) {
    const verdict = verdicts[index - 1];
    const own = ownMarks(node);
    const addedMark = own.some((mark) => GLYPHS.has(mark)) ? undefined : verdict?.grade?.mark;
    game.annotate(node, {
      marks: addedMark ? [addedMark, ...own] : own,
      finding: { best: best[index], verdict, addedMark, lostTheGame: turningPoint === index - 1 },
    });
  }
}

/**
 * The moves of the main line that have been judged.
 * @param {GameTree} game
 */
export const judgedMoves = (game) => game.mainLine.filter(({ finding }) => finding?.verdict);

/** @param {GameTree} game */
export const isReviewed = (game) =>
  judgedMoves(game).length === Math.max(game.mainLine.length - 1, 1);

/**
 * What an unfinished review has found, for the next one to go on from.
 * @param {GameTree} game
 */
export function unfinishedFindings(game) {
  const known = [];
  if (isReviewed(game)) return [];
  for (const { finding } of game.mainLine.reverse()) {
    if (finding) known.unshift(finding.best);
    if (!finding?.verdict) break;
  }
  return known;
}

/** @param {GameNode} node */
export const gradeOf = (node) => node.finding?.verdict?.grade;

/** @param {GameTree} game */
export const mistakesOf = (game) => game.mainLine.filter(gradeOf);

/**
 * The line that should have been played in place of a mistake.
 * @param {GameNode} node
 */
export const betterLine = (node) => (gradeOf(node) ? node.parent?.finding?.best : undefined);

/**
 * As in `12. e5??`, with the review's mark and not the record's.
 * @param {GameNode} node
 */
export const judgedLabel = (node) => `${node.number}\u00a0${node.move}${gradeOf(node)?.sign ?? ""}`;

/**
 * What a mistake has cost, and what was better.
 * @param {GameNode} node
 */
export function mistakeDetail(node) {
  const [better, threw] = [betterLine(node), node.finding?.verdict?.threw];
  const sentences = [
    `${scoreWords(better?.score)} to ${scoreWords(node.finding?.best.score)}.`,
    threw && `It throws away a proven ${threw}.`,
    better?.moves[0] && `Better was ${better.moves[0]}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {GameNode} node
 * @returns Nothing unless its move is a mistake.
 */
export function mistakeWords(node) {
  const name = gradeOf(node)?.name;
  return name && [make("b", name, `${judgedLabel(node)} ${name}`), `: ${mistakeDetail(node)}`];
}

/** @param {GameTree} game */
export function turningPointWords(game) {
  const node = game.mainLine.find(({ finding }) => finding?.lostTheGame);
  const { finding, frame } = game.end;
  return node && finding && frame.result
    ? `${node.mover} lost the game at ${judgedLabel(node)}`
    : "";
}

/**
 * @param {GameNode} node A mistake.
 * @param {(node: GameNode) => void} onChoose
 */
export function mistakeButton(node, onChoose) {
  const button = make("button", gradeOf(node)?.name ?? "", judgedLabel(node));
  button.title = `${gradeOf(node)?.name} by ${node.mover}`;
  button.addEventListener("click", () => onChoose(node));
  return button;
}
