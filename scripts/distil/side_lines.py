"""Positions beside the teacher's games, with its opinion of them and of their moves.

A small network's policy chooses the moves to them, as it does in a search. If the teacher chose, each last move would
be better than a student can see, and the student would learn to trust every move too much.
"""

from collections.abc import Iterator

import torch
from torch import Tensor

from fitting import DEVICE, compiled
from game import PLY, Game
from labels import Batch
from selfplay import SelfPlay, drawn
from student import Student
from teacher import Teacher

LINES_A_GAME = 4
ENDING_CHANCE = 0.5
"""After each move a side line ends with this chance, and another starts from its game."""
SHARPNESS = 0.7
"""A search tries unlikely moves more often than the policy would play them."""
DECIDED = 0.9
"""From a value like this on, little in a game is worth learning."""
TOLERANCE = 0.06
"""A move that loses this much is a sixteenth as likely as the best."""


def labelled(game: Game, positions: Tensor, values: Tensor, scores: Tensor) -> Batch:
    moves = scores.tanh().masked_fill(~game.legal(positions), -1)
    return Batch.of(game, positions, values, 4 * ((moves.amax(1, keepdim=True) - moves) / TOLERANCE).log1p())


def side_lines(game: Game, teacher: Teacher, guide: Student, rules: int, at_once: int) -> Iterator[Batch]:
    """Batches without end, from so many games at once."""
    games = SelfPlay(game, teacher.judge, torch.full((at_once,), rules, device=DEVICE), hottest=0.06)
    judge = compiled(lambda positions: guide.judge(positions)[1])
    # No move leads to the empty board, so it is added by hand.
    start = game.start(torch.full((1,), rules, device=DEVICE))
    yield labelled(game, start, *teacher.judge(start))

    positions = games.positions.repeat(LINES_A_GAME, 1)
    goes_on = torch.zeros(len(positions), dtype=torch.bool, device=DEVICE)
    is_open = goes_on
    while True:
        ply = games.step()
        positions = torch.where(goes_on[:, None], positions, ply.positions.repeat(LINES_A_GAME, 1))
        is_open = torch.where(goes_on, is_open, (ply.best.abs() < DECIDED).repeat(LINES_A_GAME))
        logits = (SHARPNESS * judge(positions)).masked_fill(~game.legal(positions), -torch.inf)
        positions = game.play(positions, drawn(logits))
        settled, _ = game.verdict(positions)
        luck = torch.rand(2, len(positions), device=DEVICE)
        goes_on = ~settled & (luck[0] >= ENDING_CHANCE)
        # Thinned out are the first plies, which repeat, and the lines of decided games.
        thinned = (positions[:, PLY] < 6).int() + (positions[:, PLY] < 12) + 3 * ~is_open
        kept = (~settled & (luck[1] < 0.55**thinned)).nonzero()[:, 0]
        yield labelled(game, positions[kept], *(part[kept] for part in teacher.judge(positions)))
