// The opening book's moves for the position on the board. It shares a card with the review.

import { backend } from "../backend/index.js";
import { make, part, setText } from "../dom.js";
import { analyse } from "../modes/analyse.js";
import { lineParts } from "../score.js";
import { app, onClick, onDraw } from "../state/app.js";
import { reasonOf } from "../state/notice.js";
import { changeSettings, settings } from "../state/settings.js";
import { choose } from "./table.js";

/** @import { GameNode } from "../node.js" */

const NOTE = "Scores, with their depth. One move stands for its mirror images.";
const STUDIES = ["review", "openings"];
/** @type {GameNode | undefined} */
let shown;

/** @param {BookMove} entry */
function bookButton({ move, mirrors, score, line, depth }) {
  const plies = make("small", "", `${depth ?? "not searched"}`);
  plies.title = "How many plies ahead the book has looked";
  const button = make("button", "line", ...lineParts({ score, moves: line }), plies);
  button.value = move;
  if (mirrors.length > 0) button.title = `Also its mirror images: ${mirrors.join(", ")}`;
  button.addEventListener("click", () => choose(move));
  return button;
}

/** @param {GameNode} node */
async function lookUp(node) {
  const list = part("book");
  const hadFocus = list.contains(document.activeElement);
  shown = node;
  list.inert = true;
  const found = await backend.explore(analyse.game.pathTo(node)).catch(reasonOf);
  if (node !== shown) return;
  const buttons = typeof found === "string" ? [] : found.map(bookButton);
  list.replaceChildren(...buttons);
  list.inert = false;
  if (hadFocus) (buttons[0] ?? part("openings-tab")).focus();
  const empty = typeof found === "string" ? `No book: ${found}.` : emptyWords();
  setText("book-note", buttons.length > 0 ? NOTE : empty);
}

const emptyWords = () =>
  analyse.game.rules === "standard"
    ? "This position is not in the book."
    : "The book is for standard rules.";

function draw() {
  for (const study of STUDIES) {
    part(`${study}-tab`).ariaPressed = `${study === settings.study}`;
    part(`${study}-panel`).hidden = study !== settings.study;
  }
  const node = analyse.game.current;
  if (app.mode === analyse && settings.study === "openings" && node !== shown) lookUp(node);
}

export function showExplorer() {
  onDraw(draw);
  for (const study of STUDIES) onClick(`${study}-tab`, () => changeSettings({ study }));
}
