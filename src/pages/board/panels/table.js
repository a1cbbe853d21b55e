// The board, the status and the list of moves, for whichever mode is in use.

import { Board } from "../board.js";
import { onKey, part } from "../dom.js";
import { MoveList } from "../moves.js";
import { act, app, goTo, onClick, onDraw } from "../state/app.js";
import { clearNotice } from "../state/notice.js";
import { showStatus, whyRefused } from "../status.js";
import { offerSteps } from "../steps.js";

const board = new Board(part("board"), choose);
export const moveList = new MoveList((node) => act(() => goTo(node)));
/** @type {object | undefined} */
let shownGame;

/**
 * Plays the user's move, or says why not.
 * @param {string} square
 */
export function choose(square) {
  act(async () => {
    const { mode } = app;
    const refusal = whyRefused(mode.game.current.frame, board.names.indexOf(square), square);
    mode.remark = mode.obstacle || refusal || "";
    if (mode.remark) return;
    clearNotice();
    await mode.play(square);
  });
}

/** On a phone, the button that has changed the board may be far below it. */
export function revealBoard() {
  if (part("board").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

function draw() {
  const { game, isPast, obstacle, remark } = app.mode;
  const { frame } = game.current;
  const status = app.mode.status();
  board.draw(frame, { ...app.mode.overlay(), isPast, isLive: !obstacle && !frame.result });
  showStatus(remark ? { ...status, detail: remark, tone: status.tone || "wrong" } : status);
  part("return").hidden = !isPast || app.mode.name !== "play";
  moveList.draw(game);
  if (game !== shownGame) revealBoard();
  shownGame = game;
}

export function showTable() {
  onDraw(draw, { isLive: true });
  offerSteps((step) => act(() => goTo(step(app.mode.game.current))));
  onClick("return", () => goTo(app.mode.game.end));

  // Typing a square's name plays it.
  let previousKey = "";
  onKey((key) => {
    const name = previousKey + key;
    if (key !== "Shift") previousKey = key;
    if (board.names.includes(name)) choose(name);
    return false;
  });
}
