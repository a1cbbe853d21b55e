// The page that `ninefold review --html` writes.

import { Board } from "./board.js";
import { offerThemes, part } from "./dom.js";
import {
  betterLine,
  gradeOf,
  mistakeButton,
  mistakesOf,
  mistakeWords,
  noteFindings,
  turningPointWords,
} from "./findings.js";
import { Graph } from "./graph.js";
import { MoveList } from "./moves.js";
import { lineParts, showGauge } from "./score.js";
import { showStatus, statusOf } from "./status.js";
import { offerSteps } from "./steps.js";
import { GameTree } from "./tree.js";

/** @import { GameNode } from "./node.js" */

/** @type {{viewed: Viewed, judged: Judged, engine: string}} */
const { viewed, judged, engine } = JSON.parse(part("data").textContent ?? "");
const game = new GameTree(viewed);
const board = new Board(part("board"));
const moves = new MoveList(show);
const graph = new Graph(show);

/** @param {GameNode} node */
function plainVerdict({ finding, frame }) {
  if (!finding) return "Variations are not reviewed.";
  const book = finding.verdict?.isImposed ? "This move was imposed. " : "";
  return book + (frame.result ? "The game is over." : "Best play from here:");
}

/** @param {GameNode} node */
function show(node) {
  game.current = node;
  // After a mistake the ring is on the move that should have been played.
  const line = betterLine(node) ?? node.finding?.best;
  board.draw(node.frame, { best: line?.moves[0], badge: gradeOf(node) ?? node.glyph });
  moves.draw(game);
  graph.select(node);
  showGauge(node.finding?.best.score);
  showStatus(statusOf(game));
  part("verdict").replaceChildren(...(mistakeWords(node) || [plainVerdict(node)]));
  part("best").replaceChildren(...(line ? lineParts(line) : []));
}

noteFindings(game, game.mainLine, judged);
const mistakes = mistakesOf(game);
const buttons = mistakes.map((node) => mistakeButton(node, show));
part("mistakes").append(...(buttons.length > 0 ? buttons : ["None."]));
part("turning-point").textContent = turningPointWords(game);
document.title = `${game.names[0] ?? "X"} against ${game.names[1] ?? "O"}`;
part("rules-note").textContent = `${game.rules} rules · judged by ${engine}`;
offerThemes();
offerSteps((step) => show(step(game.current) ?? game.current));
graph.fill(game);
show(mistakes.find(({ finding }) => finding?.lostTheGame) ?? mistakes[0] ?? game.root);
