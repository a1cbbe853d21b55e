// The list of games, a page at a time.

import { counted, find, nameLabel, part } from "../board/dom.js";
import { choice, chosenScore, engines, hasChosenPlayers, narrow, report, watch } from "./data.js";
import { fillGrid, fillMenu, gridRow, menuNumber, textButton } from "./grid.js";
import { openingOf } from "./openings.js";
import { plyCount, Replay } from "./replay.js";

const GAMES_PER_PAGE = 100;
/** The value of the choice of games that ended in a forfeit, beside the scores 0, 1 and 2. */
const FORFEITS = 3;

export class GameList {
  constructor() {
    this.replay = new Replay();
    this.opponentMenu = find("chosen-opponent", HTMLSelectElement);
    this.outcomeMenu = find("chosen-outcome", HTMLSelectElement);
    this.pageField = find("page", HTMLInputElement);
    /** @type {number[]} */
    this.matching = [];
    this.page = 1;
    this.current = -1;

    this.opponentMenu.addEventListener("change", () =>
      narrow({ opponent: menuNumber(this.opponentMenu) }),
    );
    this.outcomeMenu.addEventListener("change", () => this.filter());
    this.pageField.addEventListener("change", () => this.turnTo(this.pageField.valueAsNumber || 1));
    part("earlier").addEventListener("click", () => this.turnTo(this.page - 1));
    part("later").addEventListener("click", () => this.turnTo(this.page + 1));
    part("chosen-opening").addEventListener("click", () => narrow({ opening: null }));
    watch(["engine", "opponent", "opening"], () => {
      this.showChoice();
      this.filter();
    });
  }

  showChoice() {
    const { engine, opponent, opening } = choice;
    const others = report.ranking.filter((other) => other !== engine);
    /** @type {[string, number][]} */
    const names = others.map((other) => [engines[other].name, other]);
    fillMenu(this.opponentMenu, [["anyone", ""], ...names], opponent);
    this.opponentMenu.disabled = engine === null;
    const outcomes = engine === null ? ["O won", "drawn", "X won"] : ["lost", "drawn", "won"];
    /** @type {[string, number][]} */
    const items = [...outcomes, "forfeited"].map((label, score) => [label, score]);
    fillMenu(this.outcomeMenu, [["any", ""], ...items], menuNumber(this.outcomeMenu));
    part("chosen-opening").hidden = opening === null;
    part("chosen-opening").textContent = `${opening} ✕`;
  }

  filter() {
    const outcome = menuNumber(this.outcomeMenu);
    const fits = (/** @type {PackedGame} */ game) =>
      hasChosenPlayers(game) &&
      (outcome === null || (outcome === FORFEITS ? game.forfeit : chosenScore(game) === outcome)) &&
      (choice.opening === null || openingOf(game) === choice.opening);
    this.matching = [...report.games.keys()].filter((index) => fits(report.games[index]));
    const held = report.games.length;
    const cut = held < report.count ? `. The page holds only the first ${counted(held)}.` : "";
    part("games-note").textContent =
      `${counted(this.matching.length)} of ${counted(report.count)}${cut}`;
    part("replay").hidden = this.matching.length === 0;
    if (this.matching.length > 0) this.open(this.matching[0]);
    this.turnTo(1);
  }

  /** @param {number} index */
  open(index) {
    this.current = index;
    this.replay.open(index);
  }

  /** @param {number} page */
  turnTo(page) {
    const pages = Math.max(Math.ceil(this.matching.length / GAMES_PER_PAGE), 1);
    this.page = Math.min(Math.max(Math.floor(page), 1), pages);
    this.pageField.value = `${this.page}`;
    part("pages").textContent = `of ${counted(pages)}`;
    part("games").scrollTop = 0;
    this.draw();
  }

  draw() {
    const shown = this.matching.slice((this.page - 1) * GAMES_PER_PAGE, this.page * GAMES_PER_PAGE);
    const rows = shown.map((index) => {
      const game = report.games[index];
      const cells = [
        // A click on the button reaches its row.
        textButton(`${game.number}`, index, () => {}),
        game.round ?? "",
        ...game.players.map((engine) => nameLabel(engines[engine].name)),
        game.ending,
        `${plyCount(game)}`,
        nameLabel(openingOf(game)),
      ];
      const row = gridRow(cells, index === this.current);
      row.addEventListener("click", () => {
        this.open(index);
        this.draw();
        part("replay").scrollIntoView({ block: "nearest" });
      });
      return row;
    });
    fillGrid(part("games"), ["Game", "Round", "X", "O", "Result", "Plies", "Opening"], rows);
  }
}
