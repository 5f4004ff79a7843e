"""What goes into a search and what comes out of it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._native import Board, Move
from .advice import InfoDict
from .score import Chances, Cp, Mate, PovScore, Score

if TYPE_CHECKING:
    from typing_extensions import Self


@dataclass(unsafe_hash=True)
class Limit:
    """When a search ends: at the first of these that it reaches. Times are in seconds."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    """Look for a forced win of at most so many moves."""
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None
    """The moves until the clock is filled again."""
    balance: bool = False
    """Look for the move that leaves the game most nearly level, as for the offer of a swap."""

    def clock(self, color: bool) -> float | None:
        return self.white_clock if color else self.black_clock

    def inc(self, color: bool) -> float | None:
        return self.white_inc if color else self.black_inc

    def __repr__(self) -> str:
        given = (f"{name}={value}" for name, value in vars(self).items() if value is not None and value is not False)
        return f"Limit({', '.join(given)})"


@dataclass(frozen=True)
class PlayResult:
    """The move chosen, `None` if there is no legal one; the reply expected; and the line behind them."""

    move: Move | None
    ponder: Move | None
    info: InfoDict

    # The engine plays every game out.
    resigned = False
    draw_offered = False

    @staticmethod
    def of(info: InfoDict) -> PlayResult:
        moves = iter(info["pv"])
        return PlayResult(next(moves, None), next(moves, None), info)


class Closing:
    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()


class AnalysisComplete(Exception):
    """`Search.get` was called after the last line."""


class Search(Closing):
    """A search in the background. Iterating waits for each line that it reports, until it ends."""

    def __init__(self, search: _native.Search, board: Board) -> None:
        self._search = search
        self._board = board.copy()
        self._latest: list[InfoDict] = []
        self._unread: deque[InfoDict] = deque()

    def _keep(self, report: dict[str, Any]) -> None:
        self._latest = lines_of(report, self._board)
        self._unread.extend(self._latest)

    def _poll(self) -> bool:
        """Keeps what has come, and says whether the search is over."""
        reports, is_over = self._search.poll()
        for report in reports:
            self._keep(report)
        return is_over

    @property
    def multipv(self) -> list[InfoDict]:
        """The latest lines, the best first; none before the first report."""
        self._poll()
        return self._latest

    @property
    def info(self) -> InfoDict:
        """The best line so far. It waits for the first, which comes within moments."""
        while not self.multipv and (report := self._search.next()) is not None:
            self._keep(report)
        return self._latest[0]

    def empty(self) -> bool:
        """Whether every line so far has been handed out."""
        self._poll()
        return not self._unread

    def would_block(self) -> bool:
        """Whether `next` would have to wait."""
        return not self._poll() and not self._unread

    def next(self) -> InfoDict | None:
        """Waits for a line; `None` after the last."""
        if not self._unread and (report := self._search.next()) is not None:
            self._keep(report)
        return self._unread.popleft() if self._unread else None

    def get(self) -> InfoDict:
        """Like `next`, but it raises `AnalysisComplete` after the last line."""
        if (info := self.next()) is None:
            raise AnalysisComplete
        return info

    def __iter__(self) -> Iterator[InfoDict]:
        return iter(self.next, None)

    def __next__(self) -> InfoDict:
        return next(iter(self))

    def stop(self) -> None:
        """Ends the search soon. Any thread may call it."""
        self._search.stop()

    def wait(self) -> PlayResult:
        """Waits for the end, which without a limit only `stop` brings."""
        while (report := self._search.next()) is not None:
            self._keep(report)
        return PlayResult.of(self.info)

    def close(self) -> None:
        self.stop()


def final_score(board: Board) -> PovScore:
    outcome = board.outcome()
    if outcome is None or outcome.winner is None:
        return PovScore(Cp(0), board.turn)
    return PovScore(-Mate(0) if outcome.winner == board.turn else Mate(0), board.turn)


def lines_of(report: dict[str, Any], board: Board) -> list[InfoDict]:
    def info(number: int, score: PovScore, wdl: tuple[int, int, int], pv: list[Move], is_bound: bool) -> InfoDict:
        totals = {key: report[key] for key in ("depth", "seldepth", "nodes", "nps", "time", "hashfull")}
        chances = Chances(*wdl, turn=board.turn)
        return cast(InfoDict, dict(score=score, wdl=chances, pv=pv, lowerbound=is_bound, multipv=number, **totals))

    if not report["lines"]:
        return [info(1, final_score(board), report["final_chances"], [], False)]
    return [
        info(number, PovScore(Score.from_json(score), board.turn), chances, pv, is_bound)
        for number, (score, chances, pv, is_bound) in enumerate(report["lines"], 1)
    ]
