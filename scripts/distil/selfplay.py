"""Many games at once, each looking one ply ahead at four moves: the likeliest three and one at random."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from game import PLY, RULE_SET, Game

TRIED = 4
BRANCHING = 0.5
"""The chance at each ply that a branch starts again."""
CENTRE = 40
Judge = Callable[[Tensor], tuple[Tensor, Tensor]]


class Lookahead(NamedTuple):
    """Everything is [games, TRIED, ...]. `values` are for the side that moves."""

    moves: Tensor
    tried: Tensor
    values: Tensor
    children: Tensor
    settled: Tensor
    child_scores: Tensor


def look_ahead(game: Game, judge: Judge, positions: Tensor, scores: Tensor) -> Lookahead:
    legal = game.legal(positions)
    likely = scores.masked_fill(~legal, -torch.inf).topk(TRIED - 1).indices
    others = legal.scatter(1, likely, False)
    other = ((torch.rand_like(scores) + 1) * others).argmax(1, keepdim=True)
    moves = torch.cat([likely, other], 1)
    tried = torch.cat([legal.gather(1, likely), others.gather(1, other)], 1)
    moves = torch.where(tried, moves, moves[:, :1])
    children = game.play(positions.repeat_interleave(TRIED, 0), moves.flatten())
    settled, result = game.verdict(children)
    values, child_scores = judge(children)
    rest = (-torch.where(settled, result, values), children, settled, child_scores)
    return Lookahead(moves, tried, *(part.unflatten(0, (-1, TRIED)) for part in rest))


def pick(rows: Tensor, choice: Tensor) -> Tensor:
    return rows[torch.arange(len(choice), device=choice.device), choice]


def drawn(logits: Tensor) -> Tensor:
    """An index from each row, by its softmax."""
    return (logits - torch.empty_like(logits).exponential_().clamp(min=1e-20).log()).argmax(1)


class Ply(NamedTuple):
    positions: Tensor
    ahead: Lookahead
    best: Tensor
    played: Tensor
    ended: Tensor


class SelfPlay:
    """Games that start again as they end. Half begin in the centre, and most with a few random plies.

    The last `branches` of them keep taking up a move that one of the others looked at. The judge is asked about such
    moves, so it must learn about them too.
    """

    def __init__(self, game: Game, judge: Judge, rules: Tensor, hottest: float, branches: int = 0) -> None:
        self.branches = branches
        self.game, self.judge, count = game, judge, len(rules)
        empty = game.start(rules)
        first_ply = (torch.rand(count, device=game.device) < 0.5).long()
        centre = game.play(empty, torch.full_like(rules, CENTRE))
        self.starts = torch.where(first_ply[:, None] > 0, centre, empty)
        self.random_plies = first_ply + torch.randint_like(rules, -2, 7)
        self.temperature = hottest / 12 ** torch.rand(count, 1, device=game.device)
        self.positions = self.starts
        self.refresh()
        self.scores = self.start_scores

    def refresh(self) -> None:
        """Judges the starting positions again, each distinct one once."""
        kinds, kind = (2 * self.starts[:, RULE_SET] + self.starts[:, PLY]).unique(return_inverse=True)
        example = torch.zeros_like(kinds).scatter(0, kind, torch.arange(len(kind), device=kind.device))
        self.start_scores = self.judge(self.starts[example])[1][kind]

    def step(self, abandon: float = 0.0) -> Ply:
        """One ply of every game. A share `abandon` of them starts again, which spreads them over the plies."""
        ahead = look_ahead(self.game, self.judge, self.positions, self.scores)
        values = ahead.values.masked_fill(~ahead.tried, -torch.inf)
        luck = torch.rand(3, len(values), device=values.device)
        unlisted = (self.game.legal(self.positions).sum(1, keepdim=True) - TRIED + 1).clamp(min=1)
        uniform = torch.cat([torch.zeros_like(values[:, 1:]), unlisted.log()], 1).masked_fill(~ahead.tried, -torch.inf)
        at_random = (self.positions[:, PLY] < self.random_plies) | (luck[0] < 0.01)
        logits = torch.where(at_random[:, None], uniform, values / self.temperature)
        choice = drawn(logits)
        played = pick(values, choice)
        ended = pick(ahead.settled, choice) | ((played.abs() > 0.97) & (luck[1] < 0.15)) | (luck[2] < abandon)
        ply = Ply(self.positions, ahead, values.amax(1), played, ended)
        self.positions = torch.where(ended[:, None], self.starts, pick(ahead.children, choice))
        self.scores = torch.where(ended[:, None], self.start_scores, pick(ahead.child_scores, choice))
        self.branch(ply)
        return ply

    def branch(self, ply: Ply) -> None:
        """Ends some of the branches, and starts them again beside the other games."""
        ahead, trunks, device = ply.ahead, len(ply.ended) - self.branches, ply.ended.device
        source = (
            torch.randint(trunks, (self.branches,), device=device),
            torch.randint(TRIED, (self.branches,), device=device),
        )
        is_due = ply.ended[trunks:] | (torch.rand(self.branches, device=device) < BRANCHING)
        restarts = is_due & ahead.tried[source] & ~ahead.settled[source]
        ply.ended[trunks:] |= restarts
        for own, other in ((self.positions, ahead.children), (self.scores, ahead.child_scores)):
            own[trunks:] = torch.where(restarts[:, None], other[source], own[trunks:])


def duel(game: Game, judges: tuple[Judge, Judge], rules: int, games: int) -> float:
    """The first judge's score at one ply of lookahead, after the centre and three random plies."""
    total = 0.0
    for first in (0, 1):
        kinds = torch.full((games // 2,), rules, device=game.device)
        positions = game.play(game.start(kinds), torch.full_like(kinds, CENTRE))
        for _ in range(3):
            positions = game.play(positions, game.legal(positions).float().multinomial(1)[:, 0])
        mover = first
        while len(positions):
            ahead = look_ahead(game, judges[mover], positions, judges[mover](positions)[1])
            value, choice = ahead.values.masked_fill(~ahead.tried, -torch.inf).max(1)
            over = pick(ahead.settled, choice)
            total += (1 - 2 * mover) * value[over].sum().item()
            positions, mover = pick(ahead.children, choice)[~over], 1 - mover
    return (1 + total / games) / 2
