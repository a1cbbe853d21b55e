// The table of ratings, and the cross table.

import { counted, make, nameLabel, part } from "../board/dom.js";
import { choice, engines, isDuel, narrow, ranking, report, watch } from "./data.js";
import { fillGrid, gridRow, resultBar, textButton } from "./grid.js";
import { percentage } from "./numbers.js";

/** The cross table's columns. Of many engines it shows those around the chosen one. */
const OPPONENTS = engines.length <= 30 ? engines.length : 14;

/** @param {number} engine */
const engineButton = (engine) =>
  textButton(nameLabel(engines[engine].name), engine, () =>
    narrow({ engine: choice.engine === engine && !isDuel ? null : engine, opponent: null }),
  );

export function showRatings() {
  const ends = engines
    .flatMap(({ rating }) => [rating.low, rating.high])
    .filter((it) => it !== null);
  const [least, most] = [Math.min, Math.max].map((pick) =>
    ends.reduce((a, b) => pick(a, b), ends[0]),
  );
  const reach = (/** @type {Estimate} */ { low, high }) => {
    const bar = make("span", "");
    if (low === null || high === null) return "";
    bar.style.left = `${(100 * (low - least)) / (most - least || 1)}%`;
    bar.style.width = `${(100 * (high - low)) / (most - least || 1)}%`;
    return make("span", "reach", bar);
  };
  const isMeasured = engines.some((engine) => engine.cpu_seconds !== null);
  const row = (/** @type {number} */ engine, /** @type {number} */ index) => {
    const { rating, games, wins, draws, losses, score, faults } = engines[engine];
    const { points, cpu_seconds: seconds, peak_mib: memory } = engines[engine];
    const kinds = Object.entries(faults).filter(([, count]) => count > 0);
    const error = (rating.high ?? 0) - (rating.value ?? 0);
    const cells = [
      `${index + 1}`,
      engineButton(engine),
      make("b", "", rating.value?.toFixed(1) ?? "–"),
      rating.value === null ? "" : error === 0 ? "anchor" : `± ${error.toFixed(1)}`,
      reach(rating),
      percentage(score),
      ...[games, wins, draws, losses].map(counted),
      `${points}`,
      resultBar([wins, draws, losses]),
      kinds.map(([kind, count]) => `${count} ${kind}`).join(", ") || "0",
      ...(isMeasured ? [seconds, memory].map((it) => it?.toFixed(1) ?? "–") : []),
    ];
    return gridRow(cells, engine === choice.engine);
  };
  const isPerfect = engines.some(({ score }) => score === 0 || score === 1);
  part("ratings-note").textContent = [
    "Fitted jointly, with 95% intervals.",
    isPerfect ? "A score of 100% or 0% is rated as if one game had been drawn." : "",
  ].join(" ");
  const headings = "#,Player,Rating,Error,,Score,Games,Wins,Draws,Losses,Points,,Faults".split(",");
  if (isMeasured) headings.push("CPU s", "Peak MiB");
  /** @type {Map<number | null, number[]>} */
  const groups = new Map(ranking.map((engine) => [engines[engine].group, []]));
  for (const engine of ranking) groups.get(engines[engine].group)?.push(engine);
  const isSplit = groups.has(2);
  watch(["engine"], () => {
    const rows = [...groups].flatMap(([group, members]) => {
      const title = make("td", "", group ? `Group ${group}, rated apart` : "Without a game");
      title.colSpan = headings.length;
      return [...(isSplit ? [make("tr", "group", title)] : []), ...members.map(row)];
    });
    fillGrid(part("ratings"), headings, rows);
  });
}

export function showCrossTable() {
  part("cross-section").hidden = engines.length < 3;
  /** The wins, draws and losses of the first engine of each key. */
  const met = new Map();
  for (const [[a, b], counts] of report.pairings) {
    met.set(`${a} ${b}`, counts).set(`${b} ${a}`, [...counts].reverse());
  }
  const cell = (/** @type {number} */ engine, /** @type {number} */ opponent) => {
    const key = `${engine} ${opponent}`;
    if (!met.has(key)) return "·";
    const [wins, draws, losses] = met.get(key);
    const [points, games] = [wins + draws / 2, wins + draws + losses];
    const button = textButton(`${points}/${games}`, key, () => {
      narrow({ engine, opponent, opening: null });
      part("games-section").scrollIntoView();
    });
    button.classList.add(2 * points < games ? "lost" : "won");
    button.style.setProperty("--lead", `${Math.abs((2 * points) / games - 1)}`);
    button.title = `${engines[engine].name} against ${engines[opponent].name}: +${wins} =${draws} -${losses}`;
    return button;
  };
  watch(["engine"], () => {
    const centre = choice.engine === null ? 0 : ranking.indexOf(choice.engine);
    const first = Math.max(Math.min(centre - OPPONENTS / 2, ranking.length - OPPONENTS), 0);
    const opponents = ranking.slice(first, first + OPPONENTS);
    const headings = opponents.map((opponent, index) => {
      const heading = make("span", "", `${first + index + 1}`);
      heading.title = engines[opponent].name;
      return heading;
    });
    const rows = ranking.map((engine, index) => {
      const name = make("span", "", make("small", "", `${index + 1}`), engineButton(engine));
      return gridRow([name, ...opponents.map((it) => cell(engine, it))], engine === choice.engine);
    });
    fillGrid(part("cross"), ["Player", ...headings], rows);
    const isCut = opponents.length < ranking.length;
    part("cross-note").textContent =
      `Each row's points and games.${isCut ? " Choose a player to move the columns to it." : ""}`;
  });
}
