"""The solver and its answers."""

import operator
import os
from dataclasses import dataclass
from typing import Literal

from ninefold import _native
from ninefold._engine import Result, Verdict, check_limits, option_pairs
from ninefold._native import Position


@dataclass(frozen=True, slots=True)
class MoveResult:
    """What is proven of one move, for the side that plays it."""

    move: str
    result: Result
    lower: Verdict
    upper: Verdict


@dataclass(frozen=True, slots=True)
class Solution:
    """What is proven of a position, for the side to move."""

    result: Result
    """The result of perfect play, once `lower` and `upper` have met."""
    lower: Verdict
    upper: Verdict
    best: str | None
    """A move that keeps the result, or else `lower` if that is a draw."""
    line: list[str]
    """That move, and play after it in which neither side gives anything away."""
    moves: list[MoveResult]
    """With `all_moves`, one for each legal move."""
    nodes: int
    seconds: float
    rules: str
    fen: str
    goal: Literal["win", "draw"] | None = None
    answer: bool | None = None
    """Whether the `goal` is reached, once that is known."""


def solve(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    all_moves: bool = False,
    goal: Literal["win", "draw"] | None = None,
    threads: int | None = None,
    hash: int | None = None,
    eval_file: str | os.PathLike[str] | None = None,
) -> Solution:
    """Proves whether a position is won, drawn or lost, unless a limit is met first.

    With a `goal` it asks only whether the side to move can force that much, and the answer is in
    the bounds. The last three are the engine's options, and raise what those do.
    """
    nodes = None if nodes is None else operator.index(nodes)
    check_limits(nodes=nodes, seconds=seconds)
    options = option_pairs(threads=threads, hash=hash, eval_file=eval_file)
    found = _native.solve(position, options, nodes, seconds, bool(all_moves), goal)
    found["moves"] = [MoveResult(**move) for move in found.get("moves", [])]
    return Solution(**found)
