"""A position as text, and as a picture."""

import numpy as np

from ninefold._arrays import SQUARES, encode
from ninefold._native import Position

_COLOURS = {"x": "#1f66c1", "o": "#c8481a"}
_CELL, _GAP, _MARGIN = 30, 5, 20


def _marks(position: Position) -> tuple[list[str], list[str]]:
    """For each of `SQUARES`, its stone and the owner of its board: "x", "o" or ""."""
    planes = encode([position]).reshape(-1, len(SQUARES)).astype(bool)
    sides = [position.turn, "o" if position.turn == "x" else "x"]
    stones, owners = (
        np.select(list(pair), sides, "").tolist() for pair in (planes[:2], planes[2:4])
    )
    return stones, owners


def text(position: Position) -> str:
    stones, _ = _marks(position)

    def line(label: str, cells: list[str]) -> str:
        return f"{label} " + "  ".join(" ".join(cells[at : at + 3]) for at in (0, 3, 6))

    cells = [stone or "." for stone in stones]
    rows = [line(str(9 - row), cells[9 * row : 9 * row + 9]) for row in range(9)]
    bands = ("\n".join(rows[at : at + 3]) for at in (0, 3, 6))
    return "\n\n".join(bands) + "\n" + line(" ", list("abcdefghi"))


def svg(position: Position) -> str:
    """Lights the legal moves and the last one, and marks the won boards."""
    stones, owners = _marks(position)
    fills = {position.fen().split()[3]: "#ffe99a"} | dict.fromkeys(position.legal_moves(), "#fff")
    size = _centre(8) + _CELL // 2 + _MARGIN
    shapes = [f'<rect width="{size}" height="{size}" rx="8" fill="#c2bdb3"/>']
    centres = [(_centre(index % 9), _centre(index // 9)) for index in range(len(SQUARES))]
    for square, stone, (x, y) in zip(SQUARES, stones, centres, strict=True):
        half = _CELL // 2 - 1
        shapes.append(
            f'<rect x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}" rx="3" '
            f'fill="{fills.get(square, "#dedad2")}"><title>{square}</title></rect>'
        )
        shapes.append(_mark(stone, x, y, radius=8, opacity=1))
    for middle in (9 * row + column for row in (1, 4, 7) for column in (1, 4, 7)):
        shapes.append(_mark(owners[middle], *centres[middle], radius=33, opacity=0.45))
    for place, (file, rank) in enumerate(zip("abcdefghi", "987654321", strict=True)):
        shapes.append(f'<text x="{_centre(place)}" y="{size - 6}">{file}</text>')
        shapes.append(f'<text x="{_MARGIN // 2}" y="{_centre(place) + 4}">{rank}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" width="{size}" '
        f'height="{size}" role="img" aria-label="{position.fen()}" font-family="sans-serif" '
        f'font-size="12" text-anchor="middle">{"".join(shapes)}</svg>'
    )


def _centre(place: int) -> int:
    """Of a row or a column."""
    return _MARGIN + _CELL * place + _GAP * (place // 3) + _CELL // 2


def _mark(player: str, x: int, y: int, radius: int, opacity: float) -> str:
    if not player:
        return ""
    style = (
        f'fill="none" stroke="{_COLOURS[player]}" stroke-width="{radius * 0.4:.1f}" '
        f'stroke-linecap="round" opacity="{opacity}"'
    )
    if player == "o":
        return f'<circle cx="{x}" cy="{y}" r="{radius}" {style}/>'
    across = 2 * radius
    strokes = f"M{x - radius} {y - radius}l{across} {across}m0 {-across}l{-across} {across}"
    return f'<path d="{strokes}" {style}/>'
