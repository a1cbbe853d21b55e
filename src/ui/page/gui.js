// The page of `ninefold gui`: ties the controls to the session, and draws it.

import { fetchPgn, fetchSetup, fetchView, readRecord } from "./api.js";
import { Board } from "./board.js";
import { find, make, offerThemes, onKey, part } from "./dom.js";
import { MoveList, showStatus } from "./moves.js";
import { EnginePanel, linesOf, reasonOf, showMessage } from "./panel.js";
import { cut, Session } from "./session.js";

const STORAGE_KEY = "ninefold-1";

const [sideBox, levelBox, rulesBox] = ["side", "level", "rules"].map((id) =>
  find(id, HTMLSelectElement),
);
const [fenBox, fileBox, numberBox, engineBox] = ["fen", "file", "number", "engine"].map((id) =>
  find(id, HTMLInputElement),
);

const setup = await fetchSetup();
const session = new Session(setup, await fetchView({ rules: setup.rules[0], moves: [] }), draw);
const board = new Board(part("board"), (square) => session.choose(square));
const panel = new EnginePanel((square) => session.choose(square));
const moves = new MoveList((index) => session.step(index));
/** @type {{view?: View, frame?: Frame, file?: File}} */
const shown = {};

function draw() {
  const { view, frame, choices, isPlaying, canMove } = session;
  const heat = linesOf(session.analysis);
  const hint = frame === session.end ? session.hint : undefined;
  document.body.dataset.mode = choices.mode;
  board.draw(frame, { isLive: canMove, heat, best: hint ?? heat[0]?.moves[0] });
  panel.draw(frame, session.analysis);
  showStatus(frame, statusWords());

  if (view.game.rules !== shown.view?.game.rules) rulesBox.value = view.game.rules;
  if (view !== shown.view) moves.fill(view);
  if (frame !== shown.frame) {
    moves.select(session.index);
    fenBox.value = frame.fen;
  }
  Object.assign(shown, { view, frame });

  [sideBox.value, levelBox.value] = [choices.side, `${choices.level}`];
  engineBox.checked = choices.isEngineOn;
  part("rules-note").textContent = `${view.game.rules} rules`;
  part("play").ariaPressed = `${isPlaying}`;
  part("analyse").ariaPressed = `${!isPlaying}`;
  part("return").hidden = !session.mainLine;
  part("hint").ariaDisabled = `${!canMove}`;
  part("undo").ariaDisabled = `${session.beforeOwnMove < 0}`;
}

function statusWords() {
  const { frame, task, hint } = session;
  if (!session.isPlaying || frame !== session.end) return `${frame.turn} to move`;
  if (task === "move") return "The engine is thinking…";
  if (task === "hint") return "Looking for a hint…";
  if (!session.canMove) return "The engine’s move";
  return hint ? `Your move: try ${hint}` : "Your move";
}

/** @param {Partial<Session["choices"]>} change */
function choose(change) {
  Object.assign(session.choices, change);
  if (session.isPlaying) session.index = session.game.moves.length;
  session.think();
}

/**
 * @param {Game} game
 * @param {string} [mode]
 */
async function start(game, mode) {
  if (await session.load(fetchView(game), { mode })) part("picker").hidden = true;
}

/**
 * @param {File} file
 * @param {number | "first"} wanted
 */
async function openRecord(file, wanted) {
  const opening = readRecord(file, rulesBox.value, wanted);
  const view = opening.then((opened) => opened.view);
  if (!(await session.load(view, { mode: "analyse" }))) return;
  const { number, games, warnings } = await opening;
  shown.file = file;
  part("picker").hidden = games < 2;
  part("games").textContent = `of ${games}`;
  [numberBox.value, numberBox.max] = [`${number}`, `${games}`];
  showMessage(warnings.join("\n"));
}

async function save() {
  const link = make("a", "");
  link.href = URL.createObjectURL(await fetchPgn(session.game));
  link.download = "game.pgn";
  link.click();
  URL.revokeObjectURL(link.href);
}

async function copyFen() {
  await navigator.clipboard.writeText(session.frame.fen);
  part("copy").textContent = "Copied";
  setTimeout(() => part("copy").replaceChildren("Copy"), 1500);
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  // A move played on a side line would replace the game that it left.
  play: () =>
    session.mainLine
      ? session.load(fetchView(session.mainLine.game), { mode: "play" })
      : choose({ mode: "play" }),
  analyse: () => choose({ mode: "analyse" }),
  new: () => start({ rules: rulesBox.value, moves: [] }),
  undo: () => session.load(fetchView(cut(session.game, session.beforeOwnMove))),
  hint: () => session.askForHint(),
  resume() {
    session.choices.side = session.frame.turn;
    session.load(fetchView({ ...cut(session.game, session.index), forfeit: null }), {
      mode: "play",
    });
  },
  return: () =>
    session.mainLine &&
    session.load(fetchView(session.mainLine.game), { index: session.mainLine.index }),
  open: () => fileBox.click(),
  save,
  copy: copyFen,
};

for (const [id, action] of Object.entries(BUTTONS)) {
  part(id).addEventListener("click", async () => {
    try {
      if (part(id).ariaDisabled !== "true") await action();
    } catch (error) {
      showMessage(`That did not work: ${reasonOf(error)}.`);
    }
  });
}

sideBox.addEventListener("change", () => choose({ side: sideBox.value }));
levelBox.addEventListener("change", () => choose({ level: Number(levelBox.value) }));
engineBox.addEventListener("change", () => choose({ isEngineOn: engineBox.checked }));
rulesBox.addEventListener("change", () => {
  if (session.end.ply === 0) start({ rules: rulesBox.value, moves: [] });
  else showMessage(`The next new game, FEN or file will have ${rulesBox.value} rules.`);
});
fenBox.addEventListener("focus", () => fenBox.select());
fenBox.addEventListener("keydown", (event) => {
  if (event.key === "Enter") start({ rules: rulesBox.value, fen: fenBox.value, moves: [] });
});
fileBox.addEventListener("change", () => {
  if (fileBox.files?.[0]) openRecord(fileBox.files[0], "first");
  fileBox.value = "";
});
numberBox.addEventListener("change", () => {
  if (shown.file && numberBox.reportValidity()) openRecord(shown.file, numberBox.valueAsNumber);
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text").trim();
  if (!text || event.target === numberBox) return;
  event.preventDefault();
  // The byte-order mark says that this is UTF-8, whatever the encoding of files is.
  openRecord(new File([`\ufeff${text}`], "pasted"), "first");
});

// Typing a square's name plays it.
let previousKey = "";
onKey((key) => {
  session.choose(previousKey + key);
  previousKey = key.toLowerCase();
  return false;
});

function store() {
  const { game, index, mainLine, choices } = session;
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ game, index, mainLine, choices }));
}

// A page that is left keeps its game for a reload, and gives up its search. A hidden one may be
// discarded without further notice.
document.addEventListener("visibilitychange", store);
window.addEventListener("pagehide", () => {
  session.stop();
  store();
});
window.addEventListener("pageshow", (event) => event.persisted && session.think());

offerThemes();
rulesBox.append(
  ...setup.rules.map((name) => new Option(name[0].toUpperCase() + name.slice(1), name)),
);
levelBox.append(
  ...setup.levels.map((name, index) => new Option(`${index + 1} ${name}`, `${index + 1}`)),
);
part("engine-name").textContent = setup.engine;

const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
Object.assign(session.choices, stored?.choices);
if (stored) session.load(fetchView(stored.game), stored);
else session.think();
