import csv

import pytest
from support import ROOT, WIN_IN_ONE

from ninefold import Position, solve

with (ROOT / "tests/vectors/endgames.tsv").open(encoding="utf-8") as table:
    ENDGAMES = list(csv.DictReader(table, delimiter="\t"))


@pytest.mark.parametrize("threads", [1, 2])
def test_the_known_endgames_have_their_results_and_best_moves(threads):
    for row in ENDGAMES:
        position, best = Position(row["fen"], row["rules"]), set(row["best_moves"].split())
        solution = solve(position, all_moves=True, hash=1, threads=threads)
        assert solution.result == solution.lower == solution.upper == row["value"]
        assert {it.move for it in solution.moves if it.result == row["value"]} == best
        assert solution.best in best
        for move in solution.line:
            position.play(move)
        assert position.outcome() is not None


def test_a_goal_gets_one_bound():
    row = next(row for row in ENDGAMES if row["value"] == "draw")
    position = Position(row["fen"], row["rules"])
    win, draw = (solve(position, goal=goal, hash=1) for goal in ("win", "draw"))
    assert (win.result, win.lower, win.upper, win.best) == ("unknown", "loss", "draw", None)
    assert (draw.result, draw.lower, draw.upper) == ("unknown", "draw", "win")


@pytest.mark.parametrize("limit", [{"nodes": 5000}, {"seconds": 0.02}, {"seconds": 0}])
def test_at_a_limit_the_result_is_unknown(limit):
    solution = solve(Position(), hash=1, **limit)
    assert (solution.result, solution.best, solution.moves) == ("unknown", None, [])
    assert solution.nodes >= limit.get("nodes", 0)


def test_a_finished_game_has_a_result_and_no_move():
    position = Position(WIN_IN_ONE)
    position.play("i9")
    solution = solve(position, all_moves=True, hash=1)
    assert (solution.result, solution.best, solution.line, solution.moves) == ("loss", None, [], [])


@pytest.mark.parametrize(
    "wrong", [{"seconds": -1}, {"seconds": float("nan")}, {"goal": "loss"}, {"hash": 0}]
)
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(ValueError, match=f"(?i){next(iter(wrong))}"):
        solve(Position(), nodes=1, **wrong)
