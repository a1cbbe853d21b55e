"""Self-play files as arrays."""

from dataclasses import dataclass
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from ninefold import _native
from ninefold._arrays import PLANES_SHAPE, SQUARES

# One position, as the native module writes it.
_ROW = {
    "planes": np.dtype((np.uint8, PLANES_SHAPE)),
    "policies": np.dtype((np.float32, len(SQUARES))),
    "values": np.dtype(np.float32),
    "results": np.dtype(np.int8),
    "moves": np.dtype(np.uint8),
    "choices": np.dtype(np.uint8),
    "games": np.dtype(np.int32),
}


@dataclass(frozen=True, eq=False)
class SelfPlay:
    """Games of the engine against itself. Each array has a row for each move played."""

    rules: str
    planes: NDArray[np.uint8]
    """The position before the move, as `encode` gives it."""
    policies: NDArray[np.float32]
    """Each square's share of the visits; all 0 in an opening or a position proven lost."""
    values: NDArray[np.float32]
    """The search's expected result for the side to move; 0 in an opening."""
    results: NDArray[np.int8]
    """How the game ended for the side to move: 1, 0 or -1."""
    moves: NDArray[np.uint8]
    """The move played, as an index of `SQUARES`."""
    choices: NDArray[np.uint8]
    """0 for an opening move, made without a search; 1 for the best move; 2 for another."""
    games: NDArray[np.int32]
    """The game's number in the file, from 0."""


def load_self_play(
    path: str | PathLike[str], *, start: int = 0, stop: int | None = None
) -> SelfPlay:
    """Reads a file that `ninefold train` wrote, or only its games `[start:stop]`.

    Raises OSError if the file cannot be read, ValueError if it is damaged or of another kind, and
    MemoryError if the arrays would not fit.
    """
    games = _native.Games(path)
    lengths, row = games.lengths, np.dtype(list(_ROW.items()))
    start, stop, _ = slice(start, stop).indices(len(lengths))
    count = sum(lengths[start:stop])
    games.check_room(count * row.itemsize)
    arrays = {name: np.empty(count, kind) for name, kind in _ROW.items()}
    filled = 0

    def fill(batch: bytes) -> None:
        nonlocal filled
        rows = np.frombuffer(batch, row)
        for name, array in arrays.items():
            array[filled : filled + len(rows)] = rows[name]
        filled += len(rows)

    games.unpack(start, stop, fill)
    return SelfPlay(games.rules, **arrays)
