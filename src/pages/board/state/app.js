// The page's one loop: an action changes the state, and then every panel draws from it.

import { part } from "../dom.js";
import { clearNotice, reasonOf, warn } from "./notice.js";

/** @import { Mode } from "../modes/mode.js" */
/** @import { GameNode } from "../node.js" */

/** Filled as the page starts, before any other action runs. */
export const app = /** @type {{setup: Setup, mode: Mode}} */ ({});

/** @type {{draw: () => void, isLive: boolean}[]} */
const panels = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {() => void} draw
 * @param {{isLive?: boolean}} options A live panel also follows the engine while it searches.
 */
export function onDraw(draw, { isLive = false } = {}) {
  panels.push({ draw, isLive });
}

export function drawLive() {
  for (const { draw, isLive } of panels) if (isLive) draw();
}

/**
 * Runs an action after all earlier ones, so that keys pressed faster than the program answers
 * keep their order. It must not wait for a search.
 * @param {() => unknown} action
 */
export function act(action) {
  queue = queue
    .then(action)
    .catch((error) => warn(`That did not work: ${reasonOf(error)}.`))
    .then(() => {
      if (app.mode) for (const { draw } of panels) draw();
    })
    .catch(reportError);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  part(id).addEventListener("click", () => act(() => part(id).ariaDisabled === "true" || action()));
}

/**
 * @param {HTMLSelectElement | HTMLInputElement} field
 * @param {(value: string) => unknown} action
 */
export function onChange(field, action) {
  field.addEventListener("change", () => {
    const { value } = field;
    if (field.reportValidity()) act(() => action(value));
  });
}

/** @param {Mode} mode */
export function switchTo(mode) {
  if (mode !== app.mode) clearNotice();
  app.mode = mode;
  mode.remark = "";
}

/** @param {GameNode | null | undefined} node */
export function goTo(node) {
  const { mode } = app;
  // A click may have been meant for a game that an earlier action has since replaced.
  if (node?.history[0] !== mode.game.root) return;
  mode.game.current = node;
  mode.remark = "";
}
