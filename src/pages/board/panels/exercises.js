// The cards of the lessons, the puzzles and the second tries.

import { enable, find, make, part, setText } from "../dom.js";
import { analyse } from "../modes/analyse.js";
import { learn } from "../modes/learn.js";
import { puzzles } from "../modes/puzzles.js";
import { retry } from "../modes/retry.js";
import { app, onChange, onClick, onDraw, switchTo } from "../state/app.js";
import { Game } from "../state/game.js";
import { changeSettings, settings } from "../state/settings.js";

const difficultyBox = find("difficulty", HTMLSelectElement);
const listBox = find("puzzle-list", HTMLSelectElement);

/**
 * @param {string} label
 * @param {unknown} isDone
 */
function drawNext(label, isDone) {
  setText("next", label);
  part("next").classList.toggle("primary", Boolean(isDone));
  enable("reveal", !isDone);
}

function drawLesson() {
  const { index, lesson, lessons, isLast, outcome } = learn;
  setText("exercise-title", lesson.title);
  setText("exercise-count", `${index + 1} of ${lessons.length}`);
  setText("exercise-text", lesson.rule);
  enable("previous", index > 0);
  drawNext(isLast ? "Play a game" : "Next", outcome);
  const items = lessons.map(({ title }) => make("li", "", title));
  items[index].ariaCurrent = "step";
  part("lessons").replaceChildren(...items);
}

/** @param {Puzzle} puzzle */
function puzzleOption(puzzle) {
  const [index, tick] = [puzzles.all.indexOf(puzzle), puzzles.solved.has(puzzle.fen) ? " ✓" : ""];
  return new Option(
    `${index + 1}: ${puzzle.result}, difficulty ${puzzle.difficulty}${tick}`,
    `${index}`,
  );
}

function drawPuzzle() {
  const { all, chosen, index, puzzle, solved, outcome } = puzzles;
  if (difficultyBox.length === 1) {
    const levels = [...new Set(all.map(({ difficulty }) => difficulty))].sort((a, b) => a - b);
    difficultyBox.append(...levels.map((level) => new Option(`${level}`)));
  }
  difficultyBox.value = `${chosen === all ? 0 : settings.difficulty}`;
  listBox.replaceChildren(...chosen.map(puzzleOption));
  listBox.value = `${index}`;
  enable("previous", puzzles.previous);
  setText("exercise-title", `Puzzle ${index + 1}`);
  setText("exercise-count", `difficulty ${puzzle.difficulty}`);
  const goal = puzzle.result === "win" ? "wins" : "avoids a loss";
  setText("exercise-text", `At each turn, only one move ${goal}.`);
  const count = chosen.filter(({ fen }) => solved.has(fen)).length;
  setText("solved", `Solved: ${count} of ${chosen.length}`);
  drawNext(outcome ? "Next" : "Skip", outcome);
}

function drawRetry() {
  const { index, mistakes, outcome } = retry;
  setText("exercise-title", "Try again");
  setText("exercise-count", `${index + 1} of ${mistakes.length}`);
  setText("exercise-text", "Any move that is no mistake will do.");
  drawNext(index + 1 === mistakes.length ? "Finish" : outcome ? "Next" : "Skip", outcome);
}

async function analysePuzzle() {
  const game = await Game.of(puzzles.game.record());
  if (puzzles.outcome) await game.extend(game.end, puzzles.puzzle.ending);
  game.place = puzzles.game.place;
  switchTo(analyse);
  analyse.replace(game, "The puzzle is open");
}

export function showExercises() {
  onDraw(() => {
    if (app.mode === learn) drawLesson();
    if (app.mode === puzzles) drawPuzzle();
    if (app.mode === retry) drawRetry();
  });
  onClick("next", () => [learn, puzzles, retry].find((mode) => mode === app.mode)?.next());
  onClick("reveal", () => [puzzles, retry].find((mode) => mode === app.mode)?.reveal());
  onClick("previous", () => (app.mode === learn ? learn.open(learn.index - 1) : puzzles.back()));
  onChange(listBox, (index) => puzzles.open(puzzles.all[Number(index)]));
  onClick("leave", () => retry.leave());
  onClick("analyse-puzzle", analysePuzzle);
  onChange(difficultyBox, (difficulty) => {
    changeSettings({ difficulty: Number(difficulty) });
    return puzzles.next(-1);
  });
}
