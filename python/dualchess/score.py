"""Scores. A unit of mass is worth about 100."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import total_ordering
from typing import NamedTuple, overload


@total_ordering
class Score(ABC):
    """One side's score: a `Cp` or a `Mate`. The better of two is the greater."""

    @staticmethod
    def from_json(score: Mapping[str, int]) -> Score:
        """Reads `{"cp": N}` or `{"mate": MOVES}`."""
        return Cp(score["cp"]) if "cp" in score else Mate(score["mate"])

    @abstractmethod
    def to_json(self) -> dict[str, int]: ...

    @abstractmethod
    def __neg__(self) -> Score: ...

    @abstractmethod
    def _rank(self) -> tuple[int, int]:
        """1 for a win, -1 for a loss or else 0; then what orders the scores of that kind."""

    def mate(self) -> int | None:
        """The moves to a forced end, negative for a loss; `None` if none is known."""
        return self.to_json().get("mate")

    def is_mate(self) -> bool:
        return self.mate() is not None

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """As a number. A forced end is `None`, or else `mate_score` less the moves to it."""
        kind, value = self._rank()
        if kind == 0:
            return value
        return None if mate_score is None else kind * mate_score + value

    def __pos__(self) -> Score:
        return self

    def __abs__(self) -> Score:
        return max(self, -self)

    def __lt__(self, other: Score) -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented


@dataclass(frozen=True)
class Cp(Score):
    """An estimate."""

    cp: int

    def to_json(self) -> dict[str, int]:
        return {"cp": self.cp}

    def _rank(self) -> tuple[int, int]:
        return 0, self.cp

    def __neg__(self) -> Score:
        return Cp(-self.cp)

    def __str__(self) -> str:
        return f"{self.cp:+}"

    def __repr__(self) -> str:
        return f"Cp({self.cp:+})"


@dataclass(frozen=True)
class Mate(Score):
    """A forced win in so many moves, or a loss if they are negative. `Mate(0)` has lost, and `-Mate(0)` has won."""

    moves: int

    def to_json(self) -> dict[str, int]:
        return {"mate": self.moves}

    def _rank(self) -> tuple[int, int]:
        return 1 if self.moves > 0 else -1, -self.moves

    def __neg__(self) -> Score:
        return Mate(-self.moves) if self.moves else _Won(0)

    def __str__(self) -> str:
        return f"#{'+' if self._rank()[0] > 0 else '-'}{abs(self.moves)}"

    def __repr__(self) -> str:
        return f"Mate({self.moves:+})" if self.moves else "Mate(0)"


class _Won(Mate):
    def _rank(self) -> tuple[int, int]:
        return 1, 0

    def __neg__(self) -> Score:
        return Mate(0)

    def __repr__(self) -> str:
        return "-Mate(0)"


MateGiven = -Mate(0)


@dataclass(frozen=True)
class PovScore:
    """A score, and the side whose it is."""

    relative: Score
    turn: bool

    def pov(self, color: bool) -> Score:
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        return self.pov(True)

    def black(self) -> Score:
        return self.pov(False)

    def is_mate(self) -> bool:
        return self.relative.is_mate()

    def __repr__(self) -> str:
        return f"PovScore({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"


class _Thousandths(NamedTuple):
    win: int
    draw: int
    loss: int


class Chances(_Thousandths):
    """The chances of the side `turn`, in thousandths. In the engine's answers that is the side to move."""

    turn = True

    def __new__(cls, win: int, draw: int, loss: int, *, turn: bool = True) -> Chances:
        chances = super().__new__(cls, win, draw, loss)
        chances.turn = turn
        return chances

    def pov(self, color: bool) -> Chances:
        return self if color == self.turn else -self

    def white(self) -> Chances:
        return self.pov(True)

    def black(self) -> Chances:
        return self.pov(False)

    def __neg__(self) -> Chances:
        return Chances(self.loss, self.draw, self.win, turn=not self.turn)

    def expectation(self) -> float:
        """The expected result, from 0 to 1."""
        return (self.win + self.draw / 2) / self.total()

    def total(self) -> int:
        return sum(self)

    def winning_chance(self) -> float:
        return self.win / self.total()

    def drawing_chance(self) -> float:
        return self.draw / self.total()

    def losing_chance(self) -> float:
        return self.loss / self.total()

    @property
    def relative(self) -> Chances:
        return self

    @property
    def wins(self) -> int:
        return self.win

    @property
    def draws(self) -> int:
        return self.draw

    @property
    def losses(self) -> int:
        return self.loss
