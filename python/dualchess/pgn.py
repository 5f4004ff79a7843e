"""Games as trees of moves, read from PGN and written as it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary, ref

from ._native import Board, Move, PgnError, PgnReader, Variant, write_pgn
from .score import Score

__all__ = ["ChildNode", "Game", "GameNode", "Note", "PgnError", "read_game", "read_games"]

Handle: TypeAlias = IO[str] | IO[bytes]
Rules: TypeAlias = Variant | str | os.PathLike[str]
# A game, a line or a node in the form that crosses to Rust.
_Plain: TypeAlias = dict[str, Any]

_PIECE = 1 << 16
_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
_TAGS_OF_THE_START = {"fen", "setup", "variant"}


class Note(NamedTuple):
    """What an engine said of its move: the mover's score, the depth and the seconds."""

    score: Score | None = None
    depth: int | None = None
    time: float | None = None


class GameNode:
    """A position in a game. `variations` holds the moves from it, the main one first."""

    def __init__(self) -> None:
        self.variations: list[ChildNode] = []
        self.comments: list[str] = []
        # Null moves cannot be played, so their text is only kept: in whole variations, or at the end of one.
        self._unplayed: list[_Plain] = []
        self._null_line: str | None = None

    @property
    def comment(self) -> str:
        """All the comments as one."""
        return " ".join(self.comments)

    @comment.setter
    def comment(self, text: str) -> None:
        self.comments = [text] if text else []

    def _path(self) -> tuple[Game, list[Move]]:
        node, moves = self, []
        while isinstance(node, ChildNode):
            moves.append(node.move)
            node = node.parent
        assert isinstance(node, Game)
        return node, moves[::-1]

    def game(self) -> Game:
        """The root."""
        return self._path()[0]

    def board(self) -> Board:
        """A new board of this position, with the moves that led to it."""
        game, moves = self._path()
        board = game._start.copy()
        for move in moves:
            board.push(move)
        return board

    def next(self) -> ChildNode | None:
        """The node after the main move."""
        return self.variations[0] if self.variations else None

    def is_end(self) -> bool:
        return not self.variations

    def mainline(self) -> Iterator[ChildNode]:
        """The nodes of the main line from here on."""
        node: GameNode = self
        while node.variations:
            node = child = node.variations[0]
            yield child

    def mainline_moves(self) -> list[Move]:
        return [node.move for node in self.mainline()]

    def end(self) -> GameNode:
        """The last node of the main line from here on."""
        return [self, *self.mainline()][-1]

    def add_variation(self, move: Move | str, *, comment: str = "", nags: Iterable[int] = ()) -> ChildNode:
        """Adds a legal move after any others from here, and returns its node."""
        node = ChildNode(self, self.board().parse_move(move))
        node.comment, node.nags = comment, set(nags)
        return node

    def add_main_variation(self, move: Move | str, *, comment: str = "", nags: Iterable[int] = ()) -> ChildNode:
        node = self.add_variation(move, comment=comment, nags=nags)
        self.promote_to_main(node)
        return node

    def add_line(self, moves: Iterable[Move | str]) -> GameNode:
        """Adds moves one after another, and returns the last one's node. If one is illegal, none is added."""
        board, node = self.board(), self
        for move in [board.push_san(move) for move in moves]:
            node = ChildNode(node, move)
        return node

    def promote_to_main(self, child: ChildNode) -> None:
        self.variations.remove(child)
        self.variations.insert(0, child)

    def _repr_svg_(self) -> str:
        return self.board().svg()


class ChildNode(GameNode):
    """The position after a move. `GameNode.add_variation` makes one."""

    def __init__(self, parent: GameNode, move: Move) -> None:
        super().__init__()
        self.parent = parent
        self.move = move
        self.nags: set[int] = set()
        """Numeric annotation glyphs; 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`."""
        self.note: Note | None = None
        self.starting_comments: list[str] = []
        """What stands before the move."""
        parent.variations.append(self)

    def san(self) -> str:
        return self.move.san()

    def __repr__(self) -> str:
        return f"<ChildNode {self.move}>"


class Game(GameNode):
    """A game that starts from the present position of a board, or else from the standard start. Its `str` is PGN."""

    def __init__(self, start: Board | None = None) -> None:
        super().__init__()
        self._start = Board() if start is None else Board(start.fen(), start.variant)
        self.headers: dict[str, str] = dict(_ROSTER)
        """Every tag but `FEN`, `SetUp` and `Variant`, which come from the start."""

    @staticmethod
    def from_board(board: Board) -> Game:
        """The moves that were played on a board, and their result."""
        game = Game(board.root())
        game.add_line(board.move_stack)
        game.headers["Result"] = board.result()
        return game

    def __str__(self) -> str:
        return write_pgn(_plain_game(self)).rstrip("\n")

    def __repr__(self) -> str:
        white, black, result = (self.headers.get(name, "?") for name in ("White", "Black", "Result"))
        return f"<Game {white} - {black}, {result}, {len(self.mainline_moves())} plies>"

    def __reduce__(self) -> tuple[Callable[[_Plain], Game], tuple[_Plain]]:
        # Node by node, a long game would be too deep for pickle.
        return _game_of, (_plain_game(self),)


