import copy
import pickle
from xml.etree import ElementTree

import pytest
from support import RULES, WIN_IN_ONE, random_game

from ninefold import Position


def perft(position, depth):
    if depth == 1:
        return len(position.legal_moves())
    total = 0
    for move in position.legal_moves():
        after = position.copy()
        after.play(move)
        total += perft(after, depth - 1)
    return total


def test_perft():
    assert [perft(Position(), depth) for depth in range(1, 5)] == [81, 720, 6336, 55080]


def test_case_and_spacing_are_free():
    position = Position(" StartPos\r\n", rules=" Classic ")
    position.play(" E5\r\n")
    assert position == Position("9/9/9/9/4X4/9/9/9/9  O 1 E5\r\n", "classic")
    assert position != Position(position.fen())
    assert position != position.fen()


@pytest.mark.parametrize(
    "move",
    ["e5", "a1", "j1", "", "e5 d6", "é", "\0", "\ud800", pytest.param("a" * 10**6, id="long")],
)
def test_a_bad_move_changes_nothing(move):
    position = Position()
    position.play("e5")
    with pytest.raises(ValueError, match=r"the move|surrogates") as error:
        position.play(move)
    assert len(str(error.value)) < 300
    assert position.fen() == "9/9/9/9/4x4/9/9/9/9 o 1 e5"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "a FEN has rows"),
        (["9/9 x 1 0000"], "9 rows, not 2"),
        (["xxx6/9/9/9/9/9/9/9/9 x 1 0000"], "the FEN"),
        ([None, "chess"], "standard, classic, open, tictacku"),
    ],
)
def test_a_bad_position_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Position(*arguments)


def test_a_finished_game():
    position = Position(WIN_IN_ONE)
    assert (position.turn, position.outcome()) == ("x", None)
    position.play("i9")
    assert (position.outcome(), position.legal_moves()) == ("x", [])
    with pytest.raises(ValueError, match="the game is over"):
        position.play("a1")


@pytest.mark.parametrize("rules", RULES)
def test_every_copy_is_equal_and_independent(rules):
    for position in random_game(1, rules):
        twins = [position.copy(), copy.copy(position), copy.deepcopy(position)]
        twins += [pickle.loads(pickle.dumps(position, protocol)) for protocol in range(6)]
        twins.append(eval(repr(position)))
        for twin in twins:
            assert twin == position
            if moves := twin.legal_moves():
                twin.play(moves[0])
                assert twin != position


def test_a_stored_pickle_opens():
    stored = b"cninefold\nPosition\n(V9/9/9/9/9/9/9/9/9 x 1 0000\nVopen\ntRVe5 d6\nb."
    assert pickle.loads(stored) == Position("9/9/9/3o5/4x4/9/9/9/9 x 2 d6", "open")


def test_a_position_has_no_hash():
    with pytest.raises(TypeError):
        hash(Position())


def test_the_text_shows_the_stones():
    lines = str(Position(WIN_IN_ONE)).splitlines()
    assert lines[0] == "9 x x x  x x x  x x ."
    assert lines[4] == "6 o o .  o o .  o o ."
    assert lines[-1] == "  a b c  d e f  g h i"


def test_the_drawing_shows_stones_won_boards_and_legal_moves():
    position = Position(WIN_IN_ONE)
    drawing = ElementTree.fromstring(position._repr_svg_())
    assert len(drawing.findall("{*}path")) == 8 + 2
    assert len(drawing.findall("{*}circle")) == 8
    lit = {cell[0].text for cell in drawing.findall("{*}rect[@fill='#fff']")}
    assert lit == set(position.legal_moves())
