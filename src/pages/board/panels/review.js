// The review beside the analysis: its progress, its graph and the mistakes.

import { enable, find, make, part, setText, stone } from "../dom.js";
import {
  betterLine,
  gradeOf,
  isReviewed,
  judgedMoves,
  mistakeButton,
  mistakesOf,
  mistakeWords,
  turningPointWords,
} from "../findings.js";
import { Graph } from "../graph.js";
import { analyse } from "../modes/analyse.js";
import { retry } from "../modes/retry.js";
import { act, app, goTo, onClick, onDraw } from "../state/app.js";
import { inform } from "../state/notice.js";
import { changeSettings } from "../state/settings.js";
import { revealBoard } from "./table.js";

/** @import { GameNode } from "../node.js" */
/** @import { Game } from "../state/game.js" */

const PLURALS = { blunder: "blunders", mistake: "mistakes", inaccuracy: "inaccuracies" };

/** @param {GameNode} node */
const show = (node) => act(() => goTo(node));
/** @param {GameNode} node */
function showMistake(node) {
  show(node);
  revealBoard();
}
const graph = new Graph(show);
const progressBar = find("progress", HTMLProgressElement);
/** @type {{game?: Game, revision?: number}} */
let shown = {};
let wasRunning = false;

/**
 * @param {Side} side
 * @param {GameNode[]} all The mistakes of both sides.
 */
function sideSummary(side, all) {
  const mistakes = all.filter(({ mover }) => mover === side);
  const counts = Object.entries(PLURALS).flatMap(([name, plural]) => {
    const count = mistakes.filter((node) => gradeOf(node)?.name === name).length;
    return count > 0 ? [`${count} ${count === 1 ? name : plural}`] : [];
  });
  const again = make("button", "again", "Try again");
  again.ariaLabel = `Try ${side}’s mistakes again`;
  // A mistake can be tried again only if a better move is known.
  const exercises = mistakes.filter((node) => betterLine(node)?.moves.length);
  again.hidden = exercises.length === 0;
  again.addEventListener("click", () => {
    const index = Math.max(exercises.indexOf(analyse.game.current), 0);
    act(() => retry.start(exercises, index));
  });
  const words = make(
    "span",
    "",
    counts.join(", ") || (isReviewed(analyse.game) ? "No mistakes" : "None so far"),
  );
  const summary = make(
    "div",
    "side",
    make("div", "summary", stone(side), words, again),
    make("div", "mistakes", ...mistakes.map((node) => mistakeButton(node, showMistake))),
  );
  return Object.assign(summary, { role: "group", ariaLabel: `Mistakes of ${side}` });
}

/**
 * The same mistakes keep their buttons, which may be in the middle of a click.
 * @param {GameNode[]} mistakes
 */
function drawSides(mistakes) {
  const key =
    mistakes.map((node) => [node.id, gradeOf(node)?.name]).join() + isReviewed(analyse.game);
  if (part("sides").dataset.shown === key) return;
  part("sides").dataset.shown = key;
  part("sides").replaceChildren(sideSummary("X", mistakes), sideSummary("O", mistakes));
}

function stateWords() {
  const { game, reviewer } = analyse;
  const [judged, total] = [judgedMoves(game).length, game.mainLine.length - 1];
  if (reviewer.progress) return `Position ${reviewer.progress.done} of ${reviewer.progress.total}`;
  if (total === 0) return "Play or open a game, and the engine will find its mistakes.";
  if (judged < 1) return "The engine judges each move, and shows the better ones.";
  return judged < total ? `Reviewed: ${judged} of ${total} moves` : turningPointWords(game);
}

/** On a small screen the results are out of sight. A user who has scrolled away is left there. */
function showResults() {
  const scroll = () => part("review-panel").scrollIntoView({ block: "nearest" });
  const { top, bottom } = part("review").getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) return scroll();
  const run = () => {
    changeSettings({ study: "review" });
    requestAnimationFrame(scroll);
  };
  act(() => inform("The review is done.", { label: "Show", run }));
}

function draw() {
  if (app.mode !== analyse) return;
  const { game, reviewer } = analyse;
  const { progress } = reviewer;
  const hasFindings = judgedMoves(game).length > 0;
  const label = isReviewed(game) ? "Review again" : hasFindings ? "Go on" : "Review the game";
  setText("review", progress ? "Stop" : label);
  part("review").classList.toggle("primary", !progress && !isReviewed(game));
  enable("review", game.end.parent);
  setText("review-state", stateWords());
  if (wasRunning && !progress && isReviewed(game)) queueMicrotask(showResults);
  wasRunning = Boolean(progress);
  progressBar.hidden = !progress;
  progressBar.value = progress ? progress.done / progress.total : 0;
  part("findings").hidden = !hasFindings;
  if (!hasFindings) return;

  if (game !== shown.game || game.revision !== shown.revision) {
    graph.fill(game);
    drawSides(mistakesOf(game));
    shown = { game, revision: game.revision };
  }
  graph.select(game.current);
}

function drawVerdict() {
  part("verdict").replaceChildren(...(mistakeWords(analyse.game.current) || []));
}

export function startReview() {
  changeSettings({ study: "review" });
  analyse.reviewer.start(analyse.game);
  // On a small screen the review is below the board.
  requestAnimationFrame(() => part("review").scrollIntoView({ block: "nearest" }));
}

export function showReview() {
  onDraw(draw, { isLive: true });
  onDraw(drawVerdict);
  onClick("review", () => (analyse.reviewer.progress ? analyse.reviewer.stop() : startReview()));
}
