// A review's findings in words.

import { make } from "./dom.js";
import { betterLine, gradeOf, reviewedLine } from "./findings.js";
import { scoreWords } from "./score.js";

/** @import { GameNode } from "./node.js" */
/** @import { GameTree } from "./tree.js" */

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
