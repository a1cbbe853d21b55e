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
 * @param {GameNode[]} line The nodes that were reviewed, from the start.
 * @param {Judged} judged
 */
export function noteFindings(game, line, { best, verdicts, turningPoint }) {
  for (const [index, node] of line.slice(0, best.length).entries()) {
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
 * The start of the main line, as far as it has been reviewed.
 * @param {GameTree} game
 */
export function reviewedLine({ mainLine }) {
  const count = mainLine.findIndex((node) => !node.finding);
  return count < 0 ? mainLine : mainLine.slice(0, count);
}

/** @param {GameNode} node */
export const gradeOf = (node) => node.finding?.verdict?.grade;

/** @param {GameTree} game */
export const mistakesOf = (game) => reviewedLine(game).filter(gradeOf);

/**
 * The line that should have been played in place of a mistake.
 * @param {GameNode} node
 */
export const betterLine = (node) => (gradeOf(node) ? node.parent?.finding?.best : undefined);

/**
 * @param {GameNode} node
 * @returns Nothing unless its move is a mistake.
 */
export function mistakeWords(node) {
  const [grade, better, threw] = [gradeOf(node), betterLine(node), node.finding?.verdict?.threw];
  if (!grade || !better) return;
  const change = `${scoreWords(better.score)} to ${scoreWords(node.finding?.best.score)}`;
  return [
    make("b", grade.name, `${node.label} ${grade.name}`),
    `: ${change}.${threw ? ` It throws away a proven ${threw}.` : ""} Better was ${better.moves[0]}.`,
  ];
}

/** @param {GameTree} game */
export function turningPointWords(game) {
  const node = reviewedLine(game).find(({ finding }) => finding?.lostTheGame);
  const { finding, frame } = game.end;
  return node && finding && frame.result ? `${node.mover} lost the game at ${node.label}` : "";
}

/**
 * @param {GameNode} node A mistake.
 * @param {(node: GameNode) => void} onChoose
 */
export function mistakeButton(node, onChoose) {
  const button = make("button", gradeOf(node)?.name ?? "", node.label);
  button.title = `${gradeOf(node)?.name} by ${node.mover}`;
  button.addEventListener("click", () => onChoose(node));
  return button;
}
