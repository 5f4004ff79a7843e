"""Draws the diagrams of the rules and openings pages: `python -m dualchess_tools.diagrams docs/images`.

The engine supplies every route and resulting position, so the pictures cannot disagree with it.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .program import add_engine_argument, exit_after, find_engine
from .session import Session

# A position, then a move to show, or a cell whose tower's R moves to show, or nothing.
DIAGRAMS = {
    "start": ("startpos", ""),
    "reach": ("7a/8/8/8/2bC1A2/8/8/8 w", "d4"),
    "merge": ("7a/8/8/3c4/3A4/3D4/8/8 w", "Bd3+d5"),
    "eat": ("8/2dd4/8/8/8/8/8/1BF5 w", "Gb1xc1xc7+d7"),
    "sow": ("7a/8/8/8/3cb3/2D5/8/8 w", "Tc3-d3xd4+e4"),
    "burst": ("7a/8/8/8/2b5/2DA4/8/8 w", "Sc3+d3xc4"),
    "birth": ("7a/8/8/8/8/3FD3/8/8 w", "Nd4=3"),
}

RACE = """Ra3-a2 Rh8-h7 Bb2+a2 Bh6+h7 Ba2+a1 Bh7+g7 Ba1+c1 Bg7+f6 Bc1+d2 Bf6+e7 Bd2+c3 Be7+f8 Rc3-f1 Rd8-d7
    Sf1+e1+g1+f2 Bd7+d6 Re1-g2 Rf8-b7 Bg1+h2 Sb7+b6+c7 Bf2+g2 Rc7-c6 Nf2=3 Nb5=2 Ng1=3 Nc5=2 Nh1=3 Nc7=2 Nh3=3 Bd6+c7
    Sg2+f2+g3 Nb7=2 Sg3-f3+h3 Nc8=2"""

# Panels side by side, each with the moves that lead to it, the moves to draw, and a caption.
OPENINGS = {
    "first-moves": [
        ("", "Ra1-b1 Rb2-b1 Rc1-b1 Ra1-a2 Rb2-a2 Ra3-a2 Rc1-c2 Rb2-b3 Ra3-b3", "the best"),
        ("", "Rd2-e2 Rf2-e2", "the most level"),
        ("", "Ra3-a4 Rc3-c4 Re3-e4 Rg3-g4", "the four that lose"),
    ],
    "fourth-rank": [
        ("Rc3-c4", "Rb6-c6", "after 1. Rc3-c4"),
        ("Rc3-c4 Rb6-c6 Rc1-c2 Bc6+c7 Bb2+c2 Bc7+a7 Bc2+c4 Ba7+b8", "", "after move 4"),
    ],
    "race": [
        (" ".join(RACE.split()[:14]), "Sf1+e1+g1+f2", "8. Sf1+e1+g1+f2"),
        (" ".join(RACE.split()[:22]), "Nf2=3", "12. Nf2=3"),
        (RACE, "Gf3xf2xc6xb6+e3", "18. Gf3xf2xc6xb6+e3"),
    ],
}

CELL, MARGIN, RADIUS = 36, 22, 14
PANEL = 8 * CELL + 2 * MARGIN
PAPER, LIGHT, DARK, INK, ACCENT = "#faf7f0", "#eadfc8", "#b9a583", "#26231f", "#c2381f"


def render(engine: Session, position: str, shown: str) -> str:
    engine.tell(f"position fen {position}")
    fen = engine.query("fen")
    if not shown:
        return _picture(fen, [_panel(fen, [], "")])
    if shown[0].islower():
        ends = [move[-2:] for move in engine.query(f"moves {shown}").split() if move[0] == "R"]
        dots = [_circle(cell, 5, f'fill="{ACCENT}"') for cell in ends]
        return _picture(fen, [_panel(fen, dots, f"where the tower on {shown} can move")])
    move = json.loads(engine.query(f"describe {shown}"))
    return _picture(
        f"{shown} in {fen}", [_panel(fen, list(_route(move)), shown), _panel(move["fen"], [], "afterwards")]
    )


def render_opening(engine: Session, panels: list[tuple[str, str, str]]) -> str:
    def draw(line: str, shown: str, caption: str) -> str:
        engine.tell(" ".join(["position startpos moves", *line.split()]))
        moves = [json.loads(engine.query(f"describe {move}")) for move in shown.split()]
        return _panel(engine.query("fen"), [mark for move in moves for mark in _route(move)], caption)

    return _picture("; ".join(caption for *_, caption in panels), [draw(*panel) for panel in panels])


def _picture(title: str, panels: list[str]) -> str:
    width = PANEL * len(panels)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{PANEL}" viewBox="0 0 {width} {PANEL}"'
            ' font-family="sans-serif" text-anchor="middle">',
            f"<title>{title}</title>",
            f'<rect width="{width}" height="{PANEL}" rx="6" fill="{PAPER}"/>',
            *(f'<g transform="translate({index * PANEL})">\n{panel}\n</g>' for index, panel in enumerate(panels)),
            "</svg>\n",
        ]
    )


def _panel(fen: str, marks: list[str], caption: str) -> str:
    return "\n".join([_text(PANEL // 2, MARGIN // 2, caption, 13, INK), *_grid(), *marks, *_towers(fen)])


def _grid() -> Iterator[str]:
    yield f'<rect x="{MARGIN}" y="{MARGIN}" width="{8 * CELL}" height="{8 * CELL}" fill="{LIGHT}"/>'
    dark = [(column, row) for row in range(8) for column in range(8) if (column + row) % 2]
    squares = "".join(f"M{MARGIN + x * CELL} {MARGIN + y * CELL}h{CELL}v{CELL}h-{CELL}z" for x, y in dark)
    yield f'<path d="{squares}" fill="{DARK}"/>'
    for file, rank in zip("abcdefgh", "12345678", strict=True):
        x, y = _centre(file + rank)
        yield _text(x, PANEL - MARGIN // 2, file, 11, INK) + _text(MARGIN // 2, y, rank, 11, INK)


def _towers(fen: str) -> Iterator[str]:
    for rank, row in zip("87654321", fen.split()[0].split("/"), strict=True):
        letters = "".join("." * int(letter) if letter.isdigit() else letter for letter in row)
        for file, letter in zip("abcdefgh", letters, strict=True):
            if letter != ".":
                fill, ink = ("#fff", INK) if letter.isupper() else (INK, "#fff")
                mass = ord(letter.lower()) - ord("a") + 1
                yield _circle(file + rank, RADIUS - 1, f'fill="{fill}" stroke="{INK}"')
                yield _text(*_centre(file + rank), str(mass), 15, ink)


def _route(move: dict[str, Any]) -> Iterator[str]:
    """A line along the route, and a ring where something lands or is eaten."""
    stroke = f'fill="none" stroke="{ACCENT}" stroke-width="3"'
    last = move["origin"]
    for step in move["route"]:
        (x1, y1), (x2, y2) = _centre(last), _centre(step["cell"])
        if step["cell"] != last:
            yield f'<path d="M{x1} {y1}L{x2} {y2}" {stroke}/>'
        if step["action"] in ("eat", "destroy", "merge", "stand", "birth"):
            yield _circle(step["cell"], RADIUS + 1, stroke)
        if move["letter"] != "S":
            last = step["cell"]


def _centre(cell: str) -> tuple[int, int]:
    column, row = ord(cell[0]) - ord("a"), 8 - int(cell[1])
    return MARGIN + column * CELL + CELL // 2, MARGIN + row * CELL + CELL // 2


def _circle(cell: str, radius: int, style: str) -> str:
    x, y = _centre(cell)
    return f'<circle cx="{x}" cy="{y}" r="{radius}" {style}/>'


def _text(x: int, y: int, text: str, size: int, colour: str) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="{colour}">{text}</text>'


def draw_all(folder: Path, binary: str | None = None) -> None:
    with Session(find_engine(binary)) as engine:
        for name, (position, shown) in DIAGRAMS.items():
            (folder / f"rules-{name}.svg").write_text(render(engine, position, shown), newline="\n")
        for name, panels in OPENINGS.items():
            (folder / f"openings-{name}.svg").write_text(render_opening(engine, panels), newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the SVG files go")
    add_engine_argument(parser)
    arguments = parser.parse_args()
    exit_after(lambda: draw_all(arguments.folder, arguments.binary))
