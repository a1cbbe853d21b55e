import copy
import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from support import RELEASED, RULES, WIN_IN_ONE, random_game

from ninefold import Engine, Position


@pytest.fixture
def engine():
    return Engine(hash=4)


@pytest.mark.parametrize("nodes", [0, 1, 500, np.int64(20_000)])
def test_a_search_reports_every_move(engine, nodes):
    position = Position()
    position.play("e5")
    analysis = engine.search(position, nodes=nodes)
    assert analysis.nodes == nodes == sum(found.visits for found in analysis.moves)
    assert (analysis.best, analysis.value) == (analysis.moves[0].move, analysis.moves[0].value)
    assert sorted(found.move for found in analysis.moves) == sorted(position.legal_moves())
    assert sum(found.prior for found in analysis.moves) == pytest.approx(1, abs=0.02)
    for found in analysis.moves:
        assert found.line[0] == found.move
        after = position.copy()
        for move in found.line:
            after.play(move)
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_the_limits(engine):
    assert engine.search(Position()).nodes == 100_000
    assert engine.search(Position(), nodes=7, movetime=10**15).nodes == 7
    for movetime in 0, 0.5, np.float32(60):
        assert engine.search(Position(), nodes=10**15, movetime=movetime).best
    for moves in ["a1", "I9"], "a1 i9":
        analysis = engine.search(Position(), nodes=50, moves=moves)
        assert {found.move for found in analysis.moves} == {"a1", "i9"}


def test_a_proof_and_a_finished_game(engine):
    position = Position(WIN_IN_ONE)
    found = engine.search(position, nodes=10**15).moves[0]
    assert (found.line, found.value, found.proof, found.plies) == (["i9"], 1, "win", 1)
    position.play("i9")
    analysis = engine.search(position)
    assert (analysis.best, analysis.value, analysis.moves) == (None, -1, [])


@pytest.mark.parametrize("rules", RULES)
def test_one_engine_plays_by_the_rules_of_the_position(engine, rules):
    for position in random_game(2, rules):
        assert engine.search(position, nodes=30).best in (position.legal_moves() or [None])


def test_the_tree_is_kept_until_a_new_game(engine):
    first = engine.search(Position(), nodes=300)
    assert sum(found.visits for found in engine.search(Position(), nodes=300).moves) == 600
    engine.new_game()
    assert engine.search(Position(), nodes=300) == first


def test_options_take_effect_and_travel_with_a_copy():
    def search(engine):
        return engine.search(Position(), nodes=200)

    engine = Engine(Hash=np.int8(1), evaluator="Playouts", seed=5, ponder=False, eval_file=None)
    first = search(engine)
    assert first == search(pickle.loads(pickle.dumps(engine))) == search(copy.deepcopy(engine))
    assert first != search(Engine(hash=1, evaluator="playouts", seed=6))
    assert first != search(Engine(hash=1, seed=5, eval_file=RELEASED / "standard.net"))


@pytest.mark.parametrize("name", ["hash", "threads", "seed", "multi_pv", "level"])
@pytest.mark.parametrize("value", [-1, 2**64, math.nan, 1.5, "", "\0"])
def test_a_bad_number_in_an_option_is_refused(name, value):
    with pytest.raises(ValueError, match="must be a whole number from"):
        Engine(**{name: value})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"colour": "red"}, "unknown option"),
        ({"rules": "classic"}, r"Position\(rules"),
        ({"eval_file": "missing.net"}, "missing.net"),
        ({"eval_file": Path(__file__)}, "not a Ninefold network"),
        ({"eval_file": RELEASED}, "not a plain file"),
    ],
)
def test_another_bad_option_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        Engine(**options)


@pytest.mark.parametrize(
    "limits",
    [{"nodes": it} for it in (-1, 2**64, 10**400)]
    + [{"movetime": it} for it in (-1, math.nan, math.inf, 1e300, 10**400)]
    + [{"moves": it} for it in ([], "", ["z9"], ["d6", "a1"])],
)
def test_a_bad_limit_is_refused(engine, limits):
    with pytest.raises(ValueError, match=r"nodes|move"):
        engine.search(Position("9/9/9/9/4x4/9/9/9/9 o 1 e5"), **limits)


@pytest.mark.parametrize("limits", [{"nodes": 1.5}, {"movetime": "1"}, {"moves": [40]}])
def test_a_limit_of_a_wrong_type_is_refused(engine, limits):
    with pytest.raises(TypeError):
        engine.search(Position(), **limits)
