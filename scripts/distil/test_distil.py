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

from distil import Job, fit, measures
from game import RULES, Game
from labels import Labels
from shape import Shape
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


@pytest.mark.parametrize("rules", RULES)
def test_the_rules_count_as_the_engine_does(rules):
    positions = GAME.start(torch.tensor([RULES[rules]]))
    for _ in range(4):
        parents, squares = GAME.legal(positions).nonzero(as_tuple=True)
        positions = GAME.play(positions[parents], squares)
    counted = ninefold(text=f"setoption name Rules value {rules}\ngo perft 5\n")
    assert int(counted.split()[-1]) == GAME.legal(positions).sum()


@pytest.mark.parametrize("name", ["standard", "large"])
def test_a_student_judges_as_the_engine_does_and_writes_the_same_file(name, tmp_path):
    path = NETWORKS / f"{name}.net"
    student = Student.read(GAME, path)
    student.write(tmp_path / "copy.net", RULES["standard"])
    assert (tmp_path / "copy.net").read_bytes() == path.read_bytes()

    # With no nodes and no allowance for untried moves, a move's value is that of the position.
    options = [f"EvalFile={path}", "FirstPlayReduction=0", "FirstPlayReductionByDoubt=0"]
    answer = ninefold("analyse", "--nodes=0", *(f"--option={option}" for option in options), text="e5\n")
    expected = max(move["value"] for move in json.loads(answer)["moves"])
    value, _ = student.judge(GAME.play(GAME.start(torch.tensor([0])), torch.tensor([40])))
    assert value.item() == pytest.approx(expected, abs=0.03)


def test_fitting_brings_a_student_nearer_to_its_labels_and_rounds_it(monkeypatch):
    # A step a second, however busy the machine is.
    monkeypatch.setattr("distil.time", SimpleNamespace(time=itertools.count().__next__))
    torch.manual_seed(1)
    shipped = Student.read(GAME, NETWORKS / "standard.net")
    teacher = Teacher(GAME, 32, 1)
    teacher.judge = shipped.judge
    labels, student = Labels(GAME, teacher, RULES["standard"], 4000, 32), Student(GAME, Shape(32, 32, 64, 32, 2))
    batch, tolerance = labels.draw(1024), torch.tensor(Job.tolerance)
    before = measures(student, batch, tolerance)
    fit(student, Job("small", seconds=40, rate=0.05), labels, 256)
    assert (measures(student, batch, tolerance)[:2] < before[:2]).all()
    assert torch.allclose(student.integers() * student.steps, student.weights)


def test_the_two_commands_make_a_network_that_plays_and_overwrite_nothing(tmp_path):
    teacher, small = tmp_path / "teacher.pt", ["--games", "32"]
    teach = ["teach.py", "--out", teacher, "--seconds", "0.1", "--size", "32", "1", *small]
    teach += ["--rival", NETWORKS / "standard.net"]
    job = "new:seconds=0.1,millions=0.001,rules=classic,shape=32x32x64x32x3"
    distil = ["distil.py", job, "--teacher", teacher, "--out", tmp_path, "--batch", "128", *small]
    for command in (teach, distil):
        assert script(*command).returncode == 0
        assert "exist" in script(*command).stderr
    answer = ninefold("analyse", "--nodes=10", f"--option=EvalFile={tmp_path / 'new.net'}", text="e5\n")
    assert json.loads(answer)["nodes"] == 10
