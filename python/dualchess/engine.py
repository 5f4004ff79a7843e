"""The engine, in this process. While it searches, other threads run and Ctrl-C stops it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import TracebackType
from typing import TYPE_CHECKING, Any, TypeAlias, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Board, EngineError, Move
from .advice import Analysis, BookMove, Comparison, Explanation, InfoDict, Rating, Worth, plane
from .score import Chances, Cp, Mate, PovScore, Score

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = [
    "Analysis",
    "Chances",
    "Cp",
    "Engine",
    "EngineError",
    "InfoDict",
    "Limit",
    "Mate",
    "Option",
    "PlayResult",
    "PovScore",
    "Score",
    "Search",
    "Worth",
]

Value: TypeAlias = str | int | bool | os.PathLike[str] | None
RootMoves: TypeAlias = Iterable[Move | str] | None


@dataclass(frozen=True)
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

    def __repr__(self) -> str:
        given = (f"{name}={value}" for name, value in vars(self).items() if value is not None and value is not False)
        return f"Limit({', '.join(given)})"


@dataclass(frozen=True)
class Option:
    """An option as the engine declares it."""

    name: str
    type: str
    """`spin`, `check`, `combo`, `string` or `button`."""
    default: str | int | bool | None
    min: int | None = None
    max: int | None = None
    var: list[str] = field(default_factory=list)
    """The choices of a `combo`."""


@dataclass(frozen=True)
class PlayResult:
    """The move chosen, `None` if there is no legal one; the reply expected; and the line behind them."""

    move: Move | None
    ponder: Move | None
    info: InfoDict

    @staticmethod
    def of(info: InfoDict) -> PlayResult:
        moves = iter(info["pv"])
        return PlayResult(next(moves, None), next(moves, None), info)


class _Closing:
    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()


class Search(_Closing):
    """A search in the background. Iterating waits for each line that it reports, until it ends."""

    def __init__(self, search: _native.Search, board: Board) -> None:
        self._search = search
        self._board = board.copy()
        self.multipv: list[InfoDict] = []
        """The lines last handed out, the best first."""

    def __iter__(self) -> Iterator[InfoDict]:
        while (report := self._search.next()) is not None:
            self.multipv = _lines(report, self._board)
            yield from self.multipv

    def stop(self) -> None:
        """Ends the search soon. Any thread may call it."""
        self._search.stop()

    def wait(self) -> PlayResult:
        """Waits for the end, which without a limit only `stop` brings."""
        for _ in self:
            pass
        return PlayResult.of(self.multipv[0])

    def close(self) -> None:
        self.stop()


class Engine(_Closing):
    """Chooses moves and gives advice, under the rules of the board that it is shown.

    Options are given as in `configure`. It makes one search at a time; use an engine for each thread.
    """

    def __init__(self, options: Mapping[str, Value] | None = None, /, **named: Value) -> None:
        self._engine = _native.Engine()
        self.configure(options, **named)

    @property
    def options(self) -> dict[str, Option]:
        """Every option, by name."""
        return {name: Option(name, **about) for name, about in json.loads(_native.declared_options()).items()}

    def configure(self, options: Mapping[str, Value] | None = None, /, **named: Value) -> None:
        """Sets options, all or none of them. Names ignore case, spaces and underscores. `None` empties a string."""
        given = [*(options or {}).items(), *named.items()]
        self._engine.configure([(name, _text(value)) for name, value in given])

    def new_game(self) -> None:
        """Makes the next search know nothing of earlier ones."""
        self._engine.new_game()

    def play(self, board: Board, limit: Limit, *, root_moves: RootMoves = None) -> PlayResult:
        """Chooses a move, among `root_moves` if they are given."""
        return PlayResult.of(self.analyse(board, limit, root_moves=root_moves))

    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: None = None, root_moves: RootMoves = None
    ) -> InfoDict: ...
    @overload
    def analyse(self, board: Board, limit: Limit, *, multipv: int, root_moves: RootMoves = None) -> list[InfoDict]: ...
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int | None = None, root_moves: RootMoves = None
    ) -> InfoDict | list[InfoDict]:
        """The best line, or with `multipv` a list of so many."""
        lines = _lines(self._engine.search(board, _checked(limit), root_moves, multipv), board)
        return lines[0] if multipv is None else lines

    def analysis(
        self, board: Board, limit: Limit | None = None, *, multipv: int | None = None, root_moves: RootMoves = None
    ) -> Search:
        """Starts a search in the background. The engine's next search stops it."""
        return Search(self._engine.start(board, _checked(limit or Limit()), root_moves, multipv), board)

    def advise(
        self, board: Board, limit: Limit, *, multipv: int | None = None, root_moves: RootMoves = None
    ) -> Analysis:
        """Searches, and then works out all else that can be said of the position, which takes some time more."""
        report, text, svg = self._engine.analyse(board, _checked(limit), root_moves, multipv)
        lines, whole = _lines(report, board), json.loads(text)
        as_they_are = "reasons", "ratings", "threats", "dangers", "plan", "book", "tablebase", "extrema"
        return Analysis(
            move=PlayResult.of(lines[0]).move,
            score=_final_score(board) if board.is_game_over() else lines[0]["score"],
            outcome=board.outcome(),
            chances=Chances(**whole["chances"]),
            lines=lines,
            field=plane(whole["field"], board.variant),
            worth=Worth.from_json(whole["worth"], board.variant),
            json=whole,
            svg=svg,
            **{part: whole[part] for part in as_they_are},
        )

    def explain(self, board: Board, move: Move | str) -> Explanation:
        """The reasons for and against a move."""
        return cast(Explanation, json.loads(self._engine.explain(board, move)))

    def compare(self, board: Board, one: Move | str, other: Move | str) -> Comparison:
        """Which of two moves is better, and why."""
        return cast(Comparison, json.loads(self._engine.compare(board, one, other)))

    def ratings(self, board: Board, count: int | None = None) -> list[Rating]:
        """The policy's view of every move, or of the best `count`, without search and best first."""
        return cast(list[Rating], json.loads(self._engine.ratings(board, count)))

    def book(self, board: Board) -> list[BookMove]:
        """The opening book's moves, best first; none outside the book."""
        return cast(list[BookMove], json.loads(self._engine.book(board)))

    def evaluate(self, board: Board) -> PovScore:
        """The static score."""
        return _final_score(board) if board.is_game_over() else PovScore(Cp(self._engine.evaluate(board)), board.turn)

    def field(self, board: Board) -> NDArray[np.int32]:
        """The force on each cell, by rank and file. White's is positive."""
        return self._engine.field(board)

    def worth(self, board: Board) -> Worth:
        """What each tower and each empty cell is worth to the evaluation."""
        return Worth.from_json(json.loads(self._engine.worth(board)), board.variant)

    def close(self) -> None:
        """Stops any search in the background."""
        self._engine.stop()

    quit = close


