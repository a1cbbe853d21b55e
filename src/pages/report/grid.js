// Tables and menus.

import { make } from "../board/dom.js";

/**
 * Fills a scrolling box with a table, with the chosen row in view and the focus where it was.
 * @param {HTMLElement} box
 * @param {(Node | string)[]} headings
 * @param {HTMLTableRowElement[]} rows
 */
export function fillGrid(box, headings, rows) {
  const focus = box.querySelector(":focus")?.getAttribute("data-key");
  const head = make("tr", "", ...headings.map((heading) => make("th", "", heading)));
  box.replaceChildren(make("table", "", make("thead", "", head), make("tbody", "", ...rows)));
  [...box.querySelectorAll("button")]
    .find((button) => button.dataset.key === focus)
    ?.focus({ preventScroll: true });
  // `scrollIntoView` would move the whole page.
  const chosen = box.querySelector(".chosen");
  const top = chosen instanceof HTMLElement ? chosen.offsetTop : box.scrollTop;
  if (top < box.scrollTop || top >= box.scrollTop + box.clientHeight) {
    box.scrollTop = top - box.clientHeight / 2;
  }
}

/**
 * @param {(Node | string)[]} cells
 * @param {boolean} isChosen
 */
export function gridRow(cells, isChosen = false) {
  return make("tr", isChosen ? "chosen" : "", ...cells.map((cell) => make("td", "", cell)));
}

/**
 * A button that looks like text.
 * @param {Node | string} label
 * @param {string | number} key Tells it from the others of its table.
 * @param {() => void} action
 */
export function textButton(label, key, action) {
  const button = make("button", "link", label);
  button.dataset.key = `${key}`;
  button.addEventListener("click", action);
  return button;
}

/**
 * Wins, draws and losses as the parts of a bar.
 * @param {number[]} counts
 */
export function resultBar(counts) {
  const parts = ["won", "drawn", "lost"].map((kind, index) => {
    const share = make("span", kind);
    share.style.flexGrow = `${counts[index]}`;
    return share;
  });
  return make("span", "results", ...parts);
}

/**
 * @param {HTMLSelectElement} menu
 * @param {[string, string | number][]} items Each with its label and its value.
 * @param {string | number | null} value
 */
export function fillMenu(menu, items, value) {
  menu.replaceChildren();
  for (const [label, key] of items) menu.append(new Option(label, `${key}`));
  menu.value = `${value ?? ""}`;
}

/** @param {HTMLSelectElement} menu */
export const menuNumber = (menu) => (menu.value === "" ? null : Number(menu.value));
