// The list of recent games.

import { find, make, part } from "../dom.js";
import { analyse } from "../modes/analyse.js";
import { play } from "../modes/play.js";
import { act, onClick, switchTo } from "../state/app.js";
import { Game } from "../state/game.js";
import { forgetGame, recentGames, refusedGames, storeGame } from "../state/recent.js";
import { save } from "./share.js";

const SHOWN_PLIES = 8;
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const dialog = find("recent-dialog", HTMLDialogElement);

/** @param {KeptGame} kept */
async function reopen(kept) {
  const mode = kept.kind === "play" ? play : analyse;
  dialog.close();
  switchTo(mode);
  if (kept.id === mode.game.id && kept.stamp === mode.game.stamp) return;
  mode.replace(await Game.restore(kept), "A recent game is open");
}

/** @param {KeptGame} kept */
function describe({ kind, tree, time, summary: { names, plies, result } }) {
  const extra = tree.nodes.length - 1 - plies;
  const facts = [
    kind === "play" ? "Played" : "Analysis",
    `${plies} ${plies === 1 ? "move" : "moves"}${extra > 0 ? ` and ${extra} in variations` : ""}`,
    result,
    `${tree.rules} rules`,
    WHEN.format(time),
  ];
  const [x, o] = names.map((name, index) => make("bdi", "", name ?? "XO"[index]));
  // The main line's nodes come first.
  const opening = tree.nodes.slice(1, 1 + Math.min(plies, SHOWN_PLIES)).map(({ move }) => move);
  return [
    make("b", "", x, " against ", o),
    ...(tree.fen ? [make("code", "", tree.fen)] : []),
    make("span", "", opening.join(" ") + (plies > SHOWN_PLIES ? " …" : "")),
    make("small", "", facts.filter(Boolean).join(" · ")),
  ];
}

/** @param {KeptGame} kept */
function makeItem(kept) {
  const opener = make("button", "game", ...describe(kept));
  const remover = make("button", "remove", "Remove");
  opener.addEventListener("click", () => act(() => reopen(kept)));
  remover.addEventListener("click", () =>
    act(() => {
      opener.disabled = !opener.disabled;
      remover.textContent = opener.disabled ? "Undo" : "Remove";
      if (opener.disabled) forgetGame(kept.id);
      else storeGame(kept);
      // There may be room for them now.
      for (const mode of [play, analyse]) if (refusedGames.has(mode.game.id)) mode.keep();
    }),
  );
  return make("li", "", opener, remover);
}

export function showRecent() {
  onClick("recent", () => {
    const games = recentGames();
    part("recent-list").replaceChildren(...games.map(makeItem));
    part("no-recent").hidden = games.length > 0;
    part("save-all").hidden = games.length === 0;
    dialog.showModal();
  });
  onClick("save-all", async () => {
    const trees = [];
    for (const kept of recentGames()) trees.push((await Game.restore(kept)).record());
    await save(trees, "games.pgn");
  });
}
