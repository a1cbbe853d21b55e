"""What the students learn from: positions with a value and a policy, held on the device."""

from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor

from fitting import DEVICE
from game import COLUMNS, PLY, Game
from shape import KINDS, PHASED_PLIES

LAG_STEP, ILLEGAL = 1 / 16, 255
GROUPS = 128
"""A batch has this many groups. All positions of a group use one stack, whatever the shape."""
SORTS = KINDS * (PHASED_PLIES + 1)
"""Positions are sorted by their ply and their kind, which is all that decides a stack."""
ENDING_PLIES = (28, 40)
"""A job's emphasis on endings sets in between these plies."""


class Batch(NamedTuple):
    positions: Tensor
    values: Tensor
    lag_codes: Tensor
    """How far each move's logit trails the best, in steps of LAG_STEP, or ILLEGAL."""

    @classmethod
    def of(cls, game: Game, positions: Tensor, values: Tensor, lags: Tensor) -> "Batch":
        codes = (lags / LAG_STEP).round().clamp(max=ILLEGAL - 1)
        return cls(positions, values, codes.masked_fill(~game.legal(positions), ILLEGAL))


class Labels:
    """The first `count` positions of some batches, or all if they have fewer."""

    def __init__(self, game: Game, batches: Iterable[Batch], count: int) -> None:
        layout = (((COLUMNS,), torch.int16), ((), torch.float16), ((81,), torch.uint8))
        self.columns = [torch.empty(count, *size, dtype=kind, device=DEVICE) for size, kind in layout]
        self.count = 0
        for batch in batches:
            for column, part in zip(self.columns, batch, strict=True):
                column[self.count : self.count + len(part)] = part[: count - self.count]
            self.count = min(count, self.count + len(batch.values))
            if self.count == count:
                break
        if self.count < count:
            self.columns = [column[: self.count].clone() for column in self.columns]
        parts = self.columns[0].split(1 << 24)
        sorts = torch.cat(
            [(KINDS * part[:, PLY].clamp(max=PHASED_PLIES) + game.kinds(part)).to(torch.uint8) for part in parts]
        )
        self.order, self.counts = sorts.argsort(), sorts.bincount(minlength=SORTS)
        self.starts = self.counts.cumsum(0) - self.counts

    def shares(self, endings: float) -> Tensor:
        """The running total of the sorts' shares, if late positions count so many times."""
        first, last = ENDING_PLIES
        lateness = ((torch.arange(SORTS, device=DEVICE) // KINDS - first) / (last - first)).clamp(0, 1)
        # Even the rarest sort gets enough batches to teach its stack.
        weights = torch.where(self.counts > 0, self.counts.clamp(min=self.count // 2000), 0)
        totals = (weights * endings**lateness).double().cumsum(0)
        return totals / totals[-1]

    def draw(self, shares: Tensor, groups: int, size: int) -> Batch:
        """Groups of `size` positions of one sort each, with the sorts as evenly spread as they can be."""
        offset = torch.rand(1, device=DEVICE).double()
        places = (torch.arange(groups, device=DEVICE) + offset) / groups
        sorts = torch.searchsorted(shares, places, right=True)[:, None]
        within = torch.randint(1 << 40, (groups, size), device=DEVICE) % self.counts[sorts]
        rows = self.order[(self.starts[sorts] + within).flatten()]
        return Batch(*(column[rows] for column in self.columns))
