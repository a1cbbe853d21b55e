"""An Ultimate Tic-Tac-Toe engine.

>>> position = Position()
>>> position.play("e5")
>>> Engine().search(position, nodes=10_000).best in position.legal_moves()
True
"""

from ninefold._arrays import SQUARES, encode
from ninefold._engine import Analysis, Engine, Evaluations, MoveAnalysis
from ninefold._native import Position
from ninefold._selfplay import SelfPlay, load_self_play
from ninefold._solver import MoveResult, Solution, solve

__all__ = [
    "SQUARES",
    "Analysis",
    "Engine",
    "Evaluations",
    "MoveAnalysis",
    "MoveResult",
    "Position",
    "SelfPlay",
    "Solution",
    "encode",
    "load_self_play",
    "solve",
]
