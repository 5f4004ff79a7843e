"""A node's comments, and the commands in them, such as `[%clk 0:10:00]`."""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from .._native import PgnError
from ..score import Cp, Mate, PovScore

_TIME = r"(\d+):(\d+):(\d+(?:\.\d*)?)"
_EVAL = r"(?:#([+-]?\d+)|([+-]?(?:\d+\.?\d*|\.\d+)))(?:,(\d+))?"
_ARROW = r"([GRYB])([a-h][1-8])([a-h][1-8])?"
_COLORS = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}


class Arrow(NamedTuple):
    """A mark from one cell to another, or a ring if they are the same, in green, red, yellow or blue."""

    tail: str
    head: str
    color: str = "green"


class Commented(ABC):
    """The comments of a node. Setting a command to `None` removes it."""

    comments: list[str]

    @abstractmethod
    def turn(self) -> bool: ...

    @property
    def comment(self) -> str:
        """All the comments as one."""
        return " ".join(self.comments)

    @comment.setter
    def comment(self, text: str) -> None:
        self.comments = [text] if text else []

    def _command(self, name: str, pattern: str) -> re.Match[str] | None:
        return re.search(rf"\[%{name}\s+{pattern}\s*\]", self.comment)

    def _set_command(self, name: str, value: str | None) -> None:
        rest = (re.sub(rf"\s?\[%{name}\s[^\[\]]*\]", "", comment).strip() for comment in self.comments)
        self.comments = [comment for comment in rest if comment]
        if value:
            self.comments[-1:] = [" ".join([*self.comments[-1:], f"[%{name} {value}]"])]

    def _seconds(self, name: str) -> float | None:
        found = self._command(name, _TIME)
        return None if found is None else int(found[1]) * 3600 + int(found[2]) * 60 + float(found[3])

    def clock(self) -> float | None:
        """The seconds that the mover had left, from `[%clk]`."""
        return self._seconds("clk")

    def set_clock(self, seconds: float | None) -> None:
        self._set_command("clk", _time_text(seconds))

    def emt(self) -> float | None:
        """The seconds that the move took, from `[%emt]`."""
        return self._seconds("emt")

    def set_emt(self, seconds: float | None) -> None:
        self._set_command("emt", _time_text(seconds))

    def eval(self) -> PovScore | None:
        """The score of this position, from `[%eval]`."""
        if (found := self._command("eval", _EVAL)) is None:
            return None
        if found[1] is not None and int(found[1]) == 0:
            return PovScore(Mate(0), self.turn())
        whites = PovScore(Cp(round(float(found[2]) * 100)) if found[1] is None else Mate(int(found[1])), True)
        return PovScore(whites.pov(self.turn()), self.turn())

    def eval_depth(self) -> int | None:
        found = self._command("eval", _EVAL)
        return None if found is None or found[3] is None else int(found[3])

    def set_eval(self, score: PovScore | None, depth: int | None = None) -> None:
        """A game that is over gets no score, as in a review."""
        text = None
        if score is not None and (moves := score.white().mate()) != 0:
            text = f"#{moves}" if moves else f"{score.white().score(mate_score=0) / 100:.2f}"
            text += "" if depth is None else f",{depth}"
        self._set_command("eval", text)

    def arrows(self) -> list[Arrow]:
        """The rings of `[%csl]` and the arrows of `[%cal]`."""
        lists = " ".join(re.findall(r"\[%c[sa]l\s([^\[\]]*)\]", self.comment))
        return [Arrow(tail, head or tail, _COLORS[letter]) for letter, tail, head in re.findall(_ARROW, lists)]

    def set_arrows(self, arrows: Iterable[Arrow | tuple[str, str]]) -> None:
        texts = [_arrow_text(Arrow(*arrow)) for arrow in arrows]
        self._set_command("csl", ",".join(text[:3] for text in texts if text[1:3] == text[3:]))
        self._set_command("cal", ",".join(text for text in texts if text[1:3] != text[3:]))


def _time_text(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    if not math.isfinite(seconds):
        raise PgnError(f"a time cannot be {seconds}")
    minutes, milliseconds = divmod(round(max(seconds, 0) * 1000), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")


def _arrow_text(arrow: Arrow) -> str:
    text = f"{arrow.color[:1].upper()}{arrow.tail}{arrow.head}"
    if arrow.color not in _COLORS.values() or not re.fullmatch(r".([a-h][1-8]){2}", text):
        raise PgnError(f"{arrow} needs two cells, and one of the colours {', '.join(_COLORS.values())}")
    return text
