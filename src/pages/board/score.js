// Evaluations as words, and as the bar beside the board.

import { make, part, setText } from "./dom.js";

/**
 * @param {Evaluation} score
 * @param {Side} side
 */
export function percentFor(score, side) {
  const percent = Math.round(side === "X" ? score.x : 100 - score.x);
  return score.proven ? percent : Math.min(Math.max(percent, 1), 99);
}

/**
 * @param {Evaluation} score
 * @param {Side} side
 */
export function proofFor({ proven }, side) {
  if (!proven || proven === "draw") return proven;
  return proven === side ? "win" : "loss";
}

/**
 * @param {Winner} winner Of a game that is over.
 * @returns {Evaluation}
 */
export const finalScore = (winner) => ({
  x: { X: 100, draw: 50, O: 0 }[winner],
  proven: winner,
  plies: 0,
});

/** @param {Evaluation} score */
const leaderOf = (score) => (score.x >= 50 ? "X" : "O");

/** @param {Evaluation | null | undefined} score */
export function scoreWords(score) {
  if (!score) return "…";
  const leader = leaderOf(score);
  if (score.proven === "draw") return score.plies === 0 ? "Drawn" : "Proven draw";
  if (score.plies === 0) return `${leader} has won`;
  if (score.plies !== null) return `${leader} wins in ${score.plies}`;
  if (score.proven) return `${leader} wins, proven`;
  const percent = percentFor(score, leader);
  return percent === 50 ? "Even" : `${leader} ${percent}%`;
}

/** @param {Evaluation | null | undefined} score */
function chanceWords(score) {
  if (!score?.chances) return "";
  // They are rounded so as to add up to 100.
  const [x, notO] = [score.chances[0], 1000 - score.chances[2]].map((it) => Math.round(it / 10));
  return `X wins ${x}% · draw ${notO - x}% · O wins ${100 - notO}%`;
}

/** @param {Evaluation | null} score */
function scoreChip(score) {
  const chip = make("span", "chip", score ? scoreWords(score) : "–");
  chip.title = chanceWords(score);
  if (score && percentFor(score, "X") !== 50) chip.dataset.mark = leaderOf(score);
  return chip;
}

/**
 * A score and its moves, for an element of the class `line`.
 * @param {Line} line
 */
export const lineParts = ({ score, moves: [first = "", ...rest] }) => [
  scoreChip(score),
  make("span", "", make("b", "", first), ` ${rest.join(" ")}`),
];

/** @param {Evaluation | null | undefined} score Without one, the bar fades where it stands. */
export function showGauge(score) {
  const gauge = part("gauge");
  setText("chances", chanceWords(score));
  gauge.classList.toggle("idle", !score);
  gauge.setAttribute("aria-valuetext", score ? scoreWords(score) : "no evaluation");
  if (!score) return;
  gauge.style.setProperty("--share", `${score.x}%`);
  gauge.setAttribute("aria-valuenow", `${percentFor(score, "X")}`);
}
