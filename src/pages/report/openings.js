// Results by opening, of the chosen player or else of X.

import { counted, find, nameLabel, part } from "../board/dom.js";
import { choice, chosenScore, engines, hasChosenPlayers, narrow, report, watch } from "./data.js";
import { fillGrid, gridRow, resultBar, textButton } from "./grid.js";
import { percentage } from "./numbers.js";
import { lineOf } from "./replay.js";

const MAX_OPENINGS = 200;
/** The page opens with the longest grouping in which an opening averages so many games. */
const GAMES_PER_OPENING = 8;
const depthMenu = find("depth", HTMLSelectElement);
const orderMenu = find("order", HTMLSelectElement);

/** @param {PackedGame} game */
export function openingOf(game) {
  const { ply } = report.starts[game.start];
  const plies = depthMenu.value === "book" ? game.book : Math.max(Number(depthMenu.value) - ply, 0);
  return lineOf(game, plies) || "The empty board";
}

/** @param {PackedGame[]} games */
function tallyOpenings(games) {
  /** @type {Map<string, { name: string, games: number, gain: number, counts: number[], x: number }>} */
  const openings = new Map();
  for (const game of games) {
    const name = openingOf(game);
    const opening = openings.get(name) ?? { name, games: 0, gain: 0, counts: [0, 0, 0], x: 0 };
    opening.games += 1;
    opening.gain += (chosenScore(game) - 1) / 2;
    opening.counts[2 - chosenScore(game)] += 1;
    opening.x += game.score / 2;
    openings.set(name, opening);
  }
  return [...openings.values()];
}

function drawOpenings() {
  const openings = tallyOpenings(report.games.filter(hasChosenPlayers));
  const sign = { gain: 1, loss: -1 }[orderMenu.value] ?? 0;
  openings.sort((a, b) => sign * (b.gain - a.gain) || b.games - a.games);
  const rows = openings.slice(0, MAX_OPENINGS).map(({ name, games, gain, counts, x }) => {
    const button = textButton(nameLabel(name), name, () => {
      narrow({ opening: name });
      part("games-section").scrollIntoView();
    });
    const scores = [0.5 + gain / games, x / games].map(percentage);
    const cells = [button, ...[games, ...counts].map(counted), resultBar(counts), ...scores];
    return gridRow(cells, name === choice.opening);
  });
  const headings = ["Opening", "Games", "Wins", "Draws", "Losses", "", "Score", "X scores"];
  fillGrid(part("openings"), headings, rows);
  const { engine, opponent } = choice;
  const against = opponent === null ? "" : ` against ${engines[opponent].name}`;
  const cut =
    openings.length > rows.length ? `: ${rows.length} of ${counted(openings.length)}` : "";
  part("openings-note").textContent =
    `For ${engine === null ? "X" : engines[engine].name}${against}${cut}`;
}

export function showOpenings() {
  const sample = report.games.slice(0, 20_000);
  let depth = depthMenu.value;
  for (const { value } of depthMenu.options) {
    depthMenu.value = value;
    const count = new Set(sample.map(openingOf)).size;
    if (count > 1) depth = value;
    if (count > 1 && count * GAMES_PER_OPENING <= sample.length) break;
  }
  depthMenu.value = depth;
  depthMenu.addEventListener("change", () => {
    narrow({ opening: null });
    drawOpenings();
  });
  orderMenu.addEventListener("change", drawOpenings);
  watch(["engine", "opponent", "opening"], drawOpenings);
}
