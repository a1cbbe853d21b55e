"""What teacher and student share: the device, the layout of weights, the optimiser and the value loss."""

import math
from collections.abc import Callable, Mapping
from typing import cast

import torch
import torch._inductor.config
from torch import Tensor
from torch.nn.functional import softplus

ON_GPU = torch.cuda.is_available()
DEVICE = "cuda" if ON_GPU else "cpu"
WARM_UP_STEPS = 100
Sizes = Mapping[str, tuple[int, ...]]


# Every index comes from our own tables, and checking them slows the first layer.
torch._inductor.config.assert_indirect_indexing = False


def compiled(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return cast(Callable[..., Tensor], torch.compile(function, dynamic=False, disable=not ON_GPU))


def tensors(weights: Tensor, sizes: Sizes) -> dict[str, Tensor]:
    """Named views of one flat list of weights."""
    parts = weights.split([math.prod(size) for size in sizes.values()])
    return {name: part.view(size) for (name, size), part in zip(sizes.items(), parts, strict=True)}


def per_weight(sizes: Sizes, of_tensor: Callable[[str], float]) -> Tensor:
    """A number for each weight, the same throughout a tensor."""
    return torch.cat(
        [torch.full((math.prod(size),), float(of_tensor(name)), device=DEVICE) for name, size in sizes.items()]
    )


def divergence(raw: Tensor, target: Tensor) -> Tensor:
    """Kullback-Leibler, from a target in -1..1 to tanh(raw), both read as expected scores."""
    score = (1 + target) / 2
    entropy = -torch.xlogy(score, score) - torch.xlogy(1 - score, 1 - score)
    return softplus(2 * raw) - 2 * raw * score - entropy


def orthogonalised(matrices: Tensor) -> Tensor:
    """All singular values brought near 1, by Newton-Schulz steps with Muon's coefficients."""
    tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if tall else matrices
    x = (x / (x.norm(dim=(1, 2), keepdim=True) + 1e-20)).to(torch.bfloat16 if ON_GPU else torch.float32)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.mT if tall else x


class Optimiser:
    """Muon for the stacks of matrices that `strides` gives a step size, and Adam for the rest.

    Its whole state is on the device, so that a CUDA graph can replay a step.
    """

    def __init__(self, weights: Tensor, sizes: Sizes, strides: Mapping[str, float], decay: float) -> None:
        self.weights, self.sizes, self.strides, self.decay = weights.detach(), sizes, strides, decay
        self.momentum, self.variance = torch.zeros_like(weights), torch.zeros_like(weights)
        self.steps = torch.zeros((), device=DEVICE)

    def step(self, gradient: Tensor, rate: Tensor | float) -> None:
        gradient = gradient.nan_to_num(0, 0, 0)
        self.momentum.lerp_(gradient, 0.1)
        self.variance.lerp_(gradient.square(), 0.01)
        direction = 0.4 * self.momentum / (self.variance.sqrt() + 1e-12)
        directions, ahead = tensors(direction, self.sizes), tensors(gradient.lerp(self.momentum, 0.9), self.sizes)
        for name, stride in self.strides.items():
            directions[name].copy_(orthogonalised(ahead[name]) * (stride * max(self.sizes[name][1:]) ** 0.5))
        warmth = (self.steps.add_(1) / WARM_UP_STEPS).clamp(max=1)
        self.weights.addcmul_(direction.add_(self.weights, alpha=self.decay), -rate * warmth)
