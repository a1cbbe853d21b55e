"""The shape of the engine's network, and its file. docs/training-files.md specifies both."""

import struct
import zlib
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from fitting import Sizes

FACTS, IMAGES, KINDS = 44, 8, 4
PHASED_PLIES = 48
"""The phases share these plies evenly, and the last one takes the rest of the game."""
SIGNATURE = b"9FOLDNET"
HEADERS = {2: struct.Struct("<6B"), 3: struct.Struct("<6H")}
STEPS = {"encoder_in": 1 / 96, "encoder_out": 1 / 128, "boards": 1 / 128, "targets": 1 / 128}


def step_of(name: str) -> float:
    """What a stored 1 stands for in this tensor."""
    return STEPS.get(name, 1 / 64)


class Shape(NamedTuple):
    encoder: int
    code: int
    image: int
    hidden: int
    phases: int

    @classmethod
    def parse(cls, text: str) -> "Shape":
        return cls(*map(int, text.split("x")))

    def sizes(self) -> Sizes:
        """In the file's order."""
        first, hidden, stacks = IMAGES * self.image // 2, self.hidden, KINDS * self.phases
        return {
            "encoder_in": (1, FACTS, self.encoder),
            "encoder_out": (1, self.encoder, self.code),
            "boards": (1, 9 * self.code, self.image),
            "targets": (1, 9 * self.code, self.image),
            "second": (stacks, first, hidden),
            "second_bias": (stacks, 1, hidden),
            "third": (stacks, hidden, hidden),
            "third_bias": (stacks, 1, hidden),
            "head": (stacks, 2, first + 2 * hidden),
            "head_bias": (stacks, 1, 2),
            "policy": (2, 81, self.image // 2),
        }

    def stacks(self, plies: Tensor, kinds: Tensor) -> Tensor:
        return KINDS * (plies * self.phases // PHASED_PLIES).clamp(max=self.phases - 1) + kinds


def read_network(path: Path) -> tuple[Shape, Tensor]:
    """The shape, and the weights as bytes."""
    content = path.read_bytes()
    body, checksum = content[:-4], int.from_bytes(content[-4:], "little")
    if not body.startswith(SIGNATURE) or zlib.crc32(body) != checksum or body[8] not in HEADERS:
        raise ValueError(f"{path} is not a whole network of version 2 or 3")
    header = HEADERS[body[8]]
    _, encoder, code, image, hidden, stacks = header.unpack_from(body, 10)
    weights = torch.frombuffer(bytearray(body[10 + header.size :]), dtype=torch.int8)
    return Shape(encoder, code, image, hidden, stacks // KINDS), weights


def write_network(path: Path, rules: int, shape: Shape, weights: Tensor) -> None:
    header = HEADERS[3].pack(FACTS, *shape[:4], KINDS * shape.phases)
    body = SIGNATURE + bytes([3, rules]) + header + weights.cpu().numpy().tobytes()
    with path.open("xb") as file:
        file.write(body + zlib.crc32(body).to_bytes(4, "little"))