def read_games(
    source: str | os.PathLike[str] | Handle,
    variant: Rules = "standard",
    *,
    on_error: Callable[[PgnError], object] | None = None,
) -> Iterator[Game]:
    """The games of a path or an open file, read as they are needed. `variant` is for those that name none.

    A path or a binary file may have any usual encoding. A bad game raises `PgnError`, unless `on_error` is given:
    then it gets the error, and the reading goes on.
    """
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as handle:
            yield from read_games(handle, variant, on_error=on_error)
        return
    while True:
        try:
            game = read_game(source, variant)
        except PgnError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            if game is None:
                return
            yield game


def read_game(handle: Handle, variant: Rules = "standard") -> Game | None:
    """The next game of an open file; `None` at its end. After a bad game, the next call goes on with the one after.

    It reads ahead, so the file's `tell` is past the game. The first call's `variant` holds until a `seek`.
    """
    if not hasattr(handle, "read"):
        raise TypeError("expected an open file; give a path to read_games, and wrap a text in io.StringIO")
    reader, offset = _READERS.get(handle, (None, None))
    if reader is None or offset != _offset(handle):
        reader = _reader(handle, variant)
    try:
        plain = reader.read()
    finally:
        _READERS[handle] = reader, _offset(handle)
    return None if plain is None else _game_of(plain)


# Each open file's reader, which holds what it has read ahead, and where it left the file.
_READERS: WeakKeyDictionary[Handle, tuple[PgnReader, int | None]] = WeakKeyDictionary()


def _offset(handle: Handle) -> int | None:
    try:
        return handle.tell()
    except (AttributeError, OSError):
        return None


def _reader(handle: Handle, variant: Rules) -> PgnReader:
    weak = ref(handle)

    def read() -> bytes:
        piece = source.read(_PIECE) if (source := weak()) is not None else b""
        return piece.encode(errors="replace") if isinstance(piece, str) else piece

    return PgnReader(str(getattr(handle, "name", "the text")), read, variant)


def _game_of(plain: _Plain) -> Game:
    game = Game(plain["start"])
    game.headers.update(plain["tags"], Result=plain["result"])
    game.comments = plain["line"]["comments"]
    _graft(game, {**plain["line"], "comments": []})
    return game


def _graft(parent: GameNode, line: _Plain) -> None:
    before = line["comments"]
    for plain in line["nodes"]:
        node = ChildNode(parent, plain["played"])
        node.nags, node.comments, node.starting_comments, before = set(plain["nags"]), plain["comments"], before, []
        if plain["note"] is not None:
            score, depth, time = plain["note"]
            node.note = Note(None if score is None else Score.from_json(score), depth, time)
        for variation in plain["variations"]:
            if variation["nodes"]:
                _graft(parent, variation)
            else:
                parent._unplayed.append(variation)
        parent = node
    parent._null_line = line["null_line"]


def _plain_game(game: Game) -> _Plain:
    tags = {name: str(value) for name, value in game.headers.items()}
    for name in tags:
        if name.lower() in _TAGS_OF_THE_START:
            raise PgnError(f"the tag {name} comes from the game's start; give that as Game(board)")
    result = tags.pop("Result", "*")
    # Only a variation may have a null move.
    line: _Plain = {**_plain_line(game.next(), is_variation=False), "null_line": None}
    line["comments"] = [*game.comments, *line["comments"]]
    return {"tags": list(tags.items()), "start": game._start, "line": line, "result": result}


def _plain_line(first: ChildNode | None, *, is_variation: bool) -> _Plain:
    comments: list[str] = []
    line: _Plain = {"comments": comments, "nodes": [], "null_line": None}
    if first is None:
        return line
    for node in first, *first.mainline():
        comments += node.starting_comments
        comments = list(node.comments)
        # The line that a variation leaves has its siblings already.
        others = [] if is_variation and node is first else _plain_alternatives(node.parent)
        note = node.note and (node.note.score and node.note.score.to_json(), node.note.depth, node.note.time)
        plain = {"played": node.move, "nags": sorted(node.nags), "note": note, "comments": comments}
        line["nodes"].append({**plain, "variations": others})
        line["null_line"] = node._null_line
    return line


def _plain_alternatives(parent: GameNode) -> list[_Plain]:
    return [*(_plain_line(other, is_variation=True) for other in parent.variations[1:]), *parent._unplayed]
