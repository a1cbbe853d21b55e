"""Fits engine networks to the teacher's opinion of positions beside its games, and to the engine's own labels.

Each job is NAME or NAME:KEY=VALUE,... with the keys of `Job`. Jobs in a row with the same rules and leaves share
their positions.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import torch
from torch import Tensor

from fitting import DEVICE, ON_GPU, Optimiser, compiled, divergence, per_weight
from game import PLY, RULES, Game
from labels import GROUPS, ILLEGAL, LAG_STEP, Batch, Labels
from leaves import leaves, most_leaves
from shape import Shape
from side_lines import side_lines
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
    encoder: int = 0
    """Widens the encoder of that network to this."""
    leaves: str = ""
    """A folder of self-play files with the engine's own labels."""
    leaf_share: float = 0.125
    """Their part of each batch."""
    endings: float = 1
    """How many times late positions count."""
    rate: float = 0.012
    decay: float = 0.04
    policy_weight: float = 0.04
    doubt_price: float = 1
    """More makes the doubts smaller. Labels that a student can follow less closely need more."""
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
        if job.leaves and not job.files():
            raise argparse.ArgumentTypeError(f"{job.leaves} has no .games file")
        return job

    def files(self) -> list[Path]:
        return sorted(Path(self.leaves).glob("*.games")) if self.leaves else []

    def student(self, game: Game) -> Student:
        student = Student.read(game, Path(self.start)) if self.start else Student(game, Shape.parse(self.shape))
        return student.widened(self.encoder) if self.encoder else student


def measures(student: Student, batch: Batch, doubt_price: Tensor) -> Tensor:
    """Means of the value's weighted loss, the policy's cross-entropy, the value's error and the doubt."""
    positions, target = batch.positions.long(), batch.values.float()
    leaders = positions[:: len(positions) // GROUPS]
    value, doubt, logits = student.outputs(
        positions, student.shape.stacks(leaders[:, PLY], student.game.kinds(leaders))
    )
    weighted = divergence(value, target) * (0.35 / doubt) ** 2 + doubt_price * (0.35 * doubt) ** 2
    illegal = batch.lag_codes == ILLEGAL
    policy = (-LAG_STEP * batch.lag_codes).masked_fill(illegal, -1e4).softmax(1)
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


def mixture(job: Job, taught: Labels, searched: Labels | None, batch_size: int) -> Callable[[], Batch]:
    """What draws a job's batches."""
    leaf_groups = round(GROUPS * job.leaf_share) if searched else 0
    parts = [
        (labels, labels.shares(job.endings), groups)
        for labels, groups in ((taught, GROUPS - leaf_groups), (searched, leaf_groups))
        if labels and groups
    ]

    def draw() -> Batch:
        batches = [labels.draw(shares, groups, batch_size // GROUPS) for labels, shares, groups in parts]
        return Batch(*(torch.cat(column) for column in zip(*batches, strict=True)))

    return draw


def fit(student: Student, job: Job, draw: Callable[[], Batch]) -> str:
    """The rate falls to zero, and in the end all weights are rounded. Returns the last measures."""
    optimiser, measure = Optimiser(student.weights, student.sizes, student.strides, job.decay), compiled(measures)
    weights, limit = student.weights.detach(), 126 * student.steps
    grid = student.steps * per_weight(student.sizes, lambda name: job.coarseness if name in COARSE_TENSORS else 1)
    turn_to_freeze = torch.rand_like(weights)
    rate, frozen_share, doubt_price = (torch.tensor(float(x), device=DEVICE) for x in (0, 0, job.doubt_price))
    mix = torch.tensor([1, job.policy_weight, 0, 0], device=DEVICE) * LOSS_SCALE
    means = torch.zeros(4, device=DEVICE)

    def step() -> None:
        parts = measure(student, draw(), doubt_price)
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
    millions = optimiser.steps.item() * len(draw().values) / 1e6
    rate.zero_()
    frozen_share.fill_(1)
    look(1)
    loss, policy, error, doubt = look(4 * STEPS_A_LOOK)
    return f"{millions:.0f} M samples, value {loss:.5f}, policy {policy:.4f}, error {error:.4f}, doubt {doubt:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", type=Job.parse, nargs="+")
    parser.add_argument("--teacher", type=Path, required=True)
    parser.add_argument("--guide", type=Path, required=True, help="a small network, whose policy picks the positions")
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
    teacher, guide, began = Teacher.read(game, flags.teacher), Student.read(game, flags.guide), time.time()

    def run_alike(jobs: list[Job]) -> None:
        """Jobs that share their positions. The device's memory is free again when they are done."""
        rules, files = RULES[jobs[0].rules], jobs[0].files()
        searched = Labels(game, leaves(game, files, rules), most_leaves(files)) if files else None
        taught = Labels(game, side_lines(game, teacher, guide, rules, flags.games), int(jobs[0].millions * 1e6))
        print(f"{time.time() - began:.0f} s, labelled {taught.count} {jobs[0].rules} positions", flush=True)
        for job in jobs:
            student = job.student(game)
            outcome = fit(student, job, mixture(job, taught, searched, flags.batch))
            student.write(flags.out / f"{job.name}.net", rules)
            print(f"{time.time() - began:.0f} s, {job.name}: {outcome}, {student.kilobits():.0f} kbit", flush=True)

    for _, jobs in groupby(flags.jobs, lambda job: (job.rules, job.leaves)):
        run_alike(list(jobs))


if __name__ == "__main__":
    main()
