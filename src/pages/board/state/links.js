// Links that carry a position or a game. All is after the `#`, which a browser sends to no host.

import { backend } from "../backend/index.js";

/** @import { Game } from "./game.js" */

/** @param {Record<string, string>} fields */
function link(fields) {
  const address = new URL(location.href);
  address.hash = `${new URLSearchParams(fields)}`.replaceAll("%2F", "/");
  return address.href;
}

/** @param {Game} game */
export const positionLink = ({ rules, current }) => link({ rules, fen: current.frame.fen });

/** @param {Game} game */
export async function gameLink(game) {
  const tree = game.record();
  const isBare = (/** @type {TreeNode} */ node, /** @type {number} */ index) =>
    !node.comment && !node.before && !node.marks && (node.parent ?? -1) === index - 1;
  const isShort = !tree.fen && !tree.forfeit && !tree.tags?.length && tree.nodes.every(isBare);
  const { moves } = game.pathTo(game.end);
  const text = isShort ? moves.join(" ") || "startpos" : (await backend.write(tree)).text.trim();
  // The place comes last, as programs that find links in text drop a closing `*` or `)`.
  return link({ rules: game.rules, game: text, at: `${game.place}` });
}

/**
 * @param {string} text
 * @returns What it carries, if it is such a link, to whichever host.
 */
export function readLink(text) {
  const fields = new URLSearchParams(text.trim().match(/^https?:\/\/[^\s#]*#(\S+)$/i)?.[1]);
  const input = fields.get("game") ?? fields.get("fen");
  if (input === null) return null;
  const place = Number(fields.get("at") ?? -1);
  return { input, rules: fields.get("rules") ?? "standard", place };
}
