// Opens what version 1 of the page kept in its tab: one line of moves, for both modes.

import { backend, treeOf } from "../backend/index.js";
import { Game } from "./game.js";
import { changeSettings } from "./settings.js";
import { tabStore } from "./storage.js";

const KEY = "ninefold-1";

/**
 * @typedef {object} OldNotes
 * @property {[string, string][]} [tags]
 * @property {string[]} [comments] For the start, and after each move.
 * @property {Winner | null} [forfeit]
 * @property {string | null} [source] PGN with the marks and variations of an opened file.
 *
 * @typedef {object} OldState
 * @property {Path & OldNotes} game The line on the board.
 * @property {number} index The number of its moves that were shown.
 * @property {{game: Path & OldNotes} | null} mainLine The game, if that line was a side line.
 * @property {{mode: Kind, side: string, level: number, isEngineOn: boolean}} choices
 */

/** @param {Path & OldNotes} old */
function lineGame(old) {
  const tree = { ...treeOf(old), tags: old.tags, forfeit: old.forfeit };
  for (const [index, node] of tree.nodes.entries()) node.comment = old.comments?.[index];
  return Game.of(tree);
}

/** @param {OldState} state */
async function wholeGame({ game: shown, mainLine, index }) {
  const main = mainLine?.game ?? shown;
  const game = main.source ? new Game(await backend.read(main.source)) : await lineGame(main);
  game.promote((await game.extend(game.root, main.moves)).turnings);
  game.current = (await game.extend(game.root, shown.moves)).history[index] ?? game.end;
  return game;
}

/** @returns {Promise<{mode: Kind, play?: Game, analyse?: Game} | null>} */
export async function oldGames() {
  /** @type {OldState | null} */
  const state = tabStore.attempt((area) => JSON.parse(area.getItem(KEY) ?? "null"));
  if (!state?.game) return null;
  const { mode, side, level, isEngineOn } = state.choices;
  const main = state.mainLine?.game ?? state.game;
  changeSettings({ side, level, isEngineOn, rules: main.rules });
  const wasPlayed = mode === "play" || main.tags?.some(([, name]) => name === "You");
  const play = wasPlayed ? await lineGame(main) : undefined;
  const analyse = mode === "analyse" || main.source ? await wholeGame(state) : undefined;
  if (play && mode === "play") play.place = state.index;
  for (const game of [play, analyse]) if (game) game.isOwn = true;
  return { mode, play, analyse };
}

export const dropOldGames = () => tabStore.attempt((area) => area.removeItem(KEY));
