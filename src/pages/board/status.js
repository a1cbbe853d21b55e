// Says whose move it is and where, why a move is refused, and why the game has ended.

import { placeName } from "./board.js";
import { make, part, stone } from "./dom.js";

/** @import { GameTree } from "./tree.js" */

/**
 * @typedef {object} Status
 * @property {string} mark The side that it is about, or `=`.
 * @property {string} words
 * @property {string} detail
 * @property {boolean} [isTask] Whether the detail must stay when a move is refused.
 * @property {"" | "over" | "right" | "wrong"} [tone]
 */

/** @param {Frame} frame */
function whereToPlay({ last, sentTo, closed }) {
  if (sentTo === null) return "Any open board may be played.";
  const sent = `${last ?? "The last move"} sends play to the ${placeName(sentTo)} board`;
  return closed.includes(sentTo) ? `${sent}. It is closed, so any other will do.` : `${sent}.`;
}

/** @param {Ending} ending */
function whyOver({ cause, boards: [x, o] }) {
  return {
    line: "Three boards in a line.",
    five: "Five boards are won.",
    count: `No move is left, so the boards are counted: X has ${x}, and O has ${o}.`,
    full: "No move is left, and nobody has three boards in a line.",
  }[cause];
}

/**
 * @param {Frame} frame
 * @param {number} index Nine times the board, plus the cell.
 * @param {string} square
 * @returns Nothing for a legal move.
 */
export function whyRefused({ refusals, owners, sentTo, last }, index, square) {
  const board = Math.floor(index / 9);
  const fate = owners[board] === "=" ? "it is full" : `${owners[board]} has won it`;
  const place = placeName(sentTo ?? 0);
  const cause = last ? `${last} is the ${place} square of its board, so play` : "Play";
  return {
    o: "The game is over.",
    t: `${square} is taken.`,
    c: `The ${placeName(board)} board is closed: ${fate}.`,
    w: `Not ${square}. ${cause} must go on in the ${place} board.`,
  }[refusals[index]];
}

/**
 * @param {GameTree} game
 * @returns {Status}
 */
export function statusOf(game) {
  const [{ frame }, result] = [game.current, game.resultAt(game.current)];
  if (!result) {
    return { mark: frame.turn, words: `${frame.turn} to move`, detail: whereToPlay(frame) };
  }
  const reason = game.tags.find(([name]) => name.toLowerCase() === "reason")?.[1];
  const detail = frame.result ? whyOver(frame.result) : (reason ?? "The record ends here.");
  const mark = result.winner === "draw" ? "=" : result.winner;
  return { mark, words: result.words, detail, tone: "over" };
}

/** @param {Status} status */
export function showStatus({ mark, words, detail, tone = "" }) {
  const [card, key] = [part("status"), [mark, words, detail, tone].join()];
  // A screen reader announces every change.
  if (card.dataset.shown === key) return;
  card.dataset.shown = key;
  card.className = `card ${tone}`;
  card.replaceChildren(
    stone(mark),
    make("div", "", make("span", "", words), " ", make("small", "", detail)),
  );
}
