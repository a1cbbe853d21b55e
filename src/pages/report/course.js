// The charts: ratings and the test as the games came in, and time through a game.

import { Chart } from "../board/chart.js";
import { counted, nameLabel, part } from "../board/dom.js";
import { choice, engines, isDuel, ranking, report, watch } from "./data.js";
import { fillGrid, gridRow } from "./grid.js";

/** As many as the palette has colours. */
const MAX_SERIES = 8;
/** The first estimates swing so far that they would flatten all the later ones. */
const SETTLING = 0.1;

/** The best engines, with the chosen one among them. */
function enginesInView() {
  const best = ranking.slice(0, MAX_SERIES);
  if (choice.engine !== null && !best.includes(choice.engine)) best[MAX_SERIES - 1] = choice.engine;
  return best;
}

export function showCourse() {
  const { games, elo, ratings } = report.course;
  part("course-section").hidden = games.length < 2;
  if (games.length < 2) return;
  const chart = new Chart(part("course"));
  const axis = { unit: "Game", xs: games, settling: SETTLING };
  part("course-title").textContent = isDuel ? "Course of the Elo" : "Course of the ratings";
  if (isDuel) {
    const values = elo.map(({ value }) => value);
    part("course-note").textContent = `Against ${engines[1].name}, with its 95% interval`;
    const series = [{ name: engines[0].name, shade: 0, values, band: elo }];
    chart.draw({ ...axis, series, levels: [[0, ""]] });
    return;
  }
  if (engines.length > MAX_SERIES) part("course-note").textContent = "The best, and the chosen one";
  watch(["engine"], () => {
    const series = enginesInView().map((engine, shade) => {
      return { name: engines[engine].name, shade, values: ratings.map((all) => all[engine]) };
    });
    chart.draw({ ...axis, series, levels: [] });
  });
}

export function showTest() {
  const { sprt, course } = report;
  part("llr-section").hidden = !sprt || course.llr.length < 2;
  if (!sprt || course.llr.length < 2) return;
  part("llr-note").textContent = `SPRT of ${sprt.model} Elo ${sprt.elo0} against ${sprt.elo1}`;
  new Chart(part("llr")).draw({
    unit: "Game",
    xs: course.games,
    series: [{ name: "Log-likelihood ratio", shade: 0, values: course.llr }],
    levels: [
      [sprt.upper_bound, "Accept H1"],
      [sprt.lower_bound, "Accept H0"],
    ],
  });
}

export function showTimeUse() {
  const timings = new Map(
    report.timings.map((timing, entrant) => [report.places[entrant], timing]),
  );
  const longest = report.timings.reduce((most, { moves }) => Math.max(most, moves.length), 0);
  part("time-section").hidden = longest === 0;
  if (longest === 0) return;
  const chart = new Chart(part("time"));
  const xs = Array.from({ length: longest }, (_, index) => index + 1);
  const total = (/** @type {number[]} */ values) => values.reduce((sum, value) => sum + value, 0);
  const row = (/** @type {number} */ engine) => {
    const { moves = [], seconds = [], games = 0 } = timings.get(engine) ?? {};
    const { name, slowest_first_reply_ms: first, slowest_later_reply_ms: later } = engines[engine];
    const means = [total(moves), games].map((count) =>
      count ? (1000 * total(seconds)) / count : null,
    );
    const times = [...means, first, later].map((time) => time?.toFixed(1) ?? "–");
    return gridRow([nameLabel(name), counted(total(moves)), ...times], engine === choice.engine);
  };
  watch(["engine"], () => {
    const series = enginesInView().map((engine, shade) => {
      const { moves = [], seconds = [] } = timings.get(engine) ?? {};
      const values = xs.map((_, index) =>
        moves[index] ? (1000 * seconds[index]) / moves[index] : null,
      );
      return { name: engines[engine].name, shade, values };
    });
    chart.draw({ unit: "Move", xs, series, levels: [[0, ""]] });
    const headings = [
      "Player",
      "Moves",
      "ms a move",
      "ms a game",
      "Slowest first",
      "Slowest later",
    ];
    fillGrid(part("times"), headings, ranking.map(row));
  });
}
