#!/usr/bin/env python3
"""Estimates the nodes that the solver would take to prove that the side to move loses.

The likeliest proof has every move of the loser, and the engine's reply to each. This follows a
weighted sample of that tree, two plies at a time, and solves the sample's last positions. The sum
of their nodes, each times its weight, estimates that of all the tree's leaves.

It counts a position once for each way to reach it, which the solver does not. So compare it with
real proofs before you trust it with a larger one.
"""

import argparse
import json
import random
import statistics
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

# The work of a proof grows about as this power of the chance that the winner fails to win.
DOUBT_POWER = 0.4
LEAST_DOUBT = 1e-7


@dataclass(frozen=True)
class Branch:
    """A position with the winner to move."""

    fen: str
    # How many of the tree's positions it stands for.
    weight: float
    reply: str
    # The engine's chance that the winner does not win.
    doubt: float

    def expected_work(self) -> float:
        return float(self.weight * max(self.doubt, LEAST_DOUBT) ** DOUBT_POWER)


def thin(branches: list[Branch], size: int, chooser: random.Random) -> list[Branch]:
    """Keeps at most `size`, the hard ones likelier. Each stands in for those that were dropped."""
    total = sum(branch.expected_work() for branch in branches)
    kept, credit = [], chooser.random()
    for branch in sorted(branches, key=Branch.expected_work):
        chance = min(1.0, size * branch.expected_work() / total)
        credit += chance
        if credit >= 1:
            credit -= 1
            kept.append(replace(branch, weight=branch.weight / chance))
    return kept


class Estimator:
    def __init__(self, flags: argparse.Namespace) -> None:
        self.flags = flags

    def ninefold(self, *words: str, lines: Iterable[str] = ()) -> list[str]:
        command = [self.flags.ninefold, *words, "--rules", self.flags.rules]
        text = "".join(f"{line}\n" for line in lines)
        done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode:
            raise SystemExit(done.returncode)
        return done.stdout.splitlines()

    def answers(self, command: str, fens: Iterable[str], *words: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.ninefold(command, "-", *words, lines=fens)]

    def branches(self, weights: dict[str, float]) -> list[Branch]:
        """After each move of the loser in these positions, but for wins that a search proves."""
        after = [
            (fen, weight)
            for position, weight in weights.items()
            for fen in self.ninefold("solve", "--fen", position, "--split", "1")
        ]
        nodes = str(self.flags.guide_nodes)
        searches = self.answers("analyse", (fen for fen, _ in after), "--nodes", nodes)
        return [
            Branch(fen, weight, search["best"], sum(search["wdl"][1:]))
            for (fen, weight), search in zip(after, searches, strict=True)
            if search["result"] == "unknown"
        ]

    def leaves(self, chooser: random.Random) -> list[Branch]:
        weights, sample = {self.flags.position: 1.0}, []
        for _ in range(self.flags.moves):
            sample = thin(self.branches(weights), self.flags.size, chooser)
            weights = {}
            for branch in sample:
                position = f"{branch.fen} moves {branch.reply}"
                weights[position] = weights.get(position, 0) + branch.weight
        return sample

    def estimate(self, seed: int) -> float:
        leaves = self.leaves(random.Random(seed))
        if not leaves:
            raise SystemExit("short searches settle the position sooner; give fewer --moves")
        question = ("--goal", "win", "--json", "--nodes", str(self.flags.nodes))
        solutions = self.answers("solve", (leaf.fen for leaf in leaves), *question)
        pairs = zip(leaves, solutions, strict=True)
        nodes = float(sum(leaf.weight * solution["nodes"] for leaf, solution in pairs))
        answers = [solution["answer"] for solution in solutions]
        print(
            f"sample {seed}: {nodes:.2e} nodes; of {len(leaves)} leaves, "
            f"{answers.count(False)} are no win and {answers.count(None)} unsolved",
            flush=True,
        )
        return nodes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ninefold", help="the path of the binary")
    parser.add_argument("position", help="moves or a FEN, with the loser to move")
    parser.add_argument("--moves", type=int, required=True, help="the loser's, down to the leaves")
    parser.add_argument("--rules", default="standard")
    parser.add_argument("--samples", type=int, default=5)
    parser.add_argument("--size", type=int, default=30, help="a sample's positions at each depth")
    parser.add_argument("--guide-nodes", type=int, default=10_000, help="of each reply's search")
    parser.add_argument("--nodes", type=int, default=300_000_000, help="the most for one leaf")
    flags = parser.parse_args()
    if min(flags.moves, flags.samples, flags.size) < 1:
        parser.error("--moves, --samples and --size must be at least 1")
    estimates = [Estimator(flags).estimate(seed) for seed in range(1, flags.samples + 1)]
    print(f"mean: {statistics.mean(estimates):.2e} nodes")


if __name__ == "__main__":
    main()