def _text(value: Value) -> str:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return "" if value is None else str(value)


def _checked(limit: Limit) -> Limit:
    if not isinstance(limit, Limit):
        raise TypeError(f"expected a Limit, such as Limit(time=0.1), not {type(limit).__name__}")
    return limit


def _final_score(board: Board) -> PovScore:
    outcome = board.outcome()
    if outcome is None or outcome.winner is None:
        return PovScore(Cp(0), board.turn)
    return PovScore(-Mate(0) if outcome.winner == board.turn else Mate(0), board.turn)


def _lines(report: dict[str, Any], board: Board) -> list[InfoDict]:
    def info(number: int, score: PovScore, wdl: Chances, pv: list[Move], is_bound: bool) -> InfoDict:
        totals = {key: report[key] for key in ("depth", "seldepth", "nodes", "time", "hashfull")}
        return cast(InfoDict, dict(score=score, wdl=wdl, pv=pv, lowerbound=is_bound, multipv=number, **totals))

    if not report["lines"]:
        return [info(1, _final_score(board), Chances(*report["final_chances"]), [], False)]
    return [
        info(number, PovScore(Score.from_json(score), board.turn), Chances(*chances), pv, is_bound)
        for number, (score, chances, pv, is_bound) in enumerate(report["lines"], 1)
    ]
