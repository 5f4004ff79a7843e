"""Games, or only their tags, from paths and open files."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import IO, TypeAlias
from weakref import WeakKeyDictionary, ref

from .._native import PgnError, PgnReader, Variant
from ..score import Score
from .exporters import Plain
from .headers import Headers
from .tree import ChildNode, Game, GameNode, Note

Handle: TypeAlias = IO[str] | IO[bytes]
Source: TypeAlias = str | os.PathLike[str] | Handle
Rules: TypeAlias = Variant | str | os.PathLike[str]
OnError: TypeAlias = Callable[[PgnError], object] | None
_Read: TypeAlias = Callable[[PgnReader], Plain | None]

_PIECE = 1 << 16


def read_games(
    source: Source, variant: Rules = "standard", *, encoding: str | None = None, on_error: OnError = None
) -> Iterator[Game]:
    """The games of a path or an open file, read as they are needed. `variant` is for those that name none.

    Bytes are UTF-8, unless a byte order mark or `encoding` says otherwise. A bad game raises `PgnError`, unless
    `on_error` is given: then it gets the error, and the reading goes on.
    """
    for plain in _read_all(source, variant, encoding, on_error, PgnReader.read):
        yield _game_of(plain)


def scan_headers(
    source: Source, variant: Rules = "standard", *, encoding: str | None = None, on_error: OnError = None
) -> Iterator[Headers]:
    """Like `read_games`, but only each game's tags. It is much quicker, since the moves are not judged."""
    for plain in _read_all(source, variant, encoding, on_error, PgnReader.read_tags):
        yield _headers_of(plain)


def read_game(handle: Handle, variant: Rules = "standard", *, encoding: str | None = None) -> Game | None:
    """The next game of an open file; `None` at its end. After a bad game, the next call goes on with the one after.

    It leaves the file after the game, so `tell` gives an offset for `seek`. The first call's `variant` and `encoding`
    hold until a `seek`.
    """
    plain = _read_one(handle, variant, encoding, PgnReader.read)
    return None if plain is None else _game_of(plain)


def read_headers(handle: Handle, variant: Rules = "standard", *, encoding: str | None = None) -> Headers | None:
    """Like `read_game`, but only the game's tags."""
    plain = _read_one(handle, variant, encoding, PgnReader.read_tags)
    return None if plain is None else _headers_of(plain)


def skip_game(handle: Handle, variant: Rules = "standard", *, encoding: str | None = None) -> bool:
    """Passes over the next game, good or bad, and says whether there was one."""
    try:
        return _read_one(handle, variant, encoding, PgnReader.read_tags) is not None
    except PgnError:
        return True


def _read_all(source: Source, variant: Rules, encoding: str | None, on_error: OnError, read: _Read) -> Iterator[Plain]:
    is_own = isinstance(source, str | os.PathLike)
    with Path(source).open("rb") if isinstance(source, str | os.PathLike) else nullcontext(source) as handle:
        if is_own:
            # Nobody can ask where this file stands, so it is read in large pieces.
            next_game = partial(read, _reader(handle, partial(handle.read, _PIECE), variant, encoding))
        else:
            next_game = partial(_read_one, handle, variant, encoding, read)
        while True:
            try:
                plain = next_game()
            except PgnError as error:
                if on_error is None:
                    raise
                on_error(error)
            else:
                if plain is None:
                    return
                yield plain


def _reader(handle: Handle, read: Callable[[], str | bytes], variant: Rules, encoding: str | None) -> PgnReader:
    if encoding is not None and isinstance(handle.read(0), str):
        raise TypeError("this file is open as text, so give its encoding to open")

    def read_bytes() -> bytes:
        # A lone surrogate stands for a byte that did not fit, and the core then refuses its game.
        return piece.encode(errors="surrogatepass") if isinstance(piece := read(), str) else piece

    return PgnReader(str(getattr(handle, "name", "the text")), read_bytes, variant, encoding)


class _Feed:
    """Gives the reader an open file line by line, so that it takes no more than it needs."""

    def __init__(self, handle: Handle) -> None:
        self._handle = ref(handle)
        self.taken = 0

    def __call__(self) -> str | bytes:
        line = b"" if (handle := self._handle()) is None else handle.readline(_PIECE)
        self.taken += bool(line)
        return line


class _Cursor:
    """An open file's reader, and where it has left the file."""

    def __init__(self, handle: Handle, variant: Rules, encoding: str | None) -> None:
        self._feed = _Feed(handle)
        self._reader = _reader(handle, self._feed, variant, encoding)
        self.offset = _offset(handle)
        # The reader has these lines already, though the file stands before them.
        self._given_back = 0

    def advance(self, handle: Handle, read: _Read) -> Plain | None:
        _skip_lines(handle, self._given_back)
        self._feed.taken, self._given_back = self._given_back, 0
        try:
            return read(self._reader)
        finally:
            # A game with no result ends only where the next one begins.
            if self.offset is not None and (ahead := min(self._reader.lines_ahead(), self._feed.taken)):
                handle.seek(self.offset)
                _skip_lines(handle, self._feed.taken - ahead)
                self._given_back = ahead
            self.offset = _offset(handle)


_CURSORS: WeakKeyDictionary[Handle, _Cursor] = WeakKeyDictionary()


def _read_one(handle: Handle, variant: Rules, encoding: str | None, read: _Read) -> Plain | None:
    if not hasattr(handle, "readline"):
        raise TypeError("expected an open file; give a path to read_games, and wrap a text in io.StringIO")
    cursor = _CURSORS.get(handle)
    if cursor is None or cursor.offset != _offset(handle):
        cursor = _CURSORS[handle] = _Cursor(handle, variant, encoding)
    return cursor.advance(handle, read)


def _skip_lines(handle: Handle, count: int) -> None:
    for _ in range(count):
        handle.readline(_PIECE)


def _offset(handle: Handle) -> int | None:
    try:
        return handle.tell() if handle.seekable() else None
    except (AttributeError, OSError):
        return None


def _headers_of(plain: Plain) -> Headers:
    headers = Headers()
    headers.update(plain["tags"], Result=plain["result"])
    headers._set_start(plain["start"])
    return headers


def _game_of(plain: Plain) -> Game:
    game = Game(_headers_of(plain))
    game.comments = plain["line"]["comments"]
    _graft(game, {**plain["line"], "comments": []})
    return game


def _graft(parent: GameNode, line: Plain) -> None:
    before = line["comments"]
    for plain in line["nodes"]:
        node = ChildNode(parent, plain["played"], nags=plain["nags"])
        node.comments, node.starting_comments, before = plain["comments"], before, []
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
