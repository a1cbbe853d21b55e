// The tabs, Undo, the theme and the list of keys.

import { enable, find, isForField, offerThemes, onKey, part, setText } from "../dom.js";
import { KeepingMode } from "../modes/keeping.js";
import { act, app, onClick, onDraw } from "../state/app.js";
import { changeSettings } from "../state/settings.js";
import { openTab, TABS } from "../state/start.js";

const undo = () => app.mode instanceof KeepingMode && app.mode.undo();

function draw() {
  const { mode } = app;
  const last = mode instanceof KeepingMode ? mode.undos.at(-1) : undefined;
  document.body.dataset.mode = mode.name;
  for (const { name } of TABS) part(name).ariaPressed = `${name === mode.tab}`;
  setText("rules-note", `${mode.game.rules} rules`);
  enable("undo", last);
  part("undo").title = last ? `Undo: ${last.what}` : "Nothing to undo";
}

export function showHeader() {
  onDraw(draw);
  for (const mode of TABS) onClick(mode.name, () => mode === app.mode || openTab(mode));
  offerThemes((theme) => changeSettings({ theme }));

  onClick("undo", undo);
  document.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (!isUndo || isForField(event)) return;
    event.preventDefault();
    act(undo);
  });

  const keys = find("keys-dialog", HTMLDialogElement);
  onClick("keys", () => keys.showModal());
  onKey((key) => {
    if (key === "?") keys.showModal();
    return key === "?";
  });
}
