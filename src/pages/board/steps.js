// The buttons and keys that step through a game's tree.

import { onKey, part } from "./dom.js";

/** @import { GameNode } from "./node.js" */
/** @typedef {(from: GameNode) => GameNode | null | undefined} Step */

/** @param {GameNode} node */
const isFork = (node) => node.siblings.length > 1;

/**
 * To another choice for the latest move that has any.
 * @param {number} offset
 * @returns {Step}
 */
const sideways = (offset) => (from) => {
  const fork = from.history.filter(isFork).at(-1);
  return fork?.siblings.at((fork.siblings.indexOf(fork) + offset) % fork.siblings.length);
};

/** @type {Record<string, Step>} */
const STEP_BUTTONS = {
  first: (from) => from.history[0],
  back: (from) => from.parent,
  forward: (from) => from.children[0],
  last: (from) => from.end,
};

/** @type {Record<string, Step>} */
const STEP_KEYS = {
  Home: STEP_BUTTONS.first,
  ArrowUp: STEP_BUTTONS.first,
  ArrowLeft: STEP_BUTTONS.back,
  ArrowRight: STEP_BUTTONS.forward,
  ArrowDown: STEP_BUTTONS.last,
  End: STEP_BUTTONS.last,
  "Shift+ArrowUp": sideways(-1),
  "Shift+ArrowDown": sideways(1),
  "Shift+ArrowLeft": (from) => from.parent?.history.filter(isFork).at(-1),
  "Shift+ArrowRight": (from) => from.end.history.slice(from.history.length).find(isFork),
};

/**
 * @param {(step: Step) => void} onStep
 * @param {string[]} keys Those that step, if others must stay free to scroll the page.
 */
export function offerSteps(onStep, keys = Object.keys(STEP_KEYS)) {
  for (const [id, step] of Object.entries(STEP_BUTTONS)) {
    part(id).addEventListener("click", () => onStep(step));
  }
  onKey((key, { shiftKey }) => {
    const name = shiftKey ? `Shift+${key}` : key;
    if (keys.includes(name)) onStep(STEP_KEYS[name]);
    return keys.includes(name);
  });
}
