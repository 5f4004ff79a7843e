"""What the engine says of a position.

The dicts are the protocol's JSON: a move is its wire spelling, a side is `"white"` or `"black"`, and a score is
`{"cp": N}` or `{"mate": MOVES}`. Later versions may add keys.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._native import Move, Outcome, Variant
from .score import Chances, PovScore


class InfoDict(TypedDict):
    """One line of a search. It has no moves where there is no legal one."""

    score: PovScore
    wdl: Chances
    pv: list[Move]
    lowerbound: bool
    multipv: int
    depth: int
    seldepth: int
    nodes: int
    nps: int
    time: float
    hashfull: int


class Reason(TypedDict):
    kind: str
    favours: bool
    cells: list[str]
    sentence: str
    line: list[str]


class Rating(TypedDict):
    move: str
    operation: str
    rating: int
    probability: float
    terms: dict[str, int]


class Threat(TypedDict):
    cell: str
    mass: int
    side: str
    by: list[str]
    balance: int
    rating: int
    loss: int


class Danger(TypedDict):
    move: str
    drop: int
    chances: dict[str, int]
    answers: list[str]
    line: list[str]
    sentence: str


class GlobalPlan(TypedDict):
    kind: str
    goal: str | None
    stage: str
    towers: list[str]
    moves_left: int
    steps: list[str]
    line: list[str]
    score: dict[str, int] | None
    refutation: list[str]
    sentence: str


class LocalPlan(TypedDict):
    kind: str
    reason: str
    steps: list[str]
    score: dict[str, int]


Plan = TypedDict(
    "Plan",
    {"global": GlobalPlan, "local": LocalPlan | None, "theme": str | None, "mode": str, "plans": list[GlobalPlan]},
)


class BookMove(TypedDict):
    move: str
    score: dict[str, int]
    depth: int
    line: list[str]


class SearchedMove(BookMove):
    chances: dict[str, int]


class Explanation(SearchedMove):
    reasons: list[Reason]
    best: SearchedMove | None


class ComparedReason(Reason):
    move: str


class Comparison(TypedDict):
    moves: list[SearchedMove]
    better: str | None
    reasons: list[ComparedReason]


class Ending(TypedDict):
    result: str
    plies: int | None


class Extremum(TypedDict):
    cell: str
    value: int


class Extrema(TypedDict):
    peaks: list[Extremum]
    troughs: list[Extremum]


class Worth(NamedTuple):
    """The evaluation that plays, by rank and file."""

    towers: NDArray[np.int32]
    """How far its owner's score would fall without each tower; 0 on an empty cell."""
    white: NDArray[np.int32]
    """What White would gain by a unit on each empty cell."""
    black: NDArray[np.int32]

    @staticmethod
    def from_json(worth: dict[str, Any], variant: Variant) -> Worth:
        towers = {tower["cell"]: tower["worth"] for tower in worth["towers"]}
        lists = [towers.get(cell, 0) for cell in variant.cells], worth["white"], worth["black"]
        return Worth(*(plane(values, variant) for values in lists))


def plane(values: list[int], variant: Variant) -> NDArray[np.int32]:
    return np.array(values, np.int32).reshape(variant.ranks, variant.files)


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """All that the engine has to say about a position. In a notebook it draws the board, its best moves and worth."""

    move: Move | None
    """The best move; `None` if there is no legal one."""
    score: PovScore
    """The best line's score, or the result of a finished game."""
    outcome: Outcome | None
    chances: Chances
    lines: list[InfoDict]
    """The best first."""
    reasons: list[Reason]
    """For and against the best move, the weightiest first."""
    ratings: list[Rating]
    """The best-rated move of each operation."""
    threats: list[Threat]
    dangers: list[Danger]
    plan: Plan | None
    book: list[BookMove]
    tablebase: Ending | None
    """What the solved endings know."""
    field: NDArray[np.int32]
    extrema: Extrema
    """Where White's force is locally greatest, and Black's."""
    worth: Worth
    json: dict[str, Any]
    """All of it as `dualchess analyse --json` prints it."""
    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Analysis {self.move} {self.score.relative}, depth {self.json['depth']}>"
