"""A tree as PGN. It crosses to the core's writer as plain dicts."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from .._native import write_pgn

if TYPE_CHECKING:
    from .tree import ChildNode, Game, GameNode

# A game, a line or a node in the form that crosses to Rust.
Plain: TypeAlias = dict[str, Any]

_CORE_COLUMNS = 80
# A line must not end inside a command, or before what would then be taken for a tag or an escape.
_UNBREAKABLE = re.compile(r" ?\[%[^\[\]]*\]| [\[%]")


@dataclass(kw_only=True)
class StringExporter:
    """`game.accept(StringExporter(...))` gives PGN without some parts. With `columns=None` the moves are one line."""

    columns: int | None = _CORE_COLUMNS
    headers: bool = True
    comments: bool = True
    """Comments, glyphs and the engine's notes."""
    variations: bool = True

    def export(self, game: Game) -> str:
        tags = {name: str(value) for name, value in game.headers.items()}
        # Only a variation may have a null move.
        line: Plain = {**self._line(game.next(), is_variation=False), "null_line": None}
        line["comments"] = [*game.comments, *line["comments"]] if self.comments else []
        result = str(game.headers.get("Result", "*"))
        plain = {"tags": list(tags.items()), "start": game.board(), "line": line, "result": result}
        header, movetext = write_pgn(plain).rstrip("\n").split("\n\n")
        return f"{header}\n\n{self._wrapped(movetext)}" if self.headers else self._wrapped(movetext)

    def _wrapped(self, movetext: str) -> str:
        if self.columns == _CORE_COLUMNS:
            return movetext
        text = movetext.replace("\n", " ")
        if self.columns is None:
            return text
        # The core writes no control character, so one can stand in for a space.
        text = _UNBREAKABLE.sub(lambda found: found[0].replace(" ", "\0"), text)
        return textwrap.fill(text, self.columns, break_long_words=False, break_on_hyphens=False).replace("\0", " ")

    def _line(self, first: ChildNode | None, *, is_variation: bool) -> Plain:
        comments: list[str] = []
        line: Plain = {"comments": comments, "nodes": [], "null_line": None}
        if first is None:
            return line
        for node in first, *first.mainline():
            # The line that a variation leaves has its siblings already.
            has_others = self.variations and not (is_variation and node is first)
            others = self._alternatives(node.parent) if has_others else []
            plain: Plain = {"played": node.move, "nags": [], "note": None, "comments": [], "variations": others}
            if self.comments:
                comments += node.starting_comments
                comments = list(node.comments)
                note = node.note and (node.note.score and node.note.score.to_json(), node.note.depth, node.note.time)
                plain.update(nags=sorted(node.nags), note=note, comments=comments)
                line["null_line"] = node._null_line
            line["nodes"].append(plain)
        return line

    def _alternatives(self, parent: GameNode) -> list[Plain]:
        played = [self._line(other, is_variation=True) for other in parent.variations[1:]]
        return [*played, *parent._unplayed] if self.comments else played


@dataclass
class FileExporter(StringExporter):
    """Also writes each game to an open file, with a blank line after it."""

    handle: IO[str]

    def export(self, game: Game) -> str:
        text = super().export(game)
        self.handle.write(f"{text}\n\n")
        return text
