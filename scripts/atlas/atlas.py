"""Writes the atlas that ends docs/book.md, and its pictures, from books/standard.book.

Usage: python3 scripts/atlas/atlas.py [NINEFOLD]
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from pictures import diagram, heat_map

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "book.md"
HEADING = "## An atlas of openings\n"
PICTURES = ROOT / "docs" / "openings"
LONGEST_LINE = 12
DIAGRAMS_PER_REPLY = 2

Json = dict[str, Any]

INTRODUCTION = """\
**These values are estimates, not proofs.** The game is unsolved. They come from the shipped book, under
`standard` rules: {positions:,} positions, searched with `networks/large.net` for {billions:.1f} billion nodes in all. A
difference of less than 0.03 is within the searches' error.

Every value here is X's expected result, from -1 for a loss to 1 for a win. *Positions* counts those that were
searched after the move. `ninefold book show MOVES` goes further down any line.
`scripts/atlas/atlas.py` writes this section.

### The first move

The 81 first moves are mirror images of 15. The picture gives their values in hundredths.

![The value of each first move](openings/first-moves.svg)

| Move | Mirror images | Value | Best reply | Positions |
|---|---|---|---|---|"""

REPLY = """
### e5 {move}

O's {rank} reply to e5, worth {value:+.2f}. Its mirror images are {mirrors}.

| X plays | Value | Main line | Positions |
|---|---|---|---|"""


def show(ninefold: str, moves: list[str]) -> Json:
    command = [ninefold, "book", "show", "--json", "--book", str(ROOT / "books" / "standard.book"), *moves]
    shown: Json = json.loads(subprocess.check_output(command))
    return shown


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


def first_moves(shown: Json) -> list[str]:
    values = {square: it["value"] for it in shown["moves"] for square in [it["move"], *it["mirrors"]]}
    write(PICTURES / "first-moves.svg", heat_map(values))
    lines = [INTRODUCTION.format(positions=shown["book"]["positions"], billions=shown["book"]["nodes"] / 1e9)]
    for it in shown["moves"]:
        mirrors, reply = " ".join(sorted(it["mirrors"])), "".join(it["line"][1:2])
        lines.append(row(it["move"], mirrors, f"{it['value']:+.2f}", reply, f"{it['positions']:,}"))
    return lines


def after_reply(ninefold: str, reply: Json, rank: str) -> list[str]:
    start, mirrors = ["e5", reply["move"]], ", ".join(sorted(reply["mirrors"]))
    lines, pictures = [REPLY.format(move=reply["move"], rank=rank, value=-reply["value"], mirrors=mirrors)], []
    for number, it in enumerate(show(ninefold, start)["moves"], 1):
        line = (start + it["line"])[:LONGEST_LINE]
        value = "not searched" if it["value"] is None else f"{it['value']:+.2f}"
        lines.append(row(it["move"], value, " ".join(line), f"{it['positions']:,}"))
        if number <= DIAGRAMS_PER_REPLY:
            name = f"e5-{reply['move']}-{number}.svg"
            write(PICTURES / name, diagram(line))
            pictures.append(f"![{' '.join(line)}](openings/{name})")
    return [*lines, "", f"The first {len(pictures)} lines, with X in blue:", "", *pictures]


def main(ninefold: str = "ninefold") -> None:
    PICTURES.mkdir(exist_ok=True)
    lines = first_moves(show(ninefold, []))
    for reply, rank in zip(show(ninefold, ["e5"])["moves"], ["best", "other"], strict=True):
        lines += after_reply(ninefold, reply, rank)
    manual = PAGE.read_text(encoding="utf-8").partition(HEADING)[0]
    write(PAGE, "\n".join([manual + HEADING, *lines, ""]))


if __name__ == "__main__":
    main(*sys.argv[1:])
