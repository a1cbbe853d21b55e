"""Fits engine networks to the teacher's opinion of positions around its own games.

Each job is NAME or NAME:KEY=VALUE,... with the keys of `Job`. Jobs in a row of one rule set share their positions.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from fitting import DEVICE, ON_GPU, Optimiser, compiled, divergence, per_weight
from game import PLY, RULES, Game
from labels import GROUPS, ILLEGAL, Batch, Labels
from shape import Shape
from student import Student
from teacher import Teacher

LOSS_SCALE = 8192
"""Keeps gradients within the range of 16-bit floats."""
STEPS_A_LOOK = 32 if ON_GPU else 1
COARSE_TENSORS = ("boards", "targets", "second", "third")


@dataclass
class Job:
    name: str
    rules: str = "standard"
    seconds: float = 60
    shape: str = "128x64x64x32x2"
    """Encoder, code, image, hidden and phases."""
    start: str = ""
    """A network to go on from, whose shape is then used."""
    rate: float = 0.012
    decay: float = 0.04
    policy_weight: float = 0.04
    tolerance: float = 0.06
    """A move that loses this much is a sixteenth as likely as the best."""
    coarseness: int = 1
    """The large tensors are rounded to multiples of this, which packs them tighter."""
    freezing: float = 0.2
    """Over this last part of the time, ever more weights are rounded and fixed, and the rest make up for it."""
    millions: float = 300
    """How many positions are labelled."""

    @classmethod
    def parse(cls, text: str) -> "Job":
        name, _, settings = text.partition(":")
        pairs = (setting.split("=") for setting in settings.split(",") if setting)
        try:
            job = cls(name, **{key: cls.__annotations__[key](value) for key, value in pairs})
            RULES[job.rules], Shape.parse(job.shape)
        except (KeyError, TypeError, ValueError) as error:
            raise argparse.ArgumentTypeError(f"cannot read {text!r}: {error!r}") from error
        return job


def measures(student: Student, batch: Batch, tolerance: Tensor) -> Tensor:
    """Means of the value's weighted loss, the policy's cross-entropy, the value's error and the doubt."""
    positions, target = batch.positions.long(), batch.values.float()
    leaders = positions[:: len(positions) // GROUPS]
    value, doubt, logits = student.outputs(
        positions, student.shape.stacks(leaders[:, PLY], student.game.kinds(leaders))
    )
    weighted = divergence(value, target) * (0.35 / doubt) ** 2 + (0.35 * doubt) ** 2
    illegal = batch.gap_codes == ILLEGAL
    policy = (-4 * (batch.gaps() / tolerance).log1p()).masked_fill(illegal, -1e4).softmax(1)
    cross_entropy = -(policy * logits.masked_fill(illegal, -1e4).log_softmax(1)).sum(1)
    error = (value.tanh() - target).abs()
    return torch.stack([weighted.mean(), cross_entropy.mean(), error.detach().mean(), doubt.detach().mean()])


def replayed(step: Callable[[], None]) -> Callable[[], None]:
    """A step is hundreds of tiny kernels, which a CUDA graph launches as one."""
    if not ON_GPU:
        return step
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    with torch.cuda.graph(graph, stream=stream):
        step()
    torch.cuda.synchronize()
    return graph.replay


def fit(student: Student, job: Job, labels: Labels, batch_size: int) -> str:
    """The rate falls to zero, and in the end all weights are rounded. Returns the last measures."""
    optimiser, measure = Optimiser(student.weights, student.sizes, student.strides, job.decay), compiled(measures)
    weights, limit = student.weights.detach(), 126 * student.steps
    grid = student.steps * per_weight(student.sizes, lambda name: job.coarseness if name in COARSE_TENSORS else 1)
    turn_to_freeze = torch.rand_like(weights)
    rate, frozen_share, tolerance = (torch.tensor(x, device=DEVICE) for x in (0.0, 0.0, job.tolerance))
    mix = torch.tensor([1, job.policy_weight, 0, 0], device=DEVICE) * LOSS_SCALE
    means = torch.zeros(4, device=DEVICE)

    def step() -> None:
        parts = measure(student, labels.draw(batch_size), tolerance)
        (gradient,) = torch.autograd.grad(parts, student.weights, mix)
        means.add_(parts.detach())
        frozen, rounded = turn_to_freeze < frozen_share, (weights / grid).round() * grid
        optimiser.step(gradient.masked_fill(frozen, 0), rate)
        weights.copy_(torch.where(frozen, rounded, weights.clamp(-limit, limit)))

    run = replayed(step)

    def look(steps: int) -> list[float]:
        means.zero_()
        for _ in range(steps):
            run()
        return list((means / steps).tolist())

    began = time.time()
    while (done := (time.time() - began) / job.seconds) < 1:
        rate.fill_(job.rate * (1 - done))
        frozen_share.fill_(1 - min(1, (1 - done) / job.freezing) ** 2)
        look(STEPS_A_LOOK)
    millions = optimiser.steps.item() * batch_size / 1e6
    rate.zero_()
    frozen_share.fill_(1)
    look(1)
    loss, policy, error, doubt = look(4 * STEPS_A_LOOK)
    return f"{millions:.0f} M samples, value {loss:.5f}, policy {policy:.4f}, error {error:.4f}, doubt {doubt:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", type=Job.parse, nargs="+")
    parser.add_argument("--teacher", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True, help="the folder in which each job makes NAME.net")
    parser.add_argument("--games", type=int, default=65536, help="how many are played at once")
    parser.add_argument("--batch", type=int, default=65536, help=f"a multiple of {GROUPS}")
    flags = parser.parse_args()
    paths = [flags.out / f"{job.name}.net" for job in flags.jobs]
    if any(path.exists() for path in paths) or len(set(paths)) < len(paths):
        parser.error("each job needs a name of its own, and no network of that name may exist")
    flags.out.mkdir(parents=True, exist_ok=True)
    torch.set_float32_matmul_precision("high")
    game = Game(DEVICE)
    teacher, began = Teacher.read(game, flags.teacher), time.time()
    labels: dict[str, Labels] = {}
    for job, path in zip(flags.jobs, paths, strict=True):
        if job.rules not in labels:
            labels.clear()
            labels[job.rules] = Labels(game, teacher, RULES[job.rules], int(job.millions * 1e6), flags.games)
            print(f"{time.time() - began:.0f} s, labelled {job.millions} M {job.rules} positions", flush=True)
        student = Student.read(game, Path(job.start)) if job.start else Student(game, Shape.parse(job.shape))
        outcome = fit(student, job, labels[job.rules], flags.batch)
        student.write(path, RULES[job.rules])
        print(f"{time.time() - began:.0f} s, {job.name}: {outcome}, {student.kilobits():.0f} kbit", flush=True)


if __name__ == "__main__":
    main()
