"""Boards as SVG."""

CELL = 36
MARGIN = 20
SIDE = 9 * CELL
X_COLOUR, O_COLOUR = "#1f66c1", "#c8481a"
TEXT_STYLE = 'font-family="sans-serif" font-size="13" text-anchor="middle"'
# A value this far from level gets the full colour.
STRONGEST = 0.7


def heat_map(values: dict[str, float]) -> str:
    """Each square with its value for X in hundredths, tinted for the side that it favours."""
    parts = []
    for square, value in sorted(values.items()):
        x, y = centre(square)
        colour, opacity = X_COLOUR if value > 0 else O_COLOUR, min(abs(value) / STRONGEST, 1)
        box = f'x="{x - CELL // 2}" y="{y - CELL // 2}" width="{CELL}" height="{CELL}"'
        parts += [f'<rect {box} fill="{colour}" opacity="{opacity:.2f}"/>', text(x, y, f"{100 * value:+.0f}", "#000")]
    return board(parts)


def diagram(moves: list[str]) -> str:
    """The stones of a line, numbered in order."""
    parts = []
    for ply, square in enumerate(moves):
        x, y = centre(square)
        colour = O_COLOUR if ply % 2 else X_COLOUR
        parts += [f'<circle cx="{x}" cy="{y}" r="14" fill="{colour}"/>', text(x, y, str(ply + 1), "#fff")]
    return board(parts)


def centre(square: str) -> tuple[int, int]:
    column, row = ord(square[0]) - ord("a"), 9 - int(square[1])
    return column * CELL + CELL // 2, row * CELL + CELL // 2


def text(x: int, y: int, content: str, colour: str) -> str:
    return f'<text x="{x}" y="{y + 5}" fill="{colour}">{content}</text>'


def board(parts: list[str]) -> str:
    def grid(step: int, style: str) -> str:
        path = "".join(f"M{at} 0V{SIDE}M0 {at}H{SIDE}" for at in range(0, SIDE + 1, step))
        return f'<path d="{path}" {style}/>'

    labels = []
    for letter, digit in zip("abcdefghi", "123456789", strict=True):
        x, y = centre(letter + digit)
        labels += [text(x, SIDE + MARGIN // 2, letter, "#666"), text(-MARGIN // 2, y, digit, "#666")]
    size = SIDE + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}">',
            f'<rect width="{size}" height="{size}" fill="#fff"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" {TEXT_STYLE}>',
            *parts,
            grid(CELL, 'stroke="#bbb"'),
            grid(3 * CELL, 'stroke="#333" stroke-width="2" stroke-linecap="square"'),
            *labels,
            "</g></svg>\n",
        ]
    )
