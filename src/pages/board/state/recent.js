// The recent games, which all tabs share. Each has an entry of its own, so that two tabs never
// write over one another.

import { newId } from "./game.js";
import { browserStore } from "./storage.js";

/** @import { Game } from "./game.js" */

/** Of the games that were only opened. Those that were worked on are never dropped. */
const MOST_OPENED = 20;
let hasAskedToLast = false;

/** @type {Map<string, KeptGame>} The games that the browser refused. They last as long as the page. */
export const refusedGames = new Map();

/** @param {string} id */
const keyOf = (id) => `game.${id}`;

/**
 * @param {string} id
 * @returns {KeptGame | null}
 */
export const recentGame = (id) => refusedGames.get(id) ?? browserStore.read(keyOf(id));

/** @returns {KeptGame[]} The latest first. */
export function recentGames() {
  const stored = browserStore.keys(keyOf("")).map((key) => browserStore.read(key));
  const sound = stored.filter((kept) => kept?.summary && kept.tree && !refusedGames.has(kept.id));
  return [...sound, ...refusedGames.values()].sort((a, b) => b.time - a.time);
}

/** @param {string} id */
export function forgetGame(id) {
  refusedGames.delete(id);
  browserStore.remove(keyOf(id));
}

/**
 * No game is dropped to make room: one too large for the storage would drive out all the others.
 * @param {KeptGame} kept
 * @returns Whether the browser took it.
 */
export function storeGame(kept) {
  const isStored = browserStore.write(keyOf(kept.id), kept);
  if (isStored) refusedGames.delete(kept.id);
  else refusedGames.set(kept.id, kept);
  return isStored;
}

/** @param {KeptGame} kept */
const contentOf = ({ isOwn, tree, tags, stated, seats, origin }) =>
  JSON.stringify([isOwn, tree, tags, stated, seats, origin]);

/**
 * @param {Game} game
 * @param {Kind} kind
 */
export function remember(game, kind) {
  const [earlier, present] = [browserStore.read(keyOf(game.id)), game.toKeep(kind)];
  // A new stamp would tell other tabs of a change where there is none.
  if (earlier && contentOf(earlier) === contentOf(present)) {
    game.stamp = earlier.stamp;
    refusedGames.delete(game.id);
    return;
  }
  // Another tab has changed this game, so from here on there are two.
  if (earlier && earlier.stamp !== game.stamp) {
    refusedGames.delete(game.id);
    game.id = newId();
  }
  const kept = { ...present, id: game.id, stamp: newId() };
  if (!storeGame(kept)) return;
  game.stamp = kept.stamp;
  if (game.isOwn && !hasAskedToLast) {
    hasAskedToLast = true;
    // Otherwise a browser may clear the storage when it is short of room.
    navigator.storage?.persist().catch(() => {});
  }
  if (game.isOwn || earlier?.id === game.id) return;
  const opened = recentGames().filter(({ isOwn }) => !isOwn);
  for (const { id } of opened.slice(MOST_OPENED)) forgetGame(id);
}
