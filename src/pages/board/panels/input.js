// Whatever is typed, pasted, dropped, opened or linked to goes to one reader, and then to Analyse.

import { backend } from "../backend/index.js";
import { find, isForField, part, setText } from "../dom.js";
import { analyse } from "../modes/analyse.js";
import { act, onChange, onClick, onDraw, switchTo } from "../state/app.js";
import { Game, newId } from "../state/game.js";
import { readLink } from "../state/links.js";
import { clearNotice, notice, reasonOf, warn } from "../state/notice.js";
import { recentGame } from "../state/recent.js";
import { settings } from "../state/settings.js";
import { browserStore, keepFile, keptFile, tabStore } from "../state/storage.js";

/**
 * @typedef {ReadOptions & {input: string | Blob, name?: string, place?: number}} Source
 *
 * @typedef {object} Collection A text of several games.
 * @property {string} id Of the browser's copy.
 * @property {Source} source
 * @property {number} games
 * @property {Listed[]} list
 * @property {Record<string, string>} ids Of the games that have been opened, by their numbers.
 */

const inputBox = find("input", HTMLTextAreaElement);
const [fileBox, numberBox] = ["file", "number"].map((id) => find(id, HTMLInputElement));
const [listBox, notationBox, encodingBox] = ["list", "notation", "encoding"].map((id) =>
  find(id, HTMLSelectElement),
);

/** @type {WeakMap<Game, {collection: Collection, number: number}>} */
const origins = new WeakMap();
/** @type {{source: Source, option: "notation" | "encoding"} | null} What the reader needs told. */
let question = null;
/** @type {Collection | undefined} The one that the picker's list was made for. */
let listed;

/**
 * @param {Source} source
 * @param {Collection} [known] If the text has been opened before.
 * @returns Whether a game was read.
 */
async function open(source, known) {
  const { input, name, place = -1, ...options } = source;
  question = null;
  const opened = await backend.read(input, options).catch(reasonOf);
  if (typeof opened === "string") {
    const isNumbers = source.notation || opened.includes("list of numbers");
    if (isNumbers) question = { source, option: "notation" };
    const isUnsaid = isNumbers && !source.notation;
    const numbers = name ? `the numbers in ${name}` : "these numbers";
    warn(
      isUnsaid ? `Say what ${numbers} mean.` : `${name ?? "That"} could not be read: ${opened}.`,
    );
    return false;
  }
  const { number, games, list, warnings } = opened;
  const game = Object.assign(new Game(opened), { place });
  const collection = known ?? { id: newId(), source, games, list, ids: {} };
  if (games > 1) origins.set(game, { collection, number });
  if (games > 1 && !known) {
    await keepFile(collection.id, { source: await copyOf(source), games, list });
  }
  switchTo(analyse);
  clearNotice();
  analyse.replace(game, game.end === game.root ? "A position is open" : "A game is open");
  if (warnings.length > 0)
    warn(warnings.map((it) => (name ? `${name}: ${it}` : it)).join("\n"), notice?.offer);
  if (source.encoding || warnings.some((warning) => /its encoding|that encoding/.test(warning))) {
    question = { source, option: "encoding" };
  }
  return true;
}

/**
 * A browser may keep no more of a file than its place on the disk.
 * @param {Source} source
 */
async function copyOf({ input, ...rest }) {
  return {
    ...rest,
    input: typeof input === "string" ? input : new Blob([await input.arrayBuffer()]),
  };
}

/** @param {string | File} input */
function openInput(input) {
  if (typeof input !== "string") return open({ input, name: input.name, rules: settings.rules });
  return open(readLink(input) ?? { input, rules: settings.rules });
}

/** Brings the picker back after a reload. */
export async function restorePicker() {
  const { id, ids = {} } = tabStore.read("picker") ?? browserStore.read("picker") ?? {};
  const number = Number(Object.keys(ids).find((key) => ids[key] === analyse.game.id));
  const file = number && (await keptFile(id));
  if (file) origins.set(analyse.game, { collection: { ...file, id, ids }, number });
}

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

/**
 * A game that has been worked on comes back with that work.
 * @param {string} text
 */
async function pick(text) {
  const [{ collection } = { collection: null }, number] = [origins.get(analyse.game), Number(text)];
  if (!collection) return;
  const kept = recentGame(collection.ids[number] ?? "");
  if (!kept?.isOwn) return open({ ...collection.source, number }, collection);
  const game = await Game.restore(kept);
  origins.set(game, { collection, number });
  analyse.replace(game, "A game is open, with your work on it");
}

/** @type {(entry: Listed, index: number) => HTMLOptionElement} */
function listOption(entry, index) {
  if ("error" in entry) return new Option(`${index + 1}. Damaged`, `${index + 1}`);
  const result = { X: "1–0", O: "0–1", draw: "½–½", "": "" }[entry.winner ?? ""];
  const [x, o] = entry.names;
  return new Option(`${index + 1}. ${result} ${x ?? "X"} – ${o ?? "O"}`, `${index + 1}`);
}

function draw() {
  const { collection, number = 1 } = origins.get(analyse.game) ?? {};
  const { games = 1, list = [] } = collection ?? {};
  if (collection !== listed) listBox.replaceChildren(...list.map(listOption));
  listed = collection;
  if (collection) {
    const { id, ids } = collection;
    ids[number] = analyse.game.id;
    for (const store of [tabStore, browserStore]) store.write("picker", { id, ids });
  }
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
