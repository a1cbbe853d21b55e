"""Squares and positions as they stand in arrays."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ninefold import _native
from ninefold._native import Position

SQUARES: tuple[str, ...] = tuple(file + rank for rank in "987654321" for file in "abcdefghi")
"""The squares in the order of every array: row by row, from the top left."""

PLANES_SHAPE = (5, 9, 9)


def encode(positions: Iterable[Position]) -> NDArray[np.uint8]:
    """Gives five planes of 0 and 1 for each position, in an array of shape (N, 5, 9, 9).

    They show the stones of the side to move, those of the other side, the boards won by the side
    to move, those won by the other side, and the legal moves.
    """
    remaining, planes = iter(positions), bytearray()
    while batch := _native.encode(remaining):
        planes += batch
    return np.frombuffer(planes, np.uint8).reshape(-1, *PLANES_SHAPE)
