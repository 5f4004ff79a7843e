"""A measured figure, and several runs of it as one line of the table."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

HEADER = "| | dualchess | Stockfish | Ratio | Target | Met |\n|---|---|---|---|---|---|"


class Unit(Enum):
    SPEED = "M"
    FACTOR = "times"
    MILLISECONDS = "ms"
    MIB = "MiB"

    def number(self, value: float) -> str:
        scaled = value / 1e6 if self is Unit.SPEED else value
        return f"{scaled:.0f}" if abs(scaled) >= 100 else f"{scaled:.1f}" if abs(scaled) >= 10 else f"{scaled:.2f}"


@dataclass(frozen=True)
class Target:
    """At least `ratio` times Stockfish's figure, or else `under` a bound."""

    ratio: float | None = None
    under: float | None = None


@dataclass(frozen=True)
class Figure:
    name: str
    unit: Unit
    target: Target
    ours: float
    theirs: float | None = None


class Summary:
    """The runs of one figure. Ratios are taken within a run, so that a drift in the machine's speed cancels."""

    def __init__(self, runs: Sequence[Figure]) -> None:
        self.name, self.unit, self.target = runs[0].name, runs[0].unit, runs[0].target
        self.ours = [run.ours for run in runs]
        self.theirs = [run.theirs for run in runs if run.theirs is not None]
        self.ratios = [run.ours / run.theirs for run in runs if run.theirs and self.target.ratio is not None]

    def met(self) -> bool:
        if self.target.ratio is not None:
            return statistics.median(self.ratios) >= self.target.ratio
        return self.target.under is not None and statistics.median(self.ours) < self.target.under

    def as_markdown(self) -> str:
        unit = f" {self.unit.value}"
        cells = [
            self.name,
            _median_and_range(self.ours, self.unit.number, unit),
            _median_and_range(self.theirs, self.unit.number, unit),
            _median_and_range(self.ratios, Unit.FACTOR.number, ""),
            f"under {self.target.under}{unit}" if self.target.ratio is None else f"ratio {self.target.ratio}",
            "yes" if self.met() else "no",
        ]
        return f"| {' | '.join(cells)} |"

    def as_json(self) -> dict[str, Any]:
        runs = {"dualchess": self.ours, "stockfish": self.theirs, "ratio": self.ratios}
        medians = {key: statistics.median(values) if values else None for key, values in runs.items()}
        return {"name": self.name, **medians, "target": vars(self.target), "met": self.met(), "runs": runs}


def _median_and_range(values: Sequence[float], number: Callable[[float], str], unit: str) -> str:
    if not values:
        return ""
    spread = f" ({number(min(values))} to {number(max(values))})" if len(values) > 1 else ""
    return f"{number(statistics.median(values))}{unit}{spread}"
