"""Measures the installed package against the binary and against OpenSpiel."""

import argparse
import json
import random
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable

import pyspiel

import ninefold
from ninefold.openspiel import Bot

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
OPENINGS = ["e5", "e5 d6", "e5 e6 e8 d4", "e5 d6 a9 c7"]


def search(binary: str, movetime: int, rounds: int) -> None:
    """Both search the same positions for the same time, in turn, each from an empty tree."""
    engine, ratios = ninefold.Engine(), []
    command = [binary, "analyse", "--movetime", str(movetime)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:
        assert it.stdin
        assert it.stdout
        for opening in OPENINGS * rounds:
            print(opening, file=it.stdin, flush=True)
            theirs = json.loads(it.stdout.readline())["nodes"]
            position = ninefold.Position()
            for move in opening.split():
                position.play(move)
            engine.new_game()
            ratios.append(engine.search(position, movetime=movetime).nodes / theirs)
    low, median, high = statistics.quantiles(ratios)
    print(f"Python has {median:.3f}x the binary's nodes (quartiles {low:.3f}, {high:.3f})")


def our_random_game() -> None:
    position = ninefold.Position(rules="classic")
    while moves := position.legal_moves():
        position.play(random.choice(moves))


def their_random_game() -> None:
    state = GAME.new_initial_state()
    while actions := state.legal_actions():
        state.apply_action(random.choice(actions))


def games_a_second(play: Callable[[], None], games: int = 2000) -> float:
    start = time.process_time()
    for _ in range(games):
        play()
    return games / (time.process_time() - start)


def step(rounds: int) -> None:
    """Random games, a move at a time, in CPU time."""
    random.seed(0)
    rates = [
        (games_a_second(our_random_game), games_a_second(their_random_game)) for _ in range(rounds)
    ]
    ours, theirs = map(statistics.median, zip(*rates, strict=True))
    print(f"Games a second: Ninefold {ours:.0f}, OpenSpiel {theirs:.0f} ({ours / theirs:.2f}x)")


def match(games: int, rival_ms: int) -> None:
    """Our bot at 1 ms a move against OpenSpiel's C++ MCTS, on each side in turn."""
    ours, results = Bot(movetime=1), Counter[float]()
    seconds, actions = [0.0, 0.0], [0, 0]
    for number in range(games):
        rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=number)
        mcts = pyspiel.MCTSBot(
            GAME, rollouts, uct_c=2**0.5, max_simulations=2**31 - 1, max_memory_mb=1000,
            solve=True, seed=number, verbose=False, max_wall_clock_time=rival_ms / 1000,
        )  # fmt: skip
        state, our_side = GAME.new_initial_state(), number % 2
        ours.restart()
        while not state.is_terminal():
            who, start = int(state.current_player() != our_side), time.process_time()
            state.apply_action((ours, mcts)[who].step(state))
            seconds[who] += time.process_time() - start
            actions[who] += 1
        results[state.returns()[our_side]] += 1
        print(f"Ninefold: {results[1]} won, {results[0]} drawn, {results[-1]} lost", flush=True)
    for name, spent, count in zip(["Ninefold", "OpenSpiel"], seconds, actions, strict=True):
        print(f"{name} had {1000 * spent / count:.1f} ms of CPU time an action")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    def command(run: Callable[..., None], **numbers: int) -> argparse.ArgumentParser:
        added = commands.add_parser(run.__name__, help=run.__doc__)
        added.set_defaults(run=run)
        for name, default in numbers.items():
            flag = "--" + name.replace("_", "-")
            added.add_argument(flag, type=int, default=default, help=f"default: {default}")
        return added

    command(search, movetime=500, rounds=10).add_argument("binary", help="a release build")
    command(step, rounds=5)
    command(match, games=12, rival_ms=1000)
    arguments = vars(parser.parse_args())
    arguments.pop("run")(**arguments)


if __name__ == "__main__":
    main()
