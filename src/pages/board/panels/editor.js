// Promotes, deletes, marks and comments on the current move: by button, by key or from a menu.

import { enable, find, make, onKey, part } from "../dom.js";
import { analyse } from "../modes/analyse.js";
import { GLYPHS } from "../node.js";
import { act, app, goTo, onClick, onDraw } from "../state/app.js";
import { moveList } from "./table.js";

/** @import { GameNode } from "../node.js" */

const commentBox = find("comment-text", HTMLTextAreaElement);
const beforeBox = find("before-text", HTMLTextAreaElement);
const [notes, menu] = [part("notes"), part("move-menu")];
/** @type {GameNode | undefined} The one whose comments are in the boxes. */
let shown;

/** @param {GameNode} node */
function deletionWords(node) {
  const count = node.subtree().length;
  return count > 1 ? `${count} moves deleted, from ${node.label}` : `Move ${node.label} deleted`;
}

/** @type {{id: string, key: string, fits: (node: GameNode) => unknown, run: (node: GameNode) => void}[]} */
const EDITS = [
  {
    id: "promote",
    key: "p",
    fits: (node) => node.turnings.length,
    run: (node) =>
      analyse.edited("Variation promoted", analyse.game.promote(node.turnings.slice(-1))),
  },
  {
    id: "make-main",
    key: "m",
    fits: (node) => node.turnings.length,
    run: (node) => analyse.edited("Main line changed", analyse.game.promote(node.turnings)),
  },
  {
    id: "delete",
    key: "Delete",
    fits: (node) => node.parent,
    run: (node) => analyse.edited(deletionWords(node), analyse.game.remove(node)),
  },
  { id: "annotate", key: "n", fits: () => true, run: () => showNotes(Boolean(notes.hidden)) },
];

/** @param {(typeof EDITS)[number]} edit */
function apply({ fits, run }) {
  if (app.mode === analyse && fits(analyse.game.current)) run(analyse.game.current);
}

/** @param {boolean} isOpen */
function showNotes(isOpen) {
  notes.hidden = !isOpen;
  part("annotate").ariaExpanded = `${isOpen}`;
  (isOpen ? commentBox : part("annotate")).focus();
}

/** @param {number} mark */
function toggleMark(mark) {
  const node = analyse.game.current;
  const others = node.marks.filter((it) => !GLYPHS.has(it));
  analyse.game.annotate(node, {
    marks: node.marks.includes(mark) ? others : [mark, ...others],
    finding: node.finding && { ...node.finding, addedMark: undefined },
  });
  analyse.keepWork();
}

const markButtons = [...GLYPHS].map(([mark, { name, sign }]) => {
  const button = make("button", name, sign);
  Object.assign(button, { value: `${mark}`, title: name, ariaLabel: name });
  button.addEventListener("click", () => act(() => toggleMark(mark)));
  return button;
});

function draw() {
  const node = analyse.game.current;
  for (const { id, fits } of EDITS) enable(id, fits(node));
  for (const it of markButtons) it.ariaPressed = `${node.marks.includes(Number(it.value))}`;
  part("marks").hidden = !node.parent;
  if (node === shown) return;
  shown = node;
  [commentBox.value, beforeBox.value, beforeBox.hidden] = [node.comment, node.before, !node.before];
  commentBox.placeholder = `Comment on ${node.parent ? `${node.number} ${node.move}` : "the game"}`;
  commentBox.ariaLabel = commentBox.placeholder;
}

/** @param {MouseEvent} event */
function openMenu(event) {
  const node = moveList.nodeAt(event);
  if (!node || app.mode !== analyse) return;
  event.preventDefault();
  act(() => goTo(node));
  const items = EDITS.filter(({ fits }) => fits(node)).map((edit) => {
    const item = make("button", "", part(edit.id).textContent ?? "");
    item.addEventListener("click", () => act(() => apply(edit)));
    return item;
  });
  menu.replaceChildren(make("b", "", node.label), ...items);
  menu.hidden = false;
  menu.style.left = `${Math.min(event.clientX, innerWidth - menu.offsetWidth - 20)}px`;
  menu.style.top = `${Math.min(event.clientY, innerHeight - menu.offsetHeight)}px`;
}

export function showEditor() {
  onDraw(draw);
  part("marks").append(...markButtons);
  for (const edit of EDITS) onClick(edit.id, () => apply(edit));
  onKey((key) => {
    const edit = EDITS.find((it) => it.key === (key === "Backspace" ? "Delete" : key));
    if (edit) act(() => apply(edit));
    return Boolean(edit);
  });
  notes.addEventListener("input", () => {
    const [node, { game }] = [shown, analyse];
    const comments = { comment: commentBox.value.trim(), before: beforeBox.value.trim() };
    act(() => {
      if (node) game.annotate(node, comments);
      analyse.keepWork(game);
    });
  });
  notes.addEventListener("keydown", ({ key }) => key === "Escape" && showNotes(false));
  part("moves").addEventListener("contextmenu", openMenu);
  for (const type of ["click", "keydown", "wheel"]) {
    document.addEventListener(type, () => Object.assign(menu, { hidden: true }));
  }
}
