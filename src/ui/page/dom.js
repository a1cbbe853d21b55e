// Small tools for both pages. Text always goes in as text, never as markup.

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
 * Calls `handle` for keys that are meant for the page as a whole. It says whether it took the key.
 * @param {(key: string) => boolean} handle
 */
export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("input[type=text], input[type=number], select");
    if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
      return;
    if (handle(event.key)) event.preventDefault();
  });
}

/** The theme follows the system's until its button is pressed. */
export function offerThemes() {
  const root = document.documentElement;
  part("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  });
}
