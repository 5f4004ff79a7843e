"""A game's tags."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from .._names import NameMap
from .._native import Board, Variant

_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
TAGS_OF_THE_START = "Variant", "SetUp", "FEN"


class Headers(NameMap[str]):
    """Tags by name, in any letter case. Without `data` it has the seven that every game is written with.

    `Variant` and `FEN` are the game's start. Each is there only where it differs from the usual one.
    """

    def __init__(self, data: Mapping[str, str] | Iterable[tuple[str, str]] | None = None, /, **tags: str) -> None:
        super().__init__(_ROSTER if data is None else data)
        self.update(tags)

    def variant(self) -> Variant:
        return Variant(self.get("Variant") or "standard")

    def board(self) -> Board:
        """A new board of the start."""
        return Board(Board(self.get("FEN") or "startpos", self.variant()).fen(), self.variant())

    def _set_start(self, board: Board) -> None:
        for name in TAGS_OF_THE_START:
            self.pop(name, None)
        if board.variant != Variant():
            self["Variant"] = str(board.variant)
        if board != Board(variant=board.variant):
            self.update(SetUp="1", FEN=board.fen())
