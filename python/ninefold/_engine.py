"""The engine and its answers."""

import operator
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ninefold import _native
from ninefold._arrays import SQUARES
from ninefold._native import Position

Option = int | float | str | os.PathLike[str] | None
Verdict = Literal["win", "draw", "loss"]
Result = Literal["win", "draw", "loss", "unknown"]

_LARGEST_LIMIT = 10**15


def check_limits(**limits: float | None) -> None:
    for name, limit in limits.items():
        if limit is not None and not 0 <= limit <= _LARGEST_LIMIT:
            raise ValueError(f"{name} must be from 0 to {_LARGEST_LIMIT:.0e}")


def option_pairs(**options: Option) -> list[tuple[str, str]]:
    """The names and values that UGI's `setoption` would take."""
    return [
        (name.replace("_", ""), str(os.fspath(it) if isinstance(it, os.PathLike) else it))
        for name, it in options.items()
        if it is not None
    ]


@dataclass(frozen=True, slots=True)
class MoveAnalysis:
    """What a search found out about one move."""

    move: str
    visits: int
    """The nodes spent on it, in earlier searches of the same tree too."""
    prior: float
    """The share of its attention that the search first gave it."""
    value: float
    """The expected result for the side that plays it, from -1 to 1."""
    proof: Verdict | None
    plies: int | None
    """The most plies that a proven win or loss takes."""
    line: list[str]
    """The move, and the play that is expected to follow."""
    wdl: tuple[float, float, float]
    """The chances of a win, a draw and a loss for the side that plays it."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """The result of a search."""

    best: str | None
    """The move to play, or None in a finished game."""
    value: float
    """The expected result for the side to move, from -1 to 1."""
    nodes: int
    moves: list[MoveAnalysis]
    """The best first."""
    wdl: tuple[float, float, float]
    """The chances of a win, a draw and a loss for the side to move."""
    result: Result
    """The result of perfect play, once `lower` and `upper` have met."""
    lower: Verdict
    upper: Verdict
    rules: str
    fen: str


class Evaluations(NamedTuple):
    """The engine's first impressions of N positions."""

    values: NDArray[np.float32]
    """Shape (N,): the expected result for the side to move, from -1 to 1."""
    priors: NDArray[np.float32]
    """Shape (N, 81): the share of each of `SQUARES`, which is 0 for an illegal move."""


class Engine:
    """A player with its own options, threads and tree.

    The options are those of UGI, as in `Engine(threads=4, hash=1024, eval_file="my.net")`. Raises
    ValueError for a wrong one, and MemoryError or OSError if the system cannot meet it.
    """

    def __init__(self, **options: Option) -> None:
        self._options = options
        given = option_pairs(**options)
        if any(name.lower() == "rules" for name, _ in given):
            raise ValueError("an engine plays by the rules of its position: Position(rules=...)")
        self._state = _native.Engine(given), threading.RLock()

    def search(
        self,
        position: Position,
        *,
        nodes: int | None = None,
        movetime: float | None = None,
        moves: Iterable[str] | None = None,
    ) -> Analysis:
        """Searches for so many nodes or milliseconds, or until the result is proven.

        With neither limit it takes 100,000 nodes. With `moves` it chooses among those alone.
        """
        nodes = None if nodes is None else operator.index(nodes)
        check_limits(nodes=nodes, movetime=movetime)
        microseconds = None if movetime is None else round(float(movetime) * 1000)
        allowed = moves.split() if isinstance(moves, str) else [] if moves is None else list(moves)
        if moves is not None and not allowed:
            raise ValueError("moves must name at least one move")
        with self._turn() as engine:
            found = engine.search(position, nodes, microseconds, allowed)
        found["moves"] = [MoveAnalysis(**move) for move in found["moves"]]
        return Analysis(**found)

    def evaluate(self, positions: Iterable[Position]) -> Evaluations:
        """Judges positions without a search: by the network, or else by a few random games."""
        remaining, values, priors = iter(positions), bytearray(), bytearray()
        with self._turn() as engine:
            while (batch := engine.evaluate(remaining))[0]:
                values += batch[0]
                priors += batch[1]
        return Evaluations(
            np.frombuffer(values, np.float32),
            np.frombuffer(priors, np.float32).reshape(-1, len(SQUARES)),
        )

    def stop(self) -> None:
        """Makes the search that is running in another thread return what it has."""
        self._state[0].stop()

    def new_game(self) -> None:
        """Forgets earlier searches. With one thread, the same node limits then repeat exactly."""
        with self._turn() as engine:
            engine.new_game()

    def __reduce__(self) -> tuple[Callable[[], "Engine"], tuple[()]]:
        return partial(type(self), **self._options), ()

    @contextmanager
    def _turn(self) -> Iterator[_native.Engine]:
        engine, lock = self._state
        # A forked child has neither the engine's threads nor the one that may hold the lock.
        if engine.pid != os.getpid():
            engine, lock = self._state = engine.twin(), threading.RLock()
        with lock:
            yield engine
