// The page that `ninefold report --html` and `ninefold match --html` write.

import { counted, find, make, nameLabel, offerThemes, part } from "../board/dom.js";
import { showCourse, showTest, showTimeUse } from "./course.js";
import { choice, engines, isDuel, narrow, ranking, report, watch } from "./data.js";
import { GameList } from "./games.js";
import { fillMenu, menuNumber } from "./grid.js";
import { interval, percentage, signed } from "./numbers.js";
import { showOpenings } from "./openings.js";
import { showCrossTable, showRatings } from "./standings.js";

/** The main figures, each with its name, its value and a detail. */
function keyFigures() {
  const [xWins, draws, oWins] = report.totals.map(counted);
  const figures = [
    ["Games", counted(report.count), `X won ${xWins}, O won ${oWins}, drawn ${draws}`],
  ];
  if (isDuel && report.count > 0) {
    const { elo, score, wins, draws, losses, los, pairs } = engines[0];
    figures.push(
      ["Score", percentage(score), `+${wins} =${draws} −${losses}, pairs ${pairs.join(", ")}`],
      ["Elo", signed(elo.value, score ? "+∞" : "−∞"), interval(elo)],
      ["LOS", percentage(los), "likelihood of superiority"],
    );
  }
  if (report.sprt) {
    const { llr, accepted } = report.sprt;
    figures.push(["LLR", llr.toFixed(2), accepted ? `${accepted} accepted` : "undecided"]);
  }
  return figures;
}

function showOverview() {
  const duel = () => [nameLabel(engines[0].name), " against ", nameLabel(engines[1].name)];
  if (report.event) part("headline").append(`${report.event}: `);
  part("headline").append(...(isDuel ? duel() : [`${counted(engines.length)} players`]));
  document.title = `${part("headline").textContent} · Ninefold`;
  for (const [name, value, detail] of keyFigures()) {
    const figure = make("dd", "", make("b", "", value), make("small", "", detail));
    part("figures").append(make("div", "", make("dt", "", name), figure));
  }
  const warnings = [
    ...(report.interrupted ? ["the match was interrupted."] : []),
    ...report.warnings,
  ];
  part("warnings").append(...warnings.map((warning) => make("li", "", warning)));
}

function offerEngines() {
  const menu = find("chosen-engine", HTMLSelectElement);
  /** @type {[string, number][]} */
  const names = ranking.map((engine) => [engines[engine].name, engine]);
  fillMenu(menu, [["all", ""], ...names], choice.engine);
  menu.addEventListener("change", () => narrow({ engine: menuNumber(menu) }));
  watch(["engine"], () => {
    menu.value = `${choice.engine ?? ""}`;
  });
}

offerThemes();
offerEngines();
showOverview();
showRatings();
showCrossTable();
showCourse();
showTest();
showOpenings();
showTimeUse();
new GameList();
