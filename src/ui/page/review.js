// The page that `ninefold review --html` writes.

import { Board } from "./board.js";
import { make, offerThemes, part } from "./dom.js";
import { Graph } from "./graph.js";
import { MoveList, moveNumber, showStatus } from "./moves.js";
import { scoreChip, scoreWords, showGauge } from "./score.js";

/** @type {Review} */
const review = JSON.parse(part("data").textContent ?? "");
const { view, best, grades, bookPlies, turningPoint } = review;
const board = new Board(part("board"));
const moves = new MoveList(show);
const graph = new Graph(review, show);

/** @param {number} index A move's place in the game, from 0. */
const label = (index) =>
  `${moveNumber(view.frames[index])} ${view.game.moves[index]}${grades[index]?.sign ?? ""}`;

/** @param {number} index The number of moves to show. */
function show(index) {
  const [frame, grade] = [view.frames[index], grades[index - 1]];
  // After a mistake the ring is on the move that should have been played.
  const line = best[grade ? index - 1 : index];
  board.draw(frame, { best: line.moves[0], grade });
  moves.select(index);
  graph.select(index);
  showGauge(best[index].score);
  showStatus(frame, `${frame.turn} to move`);

  const change = grade && `${scoreWords(line.score)} to ${scoreWords(best[index].score)}`;
  const book = index > 0 && index <= bookPlies ? "This move was imposed. " : "";
  const verdict = grade
    ? [make("b", grade.name, `${label(index - 1)} ${grade.name}`), `: ${change}. Better was:`]
    : [book + (line.moves.length > 0 ? "Best play from here:" : "The game is over.")];
  part("verdict").replaceChildren(...verdict);
  part("best").replaceChildren(scoreChip(line.score), make("span", "", line.moves.join(" ")));
}

const mistakes = grades.flatMap((grade, index) => {
  if (!grade) return [];
  const button = make("button", grade.name, label(index));
  button.title = `${grade.name} by ${view.frames[index].turn}`;
  button.addEventListener("click", () => show(index + 1));
  return [button];
});
part("mistakes").append(...(mistakes.length > 0 ? mistakes : ["None."]));
if (turningPoint !== null) {
  part("turning-point").textContent =
    `${view.frames[turningPoint].turn} lost the game at ${label(turningPoint)}`;
}

document.title = `${view.names[0] ?? "X"} against ${view.names[1] ?? "O"}`;
part("rules-note").textContent = `${view.game.rules} rules · judged by ${review.engine}`;
offerThemes();
moves.fill(view, grades);
show((turningPoint ?? grades.findIndex(Boolean)) + 1);
