// The results, and the reader's choice among them, from which every section draws.

import { part } from "../board/dom.js";

/** @type {ReportData} */
export const report = JSON.parse(part("data").textContent ?? "");
export const { engines, ranking } = report;
export const isDuel = engines.length === 2;
for (const game of report.games) game.players = game.players.map((it) => report.places[it]);

/** @type {ReportChoice} */
export const choice = { engine: isDuel ? 0 : null, opponent: null, opening: null };
/** @type {[(keyof ReportChoice)[], () => void][]} */
const watchers = [];

/**
 * Draws now, and again whenever one of these parts of the choice changes.
 * @param {(keyof ReportChoice)[]} keys
 * @param {() => void} draw
 */
export function watch(keys, draw) {
  watchers.push([keys, draw]);
  draw();
}

/** @param {Partial<ReportChoice>} change */
export function narrow(change) {
  const before = { ...choice };
  Object.assign(choice, change);
  if (choice.engine === null || choice.engine === choice.opponent) choice.opponent = null;
  for (const [keys, draw] of watchers) if (keys.some((key) => choice[key] !== before[key])) draw();
}

/** @param {PackedGame} game */
export const hasChosenPlayers = ({ players }) =>
  [choice.engine, choice.opponent].every((it) => it === null || players.includes(it));

/**
 * The half points of the chosen engine, or of X if none is chosen.
 * @param {PackedGame} game
 */
export const chosenScore = ({ players, score }) =>
  players[1] === choice.engine ? 2 - score : score;
