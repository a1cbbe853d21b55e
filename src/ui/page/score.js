// Evaluations as words, and as the bar beside the board.

import { make, part } from "./dom.js";

/**
 * @param {Evaluation} score
 * @param {Side} side
 */
export function percentFor(score, side) {
  const percent = Math.round(side === "X" ? score.x : 100 - score.x);
  return score.plies === null ? Math.min(Math.max(percent, 1), 99) : percent;
}

/** @param {Evaluation} score */
const leaderOf = (score) => (score.x >= 50 ? "X" : "O");

/** @param {Evaluation | null | undefined} score */
export function scoreWords(score) {
  if (!score) return "…";
  const leader = leaderOf(score);
  if (score.plies === 0) return `${leader} has won`;
  if (score.plies !== null) return `${leader} wins in ${score.plies}`;
  const percent = percentFor(score, leader);
  return percent === 50 ? "Even" : `${leader} ${percent}%`;
}

/** @param {Evaluation | null} score */
export function scoreChip(score) {
  const chip = make("span", "chip", scoreWords(score));
  if (score && percentFor(score, "X") !== 50) chip.dataset.mark = leaderOf(score);
  return chip;
}

/** @param {Evaluation | null | undefined} score Without one, the bar fades where it stands. */
export function showGauge(score) {
  const gauge = part("gauge");
  gauge.classList.toggle("idle", !score);
  gauge.setAttribute("aria-valuetext", score ? scoreWords(score) : "no evaluation");
  if (!score) return;
  gauge.style.setProperty("--share", `${score.x}%`);
  gauge.setAttribute("aria-valuenow", `${percentFor(score, "X")}`);
}
