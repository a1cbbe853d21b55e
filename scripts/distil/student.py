"""The engine's own network, in floating point. docs/network.md describes it."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

from fitting import DEVICE, ON_GPU, per_weight, tensors
from game import PLY, TARGET, Game
from shape import FACTS, IMAGES, KINDS, Shape, read_network, step_of, write_network

FLOAT = torch.float16 if ON_GPU else torch.float32
SLOTS = 18
"""The nine boards, and the same again as the board to play in."""
ACTIVATION_STEP = 1 / 127
SPREADS = {
    "encoder_in": 0.3,
    "encoder_out": 0.15,
    "boards": 0.05,
    "second": 0.15,
    "third": 0.15,
    "head": 0.02,
    "policy": 0.02,
}
STRIDES = {"encoder_in": 0.2, "encoder_out": 0.2, "boards": 0.08, "targets": 0.08, "second": 0.2, "third": 0.2}
USUAL_SIZES = Shape(96, 32, 64, 64, 1).sizes()
"""The spreads and strides suit these sizes, and shrink for matrices with more inputs."""


class SumOfRows(torch.autograd.Function):
    """Sums a table's rows over the last axis of `rows`: read in 16 bits, with a gradient in 32."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Tensor) -> Tensor:
        context.save_for_backward(rows)
        context.size, narrow = table.shape, table.to(FLOAT)
        first, *rest = (narrow[row].float() for row in rows.unbind(-1))
        return sum(rest, first)

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[Tensor, None]:
        (rows,), (slope,) = context.saved_tensors, slopes
        terms = slope.unsqueeze(-2).expand(*rows.shape, -1)
        return slope.new_zeros(context.size).index_put((rows,), terms, accumulate=True), None


def activated(sums: Tensor) -> Tensor:
    """Clipped and rounded as in the engine, with the gradient of the unrounded."""
    x = sums.clamp(0, 1)
    return (x + ((x / ACTIVATION_STEP).round() * ACTIVATION_STEP - x).detach()).to(FLOAT)


def first_layer(game: Game, weights: dict[str, Tensor], positions: Tensor) -> Tensor:
    codes = (game.facts[:, :FACTS] @ weights["encoder_in"][0]).relu() @ weights["encoder_out"][0]
    boards, targets = (weights[name].view(9, codes.shape[1], -1) for name in ("boards", "targets"))
    table = codes @ torch.cat([boards, boards + targets]).transpose(0, 1).flatten(1)
    symmetries = torch.arange(IMAGES, device=DEVICE)[:, None]
    is_target = positions[:, TARGET, None] == torch.arange(9, device=DEVICE)
    rows = SLOTS * game.images[symmetries, positions[:, None, :9]] + game.spots + 9 * is_target[:, None]
    sums = SumOfRows.apply(table.view(-1, boards.shape[2]), rows.int())
    left, right = (sums + 0.25).clamp(0, 1).chunk(2, 2)
    return activated(left * right).flatten(1)


def later_layers(
    game: Game, weights: dict[str, Tensor], first: Tensor, stacks: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The value before its tanh, the doubt and 81 logits, for groups of positions that each use one stack."""
    hidden = weights["third"].shape[1]
    head = weights["head"][stacks].mT.split([first.shape[2], hidden, hidden], 1)
    policy = weights["policy"][:, game.squares].mT.flatten(1, 2)[(stacks % KINDS == KINDS - 1).long()]

    def times(inputs: Tensor, *matrices: Tensor) -> tuple[Tensor, ...]:
        """All that reads one layer, in one product whose width suits the matrix units."""
        widths = [matrix.shape[2] for matrix in matrices]
        spare = -sum(widths) % 8
        joined = pad(torch.cat(matrices, 2), (0, spare)).to(FLOAT)
        return tuple((inputs @ joined).float().split([*widths, spare], 2)[:-1])

    sums, from_first, logits = times(first, weights["second"][stacks], head[0], policy)
    sums, from_second = times(activated(sums + weights["second_bias"][stacks]), weights["third"][stacks], head[1])
    (from_third,) = times(activated(sums + weights["third_bias"][stacks]), head[2])
    value, doubt = (0.25 * (from_first + from_second + from_third + weights["head_bias"][stacks])).unbind(2)
    return value, 0.54 + 0.46 * doubt.tanh(), logits


class Student:
    def __init__(self, game: Game, shape: Shape) -> None:
        """With random weights."""
        self.game, self.shape, self.sizes = game, shape, shape.sizes()
        widening = {name: size[1] / USUAL_SIZES[name][1] for name, size in self.sizes.items()}
        self.strides = {name: stride * widening[name] ** -0.25 for name, stride in STRIDES.items()}
        self.steps = per_weight(self.sizes, step_of)
        spread = per_weight(self.sizes, lambda name: SPREADS.get(name, 0) * widening[name] ** -0.5)
        self.weights = ((2 * torch.rand_like(spread) - 1) * spread).requires_grad_()

    @classmethod
    def read(cls, game: Game, path: Path) -> "Student":
        shape, weights = read_network(path)
        student = cls(game, shape)
        student.weights.detach().copy_(weights.to(DEVICE) * student.steps)
        return student

    def widened(self, encoder: int) -> "Student":
        """The same function, with more units in the encoder for it to grow into."""
        wider = Student(self.game, self.shape._replace(encoder=encoder))
        old, new = (tensors(student.weights.detach(), student.sizes) for student in (self, wider))
        new["encoder_out"].zero_()
        for name, tensor in old.items():
            new[name][:, : tensor.shape[1], : tensor.shape[2]] = tensor
        return wider

    def integers(self) -> Tensor:
        return (self.weights.detach() / self.steps).round().clamp(-127, 127).to(torch.int8)

    def write(self, path: Path, rules: int) -> None:
        write_network(path, rules, self.shape, self.integers())

    def kilobits(self) -> float:
        """By each tensor's entropy, which is about what the CodinGame file pays."""
        counts = [part.unique(return_counts=True)[1] for part in tensors(self.integers(), self.sizes).values()]
        return sum(float(-(count * (count / count.sum()).log2()).sum()) for count in counts) / 1000

    def outputs(self, positions: Tensor, stacks: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Of positions that come in groups of one size, a group for each of `stacks`."""
        weights = tensors(self.weights, self.sizes)
        first = first_layer(self.game, weights, positions).unflatten(0, (len(stacks), -1))
        value, doubt, logits = later_layers(self.game, weights, first, stacks)
        return value.flatten(), doubt.flatten(), logits.flatten(0, 1)

    @torch.no_grad()
    def judge(self, positions: Tensor) -> tuple[Tensor, Tensor]:
        """The values and logits of any positions. Every stack judges all of them, and one is heard."""
        weights, every = tensors(self.weights, self.sizes), torch.arange(KINDS * self.shape.phases, device=DEVICE)
        first = first_layer(self.game, weights, positions).expand(len(every), -1, -1)
        value, _, logits = later_layers(self.game, weights, first, every)
        own = (
            self.shape.stacks(positions[:, PLY], self.game.kinds(positions)),
            torch.arange(len(positions), device=DEVICE),
        )
        return value[own].tanh(), logits[own]
