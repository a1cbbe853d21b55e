// The ways out for a game: a file, a link, or text in any notation.

import { backend } from "../backend/index.js";
import { find, make, part, setText } from "../dom.js";
import { app, onChange, onClick } from "../state/app.js";
import { gameLink, positionLink } from "../state/links.js";
import { reasonOf } from "../state/notice.js";

const COPIED_MS = 1500;
/** A browser reads the file only after the click has returned. */
const DOWNLOAD_MS = 60_000;

const dialog = find("share-dialog", HTMLDialogElement);
const notationBox = find("share-notation", HTMLSelectElement);
const textBox = find("share-text", HTMLTextAreaElement);

/**
 * @param {Tree[]} trees
 * @param {string} name Of the file.
 */
export async function save(trees, name) {
  const games = [];
  for (const tree of trees) games.push((await backend.write(tree)).text.trimEnd());
  const text = `${games.join("\n\n")}\n\n`;
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** @param {string} notation */
async function showText(notation) {
  const { text, warnings } = await backend
    .write(app.mode.game.record(), notation)
    .catch((error) => ({ text: "", warnings: [reasonOf(error)] }));
  textBox.value = text;
  setText("share-warning", warnings.join("\n"));
}

async function share() {
  const { game } = app.mode;
  if (notationBox.length === 0) {
    notationBox.append(...app.setup.notations.write.map((name) => new Option(name)));
    notationBox.value = "pgn";
  }
  find("fen", HTMLInputElement).value = game.current.frame.fen;
  find("position-link", HTMLInputElement).value = positionLink(game);
  find("game-link", HTMLInputElement).value = await gameLink(game);
  await showText(notationBox.value);
  dialog.showModal();
}

/** @param {HTMLElement} button */
async function copy(button) {
  const field = /** @type {HTMLInputElement} */ (part(button.dataset.copies ?? ""));
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    // Only a page from HTTPS or from this computer may write to the clipboard.
    field.focus();
    field.select();
    button.textContent = "Selected";
  }
  setTimeout(() => button.replaceChildren("Copy"), COPIED_MS);
}

export function showSharing() {
  onClick("save", () => save([app.mode.game.record()], "game.pgn"));
  onClick("share", share);
  onChange(notationBox, showText);
  for (const button of dialog.querySelectorAll("button")) {
    if (button.dataset.copies) button.addEventListener("click", () => copy(button));
  }
}
