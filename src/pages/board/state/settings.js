// The user's choices, which last.

import { browserStore } from "./storage.js";

const DEFAULTS = {
  /** Empty for the system's. theme.js reads it too. */
  theme: "",
  opponent: "engine",
  side: "X",
  /** 0 for the program's default. */
  level: 0,
  /** The last that were chosen in the Rules box. They are taught, and given to a game that names none. */
  rules: "standard",
  isEngineOn: true,
  /** The panel beside the analysis. */
  study: "review",
  /** Of the puzzles; 0 for any. */
  difficulty: 0,
  /** The FEN of the latest puzzle. */
  puzzle: "",
};

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...browserStore.read("settings") };

/**
 * Stores only what changes, so as not to undo another tab's choices.
 * @param {Partial<typeof DEFAULTS>} change
 */
export function changeSettings(change) {
  Object.assign(settings, change);
  browserStore.write("settings", { ...browserStore.read("settings"), ...change });
}
