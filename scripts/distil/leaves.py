"""The engine's own labels, exact or searched, from files of `ninefold train selfplay`."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch

from fitting import DEVICE
from game import RULE_SET, Game
from labels import Batch

ROW = np.dtype(
    [
        ("stones", "<i2", (2, 9)),
        ("playable", "<i2"),
        ("value", "<i2"),
        ("rules", "u1"),
        ("ply", "u1"),
        ("odds", "u1", 81),
    ]
)
"""A row of `ninefold train table`."""
LEAST_ODDS = 0.03
"""What odds of 0 out of 255 stand for."""
LEAST_BYTES = 7
"""No leaf takes fewer in its file."""


def most_leaves(files: Sequence[Path]) -> int:
    return sum(file.stat().st_size for file in files) // LEAST_BYTES


def table(file: Path) -> bytes:
    command = [os.environ.get("NINEFOLD", "ninefold"), "train", "table", str(file)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def batch_of(game: Game, rows: bytes) -> Batch:
    records = np.frombuffer(rows, ROW)
    stones, playable, value, rules, ply, odds = (
        torch.from_numpy(records[name].copy()).to(DEVICE) for name in ROW.names or ()
    )
    boards = game.patterns[stones[:, 0].long(), stones[:, 1].long()]
    positions, turn = game.turned(boards, (playable[:, None] & game.bits) > 0, rules.long(), ply.long())
    odds = odds.gather(1, game.squares.argsort(1)[turn]).float().clamp(min=LEAST_ODDS)
    return Batch.of(game, positions, value / 32767, (odds.amax(1, keepdim=True) / odds).log())


def leaves(game: Game, files: Sequence[Path], rules: int) -> Iterator[Batch]:
    """A batch for each file. The engine unpacks several at once."""
    with ThreadPoolExecutor() as threads:
        for file, rows in zip(files, threads.map(table, files), strict=True):
            batch = batch_of(game, rows)
            if (batch.positions[:, RULE_SET] != rules).any():
                raise ValueError(f"{file} has games of other rules than the job")
            yield batch
