"""The engine, in this process. While it searches, other threads run and Ctrl-C stops it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntFlag
from typing import Any, TypeAlias, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._names import NameMap
from ._native import Board, EngineError, Move
from .advice import Analysis, BookMove, Comparison, Explanation, InfoDict, Rating, Worth, plane
from .score import Chances, Cp, Mate, MateGiven, PovScore, Score
from .search import AnalysisComplete, Closing, Limit, PlayResult, Search, final_score, lines_of

__all__ = [
    "INFO_ALL",
    "INFO_BASIC",
    "INFO_NONE",
    "INFO_PV",
    "INFO_SCORE",
    "Analysis",
    "AnalysisComplete",
    "Chances",
    "Cp",
    "Engine",
    "EngineError",
    "Info",
    "InfoDict",
    "Limit",
    "Mate",
    "MateGiven",
    "Option",
    "PlayResult",
    "PovScore",
    "Score",
    "Search",
    "Worth",
]

Value: TypeAlias = str | int | bool | os.PathLike[str] | None
Values: TypeAlias = Mapping[str, Value] | None
RootMoves: TypeAlias = Iterable[Move | str] | None
V = TypeVar("V")


class Info(IntFlag):
    """What python-chess is asked to report. Here a line costs nothing, so it always has every part."""

    NONE = 0
    BASIC = 1
    SCORE = 2
    PV = 4
    ALL = BASIC | SCORE | PV


INFO_NONE, INFO_BASIC, INFO_SCORE, INFO_PV, INFO_ALL = Info.NONE, Info.BASIC, Info.SCORE, Info.PV, Info.ALL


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


class OptionMap(NameMap[V]):
    """Its names ignore case, spaces and underscores."""

    @staticmethod
    def _key(name: str) -> str:
        return "".join(name.replace("_", " ").lower().split())


class Engine(Closing):
    """Chooses moves and gives advice, under the rules of the board that it is shown.

    Options are given as in `configure`. It makes one search at a time; use an engine for each thread. A copy, a pickle
    and the engine in a forked child have its options, and know nothing of its searches.

    Each search takes `root_moves`, the only moves to consider; `options`, which hold for it alone; and `game`, any
    value, a change of which calls `new_game`.
    """

    def __init__(self, options: Values = None, /, **named: Value) -> None:
        self._engine = _native.Engine()
        self._values: OptionMap[str] = OptionMap()
        self._game: object = None
        self._pondering: _native.Search | None = None
        self.configure(options, **named)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_engine", "_game", "_pondering")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Engine.__init__(self, state["_values"])
        vars(self).update(state, _values=self._values)

    @property
    def id(self) -> dict[str, str]:
        """Its `name` and `author`."""
        return {"name": f"dualchess {_native.VERSION}", "author": "the dualchess project"}

    @property
    def options(self) -> OptionMap[Option]:
        """Every option, by name."""
        declared = json.loads(_native.declared_options())
        return OptionMap((name, Option(name, **about)) for name, about in declared.items())

    def configure(self, options: Values = None, /, **named: Value) -> None:
        """Sets options, all or none of them. Names ignore case, spaces and underscores. `None` empties a string."""
        given = [(name, _text(value)) for name, value in (*(options or {}).items(), *named.items())]
        self._engine.configure(given)
        self._values.update(given)

    def new_game(self) -> None:
        """Makes the next search know nothing of earlier ones."""
        self._engine.new_game()

    @contextmanager
    def _one_search(self, game: object, options: Values) -> Iterator[None]:
        """A search keeps the options that it was started with, so they can be put back while it runs."""
        if game != self._game:
            self._game = game
            self.new_game()
        self._engine.configure([(name, _text(value)) for name, value in (options or {}).items()])
        try:
            yield
        finally:
            earlier = [(name, self._values.get(name, _text(self.options[name].default))) for name in options or {}]
            self._engine.configure(earlier)

    def play(
        self,
        board: Board,
        limit: Limit,
        *,
        ponder: bool = False,
        root_moves: RootMoves = None,
        game: object = None,
        info: Info = INFO_ALL,
        options: Values = None,
    ) -> PlayResult:
        """Chooses a move. With `ponder` it then searches the position that it expects, until its next search."""
        with self._one_search(game, options):
            report = self._engine.search(board, _checked(limit), root_moves, None)
            played = PlayResult.of(lines_of(report, board)[0])
            if ponder and played.move is not None and played.ponder is not None:
                expected = board.copy()
                expected.push(played.move)
                expected.push(played.ponder)
                # Dropping a search would stop it.
                self._pondering = self._engine.start(expected, Limit(), None, None)
        return played

    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: None = None,
        root_moves: RootMoves = None,
        game: object = None,
        info: Info = INFO_ALL,
        options: Values = None,
    ) -> InfoDict: ...
    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int,
        root_moves: RootMoves = None,
        game: object = None,
        info: Info = INFO_ALL,
        options: Values = None,
    ) -> list[InfoDict]: ...
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        root_moves: RootMoves = None,
        game: object = None,
        info: Info = INFO_ALL,
        options: Values = None,
    ) -> InfoDict | list[InfoDict]:
        """The best line, or with `multipv` a list of so many."""
        with self._one_search(game, options):
            lines = lines_of(self._engine.search(board, _checked(limit), root_moves, multipv), board)
        return lines[0] if multipv is None else lines

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: RootMoves = None,
        game: object = None,
        info: Info = INFO_ALL,
        options: Values = None,
    ) -> Search:
        """Starts a search in the background. The engine's next search stops it."""
        with self._one_search(game, options):
            return Search(self._engine.start(board, _checked(limit or Limit()), root_moves, multipv), board)

    def advise(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        root_moves: RootMoves = None,
        game: object = None,
        options: Values = None,
    ) -> Analysis:
        """Searches, and then works out all else that can be said of the position, which takes some time more."""
        with self._one_search(game, options):
            report, text, svg = self._engine.analyse(board, _checked(limit), root_moves, multipv)
        lines, whole = lines_of(report, board), json.loads(text)
        as_they_are = "reasons", "ratings", "threats", "dangers", "plan", "book", "tablebase", "extrema"
        return Analysis(
            move=PlayResult.of(lines[0]).move,
            score=final_score(board) if board.is_game_over() else lines[0]["score"],
            outcome=board.outcome(),
            chances=Chances(**whole["chances"], turn=board.turn),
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
        return final_score(board) if board.is_game_over() else PovScore(Cp(self._engine.evaluate(board)), board.turn)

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
