"""The scripts at a tiny size on the CPU, and their agreement with the engine that NINEFOLD names."""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from distil import Job, fit, measures, mixture
from game import LOST, PLY, RULE_SET, RULES, Game
from labels import ILLEGAL, Labels
from leaves import leaves, most_leaves
from shape import Shape
from side_lines import side_lines
from student import Student
from teacher import Teacher

HERE = Path(__file__).parent
NETWORKS = HERE / "../../networks"
GAME = Game("cpu")


def ninefold(*arguments, text):
    command = [os.environ["NINEFOLD"], *arguments]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def script(name, *arguments):
    return subprocess.run([sys.executable, HERE / name, *arguments], capture_output=True, text=True)


def name_of(square):
    board, cell = divmod(square, 9)
    return "abcdefghi"[board % 3 * 3 + cell % 3] + str(9 - board // 3 * 3 - cell // 3)


def random_game(rules, monkeypatch):
    """The moves by their names, and the position before each and at the end."""
    turns, turned = [], GAME.turned

    def spy(*arguments):
        positions, turn = turned(*arguments)
        turns.append(turn[0])
        return positions, turn

    with monkeypatch.context() as patch:
        patch.setattr(GAME, "turned", spy)
        positions, moves, legal = [GAME.start(torch.tensor([RULES[rules]]))], [], []
        # Where each square of the turned position lies on the real board.
        origins = torch.arange(81)
        while (squares := GAME.legal(positions[-1])[0].nonzero()[:, 0]).numel() and not is_lost(positions[-1]):
            square = squares[torch.randint(len(squares), (1,))]
            legal.append(sorted(map(name_of, origins[squares].tolist())))
            moves.append(name_of(origins[square].item()))
            positions.append(GAME.play(positions[-1], square))
            origins = origins[GAME.squares[turns[-1]].argsort()]
    return moves, legal, torch.cat(positions)


def is_lost(position):
    return GAME.wins[position[:, RULE_SET], GAME.owned(position, LOST)].item()


@pytest.mark.parametrize("rules", RULES)
def test_whole_games_have_the_engines_moves_and_results(rules, monkeypatch):
    torch.manual_seed(1)
    full_boards = 0
    for _ in range(40):
        moves, legal, positions = random_game(rules, monkeypatch)
        lines = [f"position startpos moves {' '.join(moves[:ply])}\nquery moves" for ply in range(len(moves) + 1)]
        text = "\n".join([f"setoption name Rules value {rules}", *lines, "query result\n"])
        *answers, last, result = (line.split()[1:] for line in ninefold(text=text).splitlines())
        assert [sorted(answer) for answer in answers] == legal
        assert last in ([], ["none"])

        settled, values = GAME.verdict(positions)
        for_x = values[-1].item() * (-1) ** len(moves)
        assert settled[-1] and result == [{1: "p1win", 0: "draw", -1: "p2win"}[for_x]]
        # A game that ends with a line, or with a fifth board, had a win in one before.
        assert not is_lost(positions[-1:]) or (settled[-2] and values[-2] == 1)
        full_boards += not is_lost(positions[-1:])
    # Only the ends of such games tell the rule sets apart.
    assert full_boards >= 3


@pytest.mark.parametrize("name", ["standard", "large"])
def test_a_student_judges_as_the_engine_does_in_every_stack_and_writes_the_same_file(name, tmp_path, monkeypatch):
    path = NETWORKS / f"{name}.net"
    student = Student.read(GAME, path)
    student.write(tmp_path / "copy.net", RULES["standard"])
    assert (tmp_path / "copy.net").read_bytes() == path.read_bytes()

    torch.manual_seed(1)
    lines, positions = [], []
    for _ in range(100):
        moves, _, stages = random_game("standard", monkeypatch)
        for ply in (~GAME.verdict(stages)[0]).nonzero()[:, 0].tolist():
            lines.append(" ".join(moves[:ply]) or "startpos")
            positions.append(stages[ply])
    positions = torch.stack(positions)

    # With no nodes and no allowance for untried moves, the best move's value is that of the position.
    options = [f"EvalFile={path}", "FirstPlayReduction=0", "FirstPlayReductionByDoubt=0", "Solver=off", "Hash=1"]
    flags = ["analyse", "--nodes=0", *(f"--option={option}" for option in options)]
    answers = map(json.loads, ninefold(*flags, text="\n".join(lines)).splitlines())
    expected = torch.tensor([max(move["value"] for move in answer["moves"]) for answer in answers])
    errors = (student.judge(positions)[0] - expected).abs()
    stacks = student.shape.stacks(positions[:, PLY], GAME.kinds(positions))
    # The middle error, since the engine's own symmetry differs and it sees a few results at a glance.
    well_seen = (stacks.bincount() >= 10).nonzero()[:, 0]
    assert len(well_seen) >= 4 * student.shape.phases - 1
    assert all(errors[stacks == stack].median() < 0.06 for stack in well_seen)


def test_the_engines_labels_are_read_with_their_moves_and_values(tmp_path):
    file = tmp_path / "1.games"
    ninefold("train", "selfplay", "--network=builtin", "--games=20", f"--out={file}", text="")
    (batch,) = leaves(GAME, [file], RULES["standard"])
    assert len(batch.values) <= most_leaves([file])
    values, logits = Student.read(GAME, NETWORKS / "standard.net").judge(batch.positions)
    assert torch.stack([values, batch.values]).corrcoef()[0, 1] > 0.7
    favourites = logits.masked_fill(batch.lag_codes == ILLEGAL, -torch.inf).argmax(1, keepdim=True)
    assert (batch.lag_codes.gather(1, favourites) == 0).float().mean() > 0.5
    with pytest.raises(ValueError, match="other rules"):
        list(leaves(GAME, [file], RULES["classic"]))


def test_a_wider_encoder_judges_alike():
    student, start = Student.read(GAME, NETWORKS / "standard.net"), GAME.start(torch.tensor([0]))
    wider = student.widened(256)
    assert wider.shape.encoder == 256
    assert torch.allclose(wider.judge(start)[1], student.judge(start)[1], atol=0.02)


def test_fitting_brings_a_student_nearer_to_its_labels_and_rounds_it(monkeypatch):
    # A step a second, however busy the machine is.
    monkeypatch.setattr("distil.time", SimpleNamespace(time=itertools.count().__next__))
    torch.manual_seed(1)
    shipped = Student.read(GAME, NETWORKS / "standard.net")
    teacher = Teacher(GAME, 32, 1)
    teacher.judge = shipped.judge
    labels = Labels(GAME, side_lines(GAME, teacher, shipped, RULES["standard"], 32), 4000)
    student, job = Student(GAME, Shape(32, 32, 64, 32, 2)), Job("small", seconds=40, rate=0.05)
    batch, price = mixture(job, labels, None, 1024)(), torch.tensor(1.0)
    before = measures(student, batch, price)
    fit(student, job, mixture(job, labels, None, 256))
    assert (measures(student, batch, price)[:2] < before[:2]).all()
    assert torch.allclose(student.integers() * student.steps, student.weights)


def test_the_two_commands_make_a_network_that_plays_and_overwrite_nothing(tmp_path):
    teacher, small = tmp_path / "teacher.pt", ["--games", "32"]
    teach = ["teach.py", "--out", teacher, "--seconds", "0.1", "--size", "32", "1", *small]
    teach += ["--rival", NETWORKS / "standard.net"]
    ninefold(
        "train", "selfplay", "--network=builtin", "--rules=classic", "--games=2", f"--out={tmp_path}/1.games", text=""
    )
    job = f"new:seconds=0.1,millions=0.001,rules=classic,shape=32x32x64x32x3,leaves={tmp_path}"
    distil = ["distil.py", job, "--teacher", teacher, "--out", tmp_path, "--batch", "128", *small]
    distil += ["--guide", NETWORKS / "standard.net"]
    for command in (teach, distil):
        assert script(*command).returncode == 0
        assert "exist" in script(*command).stderr
    answer = ninefold("analyse", "--nodes=10", f"--option=EvalFile={tmp_path / 'new.net'}", text="e5\n")
    assert json.loads(answer)["nodes"] == 10
