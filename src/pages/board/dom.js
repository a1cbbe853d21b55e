// Small tools for all pages. Text always goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {Record<string, string>} */
const STROKES = {
  X: "M26 26 74 74M74 26 26 74",
  O: "M50 23a27 27 0 1 0 0 54a27 27 0 1 0 0-54",
  "=": "M28 40H72M28 60H72",
};

/**
 * The picture of X, O or a draw.
 * @param {string} mark
 */
export function stone(mark) {
  const attributes = { class: "stone", viewBox: "0 0 100 100", "data-mark": mark };
  return shape(
    "svg",
    { ...attributes, "aria-hidden": "true" },
    shape("path", { d: STROKES[mark] }),
  );
}

/**
 * A name of any length and any direction of writing.
 * @param {string} name
 */
export function nameLabel(name) {
  const label = make("bdi", "name", name);
  label.title = name;
  return label;
}

/** @param {number} number */
export const counted = (number) => number.toLocaleString("en", { maximumSignificantDigits: 12 });

/**
 * Whether an event belongs to a field or a dialog, and not to the page as a whole.
 * @param {Event} event
 */
export const isForField = ({ target }) =>
  target instanceof Element &&
  target.closest("input[type=text], input[type=number], textarea, select, dialog[open]") !== null;

/**
 * Calls `handle` for keys that are meant for the page as a whole. It says whether it took the key.
 * A letter comes in lower case.
 * @param {(key: string, event: KeyboardEvent) => boolean} handle
 */
export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut || event.defaultPrevented || isForField(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (handle(key, event)) event.preventDefault();
  });
}

/**
 * Leaves the same text alone, as a screen reader may announce every change.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {unknown} isEnabled
 */
export function enable(id, isEnabled) {
  part(id).ariaDisabled = `${!isEnabled}`;
}

/**
 * The theme follows the system's until its button is pressed.
 * @param {(theme: string) => void} [onChoose]
 */
export function offerThemes(onChoose) {
  const root = document.documentElement;
  part("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    onChoose?.(root.dataset.theme);
  });
}
