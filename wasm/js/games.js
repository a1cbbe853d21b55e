// The Rust half of each `Position`, where the engine can reach it and users cannot.

/** @type {WeakMap<object, import("./core.js").Game>} */
export const games = new WeakMap();

/** @param {object} position */
export function gameOf(position) {
  const game = games.get(position);
  if (!game) throw new TypeError("the position must be a Position");
  return game;
}
