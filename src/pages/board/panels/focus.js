// A control that was used with the mouse gives the keys back to the page. Otherwise Space would
// press Delete again, and an arrow would change the rules in place of stepping through the game.

let isPointing = false;

/**
 * @param {Event} event
 * @param {string} selector
 */
function release({ target }, selector) {
  const control = target instanceof Element && target.closest(selector);
  if (isPointing && control instanceof HTMLElement && !control.closest("dialog")) control.blur();
}

export function releaseFocus() {
  // Before the control's own action, which may move the focus on purpose.
  const early = { capture: true };
  for (const type of ["pointerdown", "keydown"]) {
    const note = () => {
      isPointing = type === "pointerdown";
    };
    document.addEventListener(type, note, early);
  }
  document.addEventListener("click", (event) => release(event, "button"), early);
  document.addEventListener("change", (event) => release(event, "select, [type=checkbox]"), early);
}
