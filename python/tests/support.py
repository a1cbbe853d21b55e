import random
from pathlib import Path

from ninefold import Position

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "released"
RULES = ["standard", "classic", "open", "tictacku"]
# X has won two boards, and i9 wins the third.
WIN_IN_ONE = "xxxxxxxx1/9/9/oo1oo1oo1/9/o2o5/9/9/9 x 9 0000"


def random_game(seed, rules="standard"):
    """Yields one and the same object at each ply, the end included."""
    choose, position = random.Random(seed).choice, Position(rules=rules)
    yield position
    while moves := position.legal_moves():
        position.play(choose(moves))
        yield position
