"""Positions around the teacher's own games, with its opinion of them and of their moves."""

from typing import NamedTuple

import torch
from torch import Tensor

from fitting import DEVICE
from game import COLUMNS, PLY, Game
from selfplay import SelfPlay
from shape import KINDS, PHASED_PLIES
from teacher import Teacher

GAP_RANGE, ILLEGAL = 2.0, 255
GROUPS = 128
"""A batch has this many groups. All positions of a group use one stack, whatever the shape."""
SORTS = KINDS * (PHASED_PLIES + 1)
"""Positions are sorted by their ply and their kind, which is all that decides a stack."""
START_SHARE = 0.002


class Batch(NamedTuple):
    positions: Tensor
    values: Tensor
    gap_codes: Tensor
    """What each move loses against the best, as a byte on a square-root scale, or ILLEGAL."""

    def gaps(self) -> Tensor:
        return GAP_RANGE * (self.gap_codes / (ILLEGAL - 1)) ** 2


def labelled(game: Game, positions: Tensor, values: Tensor, scores: Tensor) -> Batch:
    illegal = ~game.legal(positions)
    moves = scores.tanh().masked_fill(illegal, -1)
    codes = ((moves.amax(1, keepdim=True) - moves) / GAP_RANGE).sqrt().mul(ILLEGAL - 1).round()
    return Batch(positions, values, codes.masked_fill(illegal, ILLEGAL))


def next_labels(game: Game, games: SelfPlay) -> Batch:
    """The positions that one ply of every game looked at, as a search's leaves lie beside its best line."""
    ply = games.step()
    ahead, number = ply.ahead, ply.positions[:, PLY, None]
    # Thinned out are blunders, decided games, the first plies, which repeat, and endings, which the search solves.
    thinned = (
        (ply.best[:, None] - ahead.values > 0.15).int() + (ahead.values.abs() > 0.9) + (number < 5) + (number > 40)
    )
    kept = ahead.tried & ~ahead.settled & (torch.rand_like(ahead.values) < 0.55**thinned)
    chosen = kept.nonzero(as_tuple=True)
    return labelled(game, ahead.children[chosen], -ahead.values[chosen], ahead.child_scores[chosen])


class Labels:
    def __init__(self, game: Game, teacher: Teacher, rules: int, count: int, at_once: int) -> None:
        layout = (((COLUMNS,), torch.int16), ((), torch.float16), ((81,), torch.uint8))
        self.columns = [torch.empty(count, *size, dtype=kind, device=DEVICE) for size, kind in layout]
        # No move leads to the empty board, so it is added by hand.
        start = game.start(torch.full((max(1, min(at_once // 2, int(count * START_SHARE))),), rules, device=DEVICE))
        batch = labelled(game, start, *teacher.judge(start))
        games = SelfPlay(game, teacher.judge, torch.full((at_once,), rules, device=DEVICE), hottest=0.1)
        filled = 0
        while filled < count:
            for column, part in zip(self.columns, batch, strict=True):
                column[filled : filled + len(part)] = part[: count - filled]
            filled += len(batch.values)
            batch = next_labels(game, games)
        parts = self.columns[0].split(1 << 24)
        sorts = torch.cat(
            [(KINDS * part[:, PLY].clamp(max=PHASED_PLIES) + game.kinds(part)).to(torch.uint8) for part in parts]
        )
        self.order, self.counts = sorts.argsort(), sorts.bincount(minlength=SORTS)
        self.starts = self.counts.cumsum(0) - self.counts
        # Even the rarest sort gets enough batches to teach its stack.
        self.bounds = torch.where(self.counts > 0, self.counts.clamp(min=count // 2000), 0).cumsum(0)

    def draw(self, size: int) -> Batch:
        """GROUPS groups of one sort each, with the sorts as evenly spread as they can be."""
        shares = (torch.arange(GROUPS, device=DEVICE) + torch.rand(1, device=DEVICE)) / GROUPS
        places = (shares.double() * (self.bounds[-1] - 1)).long()
        sorts = torch.searchsorted(self.bounds, places, right=True)[:, None]
        within = torch.randint(1 << 40, (GROUPS, size // GROUPS), device=DEVICE) % self.counts[sorts]
        rows = self.order[(self.starts[sorts] + within).flatten()]
        return Batch(*(column[rows] for column in self.columns))
