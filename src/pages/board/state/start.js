// Brings back the games and the place where the user was, and notes that place as it changes.

import { backend } from "../backend/index.js";
import { analyse } from "../modes/analyse.js";
import { learn } from "../modes/learn.js";
import { play } from "../modes/play.js";
import { puzzles } from "../modes/puzzles.js";
import { retry } from "../modes/retry.js";
import { app, onDraw, switchTo } from "./app.js";
import { dropOldGames, oldGames } from "./migration.js";
import { inform, reasonOf, warn } from "./notice.js";
import { changeSettings, settings } from "./settings.js";
import { browserStore, tabStore } from "./storage.js";

/** @import { Mode } from "../modes/mode.js" */

/** @type {Mode[]} */
export const TABS = [play, analyse, puzzles, learn];
const EXERCISES = [learn, puzzles, retry];

/** @param {Mode} mode */
export async function openTab(mode) {
  const before = app.mode;
  await mode.prepare();
  switchTo(mode);
  if (before !== mode) mode.greet();
}

export async function start() {
  app.setup = await backend.setup();
  if (!app.setup.levels[settings.level - 1]) settings.level = app.setup.level;
  if (!app.setup.rules.includes(settings.rules)) changeSettings({ rules: app.setup.rules[0] });

  /** @type {unknown[]} */
  const failures = [];
  /** @param {unknown} error */
  const note = (error) => void failures.push(error);
  /** @type {Whereabouts | null} A new tab goes on from where any tab was last. */
  const last = tabStore.read("whereabouts") ?? browserStore.read("whereabouts");
  const old = await oldGames().catch(note);
  for (const mode of [play, analyse]) {
    await mode.restore(last?.[mode.kind]).catch(note);
    const game = old?.[mode.kind];
    if (game) mode.show(game);
    else if (!mode.game) await mode.startBlank();
  }
  if (old && play.isSafe && analyse.isSafe) dropOldGames();

  for (const mode of EXERCISES) mode.saved = last?.bookmarks?.[mode.name];
  switchTo(play);
  await openTab(TABS.find(({ name }) => name === (old ?? last)?.mode) ?? play).catch(note);
  await retry.prepare().catch(note);
  // Another tab may still be at work on its own review.
  if (tabStore.read("whereabouts")?.isReviewing) analyse.reviewer.start(analyse.game);
  if (failures.length > 0) warn(`A kept game could not be opened: ${reasonOf(failures[0])}.`);
  else if (!last && !old) {
    inform("New to the game? The rules take a minute.", {
      label: "Learn",
      run: () => openTab(learn),
    });
  }
}

export function noteWhereabouts() {
  onDraw(() => {
    const [inPlay, inAnalysis] = [play, analyse].map(({ game: { id, place } }) => ({ id, place }));
    /** @type {Whereabouts} */
    const whereabouts = {
      mode: app.mode.tab,
      play: inPlay,
      analyse: inAnalysis,
      isReviewing: analyse.reviewer.isWanted,
      bookmarks: {
        learn: learn.bookmark,
        puzzles: puzzles.bookmark,
        retry: app.mode === retry ? retry.bookmark : undefined,
      },
    };
    for (const store of [tabStore, browserStore]) store.write("whereabouts", whereabouts);
  });
}
