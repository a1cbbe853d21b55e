// Numbers as text.

/** @param {number | null} share */
export const percentage = (share) => (share === null ? "–" : `${(100 * share).toFixed(1)}%`);

/**
 * @param {number | null} value
 * @param {string} missing
 */
export const signed = (value, missing = "–") =>
  value === null ? missing : `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

/** @param {Estimate} estimate */
export const interval = ({ low, high }) => `${signed(low, "−∞")} to ${signed(high, "+∞")}`;
