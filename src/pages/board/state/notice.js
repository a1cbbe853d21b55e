// The one message beside the board, and what can be done about it.

/**
 * @typedef {{label: string, run: () => unknown}} Offer
 * @typedef {{text: string, isWarning: boolean, offer?: Offer}} Notice
 */

/** @type {Notice | null} */
export let notice = null;

/**
 * @param {string} text
 * @param {Offer} [offer]
 */
export function inform(text, offer) {
  notice = { text, isWarning: false, offer };
}

/**
 * @param {string} text
 * @param {Offer} [offer]
 */
export function warn(text, offer) {
  notice = { text, isWarning: true, offer };
}

export function clearNotice() {
  notice = null;
}

/** @param {unknown} error */
export const reasonOf = (error) =>
  (error instanceof Error ? error.message : `${error}`).replace(/\.$/, "");
