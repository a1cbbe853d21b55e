// Whatever is typed, pasted, dropped, opened or linked to goes to one reader, and then to Analyse.

import { backend } from "../backend/index.js";
import { find, isForField, part, setText } from "../dom.js";
import { analyse } from "../modes/analyse.js";
import { act, app, onChange, onClick, onDraw, switchTo } from "../state/app.js";
import { Game } from "../state/game.js";
import { readLink } from "../state/links.js";
import { clearNotice, notice, reasonOf, warn } from "../state/notice.js";

/** @typedef {ReadOptions & {input: string | Blob, place?: number}} Source */

const inputBox = find("input", HTMLTextAreaElement);
const [fileBox, numberBox] = ["file", "number"].map((id) => find(id, HTMLInputElement));
const [listBox, notationBox, encodingBox] = ["list", "notation", "encoding"].map((id) =>
  find(id, HTMLSelectElement),
);

/** @type {WeakMap<Game, {source: Source} & Pick<Opened, "number" | "games" | "list">>} */
const openings = new WeakMap();
/** @type {{source: Source, option: "notation" | "encoding"} | null} What the reader needs told. */
let question = null;
/** @type {Game | undefined} The one that the picker's list was made for. */
let listed;

/**
 * @param {Source} source
 * @returns Whether a game was read.
 */
async function open(source) {
  const { input, place = -1, ...options } = source;
  question = null;
  const opened = await backend.read(input, options).catch(reasonOf);
  if (typeof opened === "string") {
    const isNumbers = source.notation || opened.includes("list of numbers");
    if (isNumbers) question = { source, option: "notation" };
    const isUnsaid = isNumbers && !source.notation;
    warn(isUnsaid ? "Say what these numbers mean." : `That could not be read: ${opened}.`);
    return false;
  }
  const { number, games, list, warnings } = opened;
  const game = Object.assign(new Game(opened), { place });
  openings.set(game, { source, number, games, list });
  switchTo(analyse);
  clearNotice();
  analyse.replace(game, game.end === game.root ? "A position is open" : "A game is open");
  if (warnings.length > 0) warn(warnings.join("\n"), notice?.offer);
  if (source.encoding || warnings.some((warning) => warning.includes("--encoding"))) {
    question = { source, option: "encoding" };
  }
  return true;
}

/** @param {string | Blob} input */
const openInput = (input) =>
  open((typeof input === "string" && readLink(input)) || { input, rules: app.mode.game.rules });

/** Opens the link in the address, and takes it out, so that a reload keeps the work done since. */
export async function followAddress() {
  const link = readLink(location.href);
  if (link && (await open(link)))
    history.replaceState(null, "", location.pathname + location.search);
}

function submit() {
  const text = inputBox.value;
  act(async () => {
    if (!text.trim() || !(await openInput(text))) return;
    inputBox.value = "";
    // The next keys are meant for the game.
    inputBox.blur();
  });
}

/** @param {string} number */
function pick(number) {
  const source = openings.get(analyse.game)?.source;
  return source && open({ ...source, number: Number(number) });
}

/** @type {(entry: Listed, index: number) => HTMLOptionElement} */
function listOption(entry, index) {
  if ("error" in entry) return new Option(`${index + 1}. Damaged`, `${index + 1}`);
  const result = { X: "1–0", O: "0–1", draw: "½–½", "": "" }[entry.winner ?? ""];
  const [x, o] = entry.names;
  return new Option(`${index + 1}. ${x ?? "X"} – ${o ?? "O"} ${result}`, `${index + 1}`);
}

function draw() {
  const { game } = analyse;
  const { number = 1, games = 1, list = [] } = openings.get(game) ?? {};
  if (game !== listed) listBox.replaceChildren(...list.map(listOption));
  listed = game;
  part("picker").hidden = games < 2;
  setText("games", `of ${games}`);
  [numberBox.value, numberBox.max, listBox.value] = [`${number}`, `${games}`, `${number}`];
  // A question goes when its message does.
  if (!notice) question = null;
  part("notation-question").hidden = question?.option !== "notation";
  part("encoding-question").hidden = question?.option !== "encoding";
  notationBox.value = question?.source.notation ?? "";
  encodingBox.value = question?.source.encoding ?? "";
}

export function showInput() {
  onDraw(draw);
  for (const box of [numberBox, listBox]) onChange(box, pick);
  for (const box of [notationBox, encodingBox]) {
    onChange(box, (answer) => question && open({ ...question.source, [question.option]: answer }));
  }
  onClick("open", () => fileBox.click());
  fileBox.addEventListener("change", () => {
    const file = fileBox.files?.[0];
    if (file) act(() => openInput(file));
    fileBox.value = "";
  });
  inputBox.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  inputBox.addEventListener("keydown", (event) => {
    if (event.key === "Escape") inputBox.blur();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit();
  });
  document.addEventListener("paste", (event) => {
    const input = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text").trim();
    if (input && !isForField(event)) act(() => openInput(input));
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    act(() => openInput(file));
  });
  window.addEventListener("hashchange", () => act(followAddress));
}
