import zlib

import numpy as np
import pytest
from support import RELEASED, RULES, WIN_IN_ONE, random_game

from ninefold import SQUARES, Engine, Position, encode, load_self_play

GAMES = RELEASED / "000001.games"


def squares(array):
    return {SQUARES[index] for index in np.flatnonzero(array)}


def test_the_planes_are_those_of_the_side_to_move():
    position = Position(WIN_IN_ONE)
    position.play("a1")
    own, other, own_boards, other_boards, legal = encode([position])[0]
    assert squares(own) == {"a6", "b6", "d6", "e6", "g6", "h6", "a4", "d4"}
    assert squares(other) == {"a1"} | {file + "9" for file in "abcdefgh"}
    assert not own_boards.any()
    assert squares(other_boards) == {file + rank for file in "abcdef" for rank in "789"}
    assert squares(legal) == set(position.legal_moves())


def test_a_long_batch_of_mixed_rules_keeps_its_order():
    def stream():
        return (it for seed in range(40) for it in random_game(seed, RULES[seed % 4]))

    engine, positions = Engine(hash=1), [position.copy() for position in stream()]
    (values, priors), planes = engine.evaluate(stream()), encode(stream())
    assert len(values) == len(priors) == len(planes) == len(positions) > 2048
    assert all(it.flags.writeable and it.flags.aligned for it in (values, priors, planes))
    assert (abs(values) <= 1).all()
    for position, value, prior, plane in zip(positions, values, priors, planes, strict=True):
        assert squares(prior) <= squares(plane[4]) == set(position.legal_moves())
        assert prior.sum() == pytest.approx(0 if position.outcome() else 1, abs=1e-5)
        if position.rules == "standard":
            assert value == engine.evaluate([position]).values[0]


def test_the_priors_are_those_of_a_search():
    engine, position = Engine(hash=1), Position("9/9/9/3o5/4x4/9/9/9/9 x 2 d6")
    priors = engine.evaluate([position]).priors[0]
    for found in engine.search(position, nodes=1).moves:
        assert priors[SQUARES.index(found.move)] == pytest.approx(found.prior, rel=0.02)


def test_an_empty_or_wrong_batch():
    engine = Engine(hash=1)
    assert [array.shape for array in engine.evaluate([])] == [(0,), (0, 81)]
    assert encode([]).shape == (0, 5, 9, 9)
    for call in engine.evaluate, encode:
        for batch in Position(), [Position(), WIN_IN_ONE], None:
            with pytest.raises(TypeError):
                call(batch)


def test_self_play_replays_to_its_results():
    data = load_self_play(GAMES)
    assert set(data.games) == {0, 1, 2, 3}
    for game in range(4):
        position, rows = Position(rules=data.rules), np.flatnonzero(data.games == game)
        for row in rows:
            assert (data.planes[row] == encode([position])[0]).all()
            assert squares(data.policies[row]) <= set(position.legal_moves())
            position.play(SQUARES[data.moves[row]])
        for_x = {"x": 1, "draw": 0, "o": -1}[position.outcome()]
        assert data.results[rows].tolist() == [for_x * (-1) ** ply for ply in range(len(rows))]
    totals = data.policies.sum(axis=1)
    assert not totals[data.choices == 0].any()
    assert totals[(data.choices > 0) & (data.values > -1)] == pytest.approx(1)
    assert 0 < abs(data.values).max() <= 1


def repeated(tmp_path, times):
    content = GAMES.read_bytes()[:-4]
    content = content[:10] + content[10:] * times
    path = tmp_path / "many.games"
    path.write_bytes(content + zlib.crc32(content).to_bytes(4, "little"))
    return path


def test_parts_of_a_long_file_add_up(tmp_path):
    once, path = load_self_play(GAMES), repeated(tmp_path, 30)
    parts = [load_self_play(path, stop=50), load_self_play(str(path), start=-70, stop=10**30)]
    assert (np.vstack([it.policies for it in parts]) == np.tile(once.policies, (30, 1))).all()
    assert (parts[1].games[0], parts[1].games[-1]) == (50, 119)
    assert load_self_play(path, start=3, stop=2).planes.shape == (0, 5, 9, 9)
    assert load_self_play(repeated(tmp_path, 0)).policies.shape == (0, 81)


def test_a_bad_file_is_refused_by_name(tmp_path):
    path = tmp_path / "bad.games"
    with pytest.raises(FileNotFoundError, match=r"bad\.games"):
        load_self_play(path)
    for content, cause in (b"", "not a Ninefold"), (GAMES.read_bytes()[:-9], "cut short"):
        path.write_bytes(content)
        with pytest.raises(ValueError, match=rf"bad\.games.*{cause}"):
            load_self_play(path)
    with pytest.raises(ValueError, match="not a plain file"):
        load_self_play(tmp_path)
