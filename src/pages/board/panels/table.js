// The board, the status and the list of moves, for whichever mode is in use.

import { Board } from "../board.js";
import { onKey, part } from "../dom.js";
import { MoveList } from "../moves.js";
import { act, app, goTo, onClick, onDraw } from "../state/app.js";
import { failedJob } from "../state/jobs.js";
import { clearNotice } from "../state/notice.js";
import { showStatus, whyRefused } from "../status.js";
import { offerSteps } from "../steps.js";

/** @import { Status } from "../status.js" */

const board = new Board(part("board"), choose);
export const moveList = new MoveList((node) => act(() => goTo(node)));
/** @type {unknown[]} */
let shownNews = [];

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

/** On a phone, the button that has changed the board or the status may be far from them. */
export function revealBoard() {
  const boxes = ["board", "status"].map((id) => part(id).getBoundingClientRect());
  if (boxes.some(({ top }) => top < 0)) scrollTo(0, 0);
}

/** @returns {Status} The mode's own, with whatever has just gone wrong. */
function presentStatus() {
  const [status, { remark }, failed] = [app.mode.status(), app.mode, failedJob()];
  if (failed && failed !== "analysis" && !app.mode.isPast) {
    return { ...status, words: `No ${failed} has come`, tone: "wrong" };
  }
  // A result, or a solved exercise, explains by itself why no move is taken.
  if (!remark || status.tone) return status;
  return {
    ...status,
    detail: status.isTask ? `${remark} ${status.detail}` : remark,
    tone: "wrong",
  };
}

function draw() {
  const { game, isPast, obstacle, remark } = app.mode;
  const [{ frame }, status] = [game.current, presentStatus()];
  board.draw(frame, { ...app.mode.overlay(), isPast, isLive: !obstacle && !frame.result });
  showStatus(status);
  part("return").hidden = !isPast || app.mode.name !== "play";
  moveList.draw(game);
  // In Analyse the status changes at every step, as the user drags along the graph.
  const news = [game, remark, app.mode.name === "analyse" || status.words];
  if (news.some((it, index) => it !== shownNews[index])) revealBoard();
  shownNews = news;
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
