// The players, the rules, and the buttons that start a game or carry it from one mode to the other.

import { enable, find, part, setText } from "../dom.js";
import { analyse } from "../modes/analyse.js";
import { play } from "../modes/play.js";
import { app, onChange, onClick, onDraw, switchTo } from "../state/app.js";

const [opponentBox, sideBox, levelBox, rulesBox] = ["opponent", "side", "level", "rules"].map(
  (id) => find(id, HTMLSelectElement),
);

/** @type {Record<string, string>} */
const RULES_HELP = {
  standard: "Three boards in a line win. With no move left, more boards win.",
  classic: "Three boards in a line win. With no move left, it is a draw.",
  open: "As Standard, but a won board stays open until it is full.",
  tictacku: "Five boards win, in any places. With no move left, more boards win.",
};

export function fillControls() {
  const { rules, levels } = app.setup;
  rulesBox.append(...rules.map((name) => new Option(name[0].toUpperCase() + name.slice(1), name)));
  levelBox.append(
    ...levels.map((name, index) => new Option(`${index + 1} ${name}`, `${index + 1}`)),
  );
  for (const option of rulesBox.options) option.title = RULES_HELP[option.value];
  part("engine-name").textContent = app.setup.engine;
}

function draw() {
  const { opponent, side, level } = play.chosenSeats;
  [opponentBox.value, sideBox.value, levelBox.value] = [opponent, side, `${level}`];
  rulesBox.value = app.mode.game.rules;
  setText("rules-help", RULES_HELP[rulesBox.value]);
  part("engine-seats").hidden = opponent === "person";
  enable("take-back", play.ownMove);
  enable("hint", !play.obstacle);
  part("hint").hidden = play.isOver;
  part("review-game").hidden = !play.isOver;
  enable("resume", !analyse.game.current.frame.result);
}

async function analyseGame() {
  switchTo(analyse);
  await analyse.takeFromPlay();
}

async function playFromHere() {
  const { game } = analyse;
  switchTo(play);
  await play.startGame(game.pathTo(), { side: game.current.frame.turn });
}

/** @param {() => void} review Starts one in Analyse. */
export function showControls(review) {
  onDraw(draw);
  onChange(opponentBox, (opponent) => play.changeSeats({ opponent }));
  onChange(sideBox, (side) => play.changeSeats({ side }));
  onChange(levelBox, (level) => play.changeSeats({ level: Number(level) }));
  onChange(rulesBox, (rules) => app.mode.changeRules(rules));
  onClick("new", () => play.startGame({ rules: play.game.rules, moves: [] }));
  onClick("clear", () => analyse.startBoard(analyse.game.rules));
  onClick("take-back", () => play.takeBack());
  onClick("hint", () => play.askForHint());
  onClick("analyse-game", analyseGame);
  onClick("review-game", () => analyseGame().then(review));
  onClick("resume", playFromHere);
}
