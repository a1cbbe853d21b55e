"""Needs the path of the binary in NINEFOLD."""

import json
import os
import random
import statistics
import subprocess
import sys

import estimate
import pytest
from estimate import Branch, thin

# O is to move, and loses.
LOST = (
    "e5 e6 e9 e7 d2 c5 i5 i6 g7 c2 g5 a5 b4 f3 h7 e3 d7 a2 b5 f6 i9 i7 g1 a1 a3 a7 c3 h8 d6 a9 "
    "c8 h4 d3"
)


def run(*words, text=""):
    return subprocess.run(words, input=text, capture_output=True, text=True)


def script(*words):
    return run(sys.executable, estimate.__file__, os.environ["NINEFOLD"], *words)


def test_a_thinned_sample_stands_for_the_whole():
    chooser = random.Random(1)
    branches = [Branch(str(n), 1 + n % 3, "e5", chooser.random() ** 8) for n in range(60)]
    samples = [thin(branches, 10, chooser) for _ in range(4000)]
    assert max(map(len, samples)) <= 10

    def total(sample):
        return sum(branch.weight * int(branch.fen) for branch in sample)

    assert statistics.mean(map(total, samples)) == pytest.approx(total(branches), rel=0.05)


def test_a_sample_that_holds_every_move_gives_the_nodes_of_their_proofs():
    ninefold = os.environ["NINEFOLD"]
    parts = run(ninefold, "solve", LOST, "--split", "1").stdout
    lines = run(ninefold, "solve", "-", "--goal", "win", "--json", text=parts).stdout.splitlines()
    nodes = sum(json.loads(line)["nodes"] for line in lines)
    done = script(LOST, "--moves", "1", "--size", "1000", "--samples", "1", "--guide-nodes", "10")
    first, mean = done.stdout.splitlines()
    assert first.endswith(f"of {len(lines)} leaves, 0 are no win and 0 unsolved")
    # The leaves share a table, so their order matters a little.
    assert float(mean.split()[1]) == pytest.approx(nodes, rel=0.3)


def test_a_bad_position_gets_the_message_of_the_engine():
    done = script("e5 a1", "--moves", "1")
    assert done.returncode == 1
    assert "a1" in done.stderr
    assert "Traceback" not in done.stderr
