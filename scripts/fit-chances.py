#!/usr/bin/env python3
"""Fits the chances of a win, a draw and a loss to an engine's own games. Needs numpy.

It prints one rule set's row of `MODELS` in src/engine/search/score.rs, and then how well a fit to
half of the games foretells the other half. Run it whenever a built-in network changes.
"""

import argparse
import math
import random
import subprocess

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

RANDOM_PLIES = 4
CENTIPAWNS_PER_UNIT = 800 / math.log(10)
RESULTS = ("win", "draw", "loss")
RESULT_FOR_X = {"p1win": 0, "draw": 1, "p2win": 2}


class Engine:
    def __init__(self, path: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True, bufsize=1)

    def ask(self, commands: str, last_word: str) -> list[list[str]]:
        """The words of each line of the answer, through the one that starts with `last_word`."""
        assert self.process.stdin
        assert self.process.stdout
        print(commands, file=self.process.stdin)
        lines = []
        for line in self.process.stdout:
            if line.startswith("info string error"):
                raise SystemExit(line)
            lines.append(line.split())
            if line.startswith(last_word):
                return lines
        raise SystemExit("the engine has ended")


def play(engine: Engine, nodes: int, chooser: random.Random) -> list[tuple[float, int, int]]:
    """For each unproven move of one game: its score in units, its ply, and its player's result."""
    engine.ask("uginewgame\nisready", "readyok")
    scores = []
    ply = 0
    while legal := engine.ask("query moves", "response")[0][1:]:
        move = chooser.choice(legal)
        if ply >= RANDOM_PLIES:
            *_, info, (_, move) = engine.ask(f"go nodes {nodes}", "bestmove")
            if "cp" in info and "wdl" not in info and "proven" not in info:
                scores.append((int(info[info.index("cp") + 1]) / CENTIPAWNS_PER_UNIT, ply))
        engine.ask(f"moves {move}\nisready", "readyok")
        ply += 1
    result = RESULT_FOR_X[engine.ask("query result", "response")[0][1]]
    return [(score, ply, 2 - result if ply % 2 else result) for score, ply in scores]


def chances(model: Floats, rows: Floats) -> Floats:
    """As `Chances::estimate`, for each row."""
    score, ply = rows[:, 0], rows[:, 1]
    lead, margin = (model[0] + model[1] * ply) * score, model[2] + model[3] * ply
    win, loss = (1 / (1 + np.exp(margin.clip(0.01) - side * lead)) for side in (1, -1))
    return np.stack([win, 1 - win - loss, loss], axis=1).clip(1e-9)


def fit(rows: Floats) -> Floats:
    """The likeliest model, by Fisher scoring in half steps."""
    model, happened = np.array([3.0, 0.0, 1.0, 0.0]), np.eye(3)[rows[:, 2].astype(int)]
    for _ in range(60):
        now = chances(model, rows)
        slopes = np.stack([(chances(model + step, rows) - now) / 1e-6 for step in np.eye(4) * 1e-6])
        information = np.einsum("arc,brc->ab", slopes, slopes / now)
        model += np.linalg.solve(information, np.einsum("arc,rc->a", slopes, happened / now)) / 2
    return model


def print_calibration(foretold: Floats, results: Floats) -> None:
    print("result  foretold  happened  moves")
    for index, name in enumerate(RESULTS):
        fifths = (foretold[:, index] * 5).astype(int).clip(max=4)
        for fifth in np.unique(fifths):
            group = fifths == fifth
            said, seen = foretold[group, index].mean(), (results[group] == index).mean()
            print(f"{name:6} {said:9.1%} {seen:9.1%} {group.sum():6}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of ninefold")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=5000, help="for each move")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()

    engine, chooser = Engine(arguments.engine), random.Random(arguments.seed)
    for option in arguments.option:
        engine.ask(f"setoption name {option.replace('=', ' value ', 1)}\nisready", "readyok")
    games = [play(engine, arguments.nodes, chooser) for _ in range(arguments.games)]
    halves = [np.array([row for game in games[first::2] for row in game]) for first in (0, 1)]

    print(f"[{', '.join(f'{number:.3f}' for number in fit(np.concatenate(halves)))}],")
    foretold = [chances(fit(halves[1 - half]), halves[half]) for half in (0, 1)]
    print_calibration(np.concatenate(foretold), np.concatenate(halves)[:, 2])


if __name__ == "__main__":
    main()
