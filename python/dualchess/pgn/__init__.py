"""Games as trees of moves, read from PGN and written as it."""

from .._native import PgnError
from .commands import Arrow
from .exporters import FileExporter, StringExporter
from .headers import Headers
from .reading import _game_of as _game_of  # Games that 0.1.0 pickled are built by this name.
from .reading import read_game, read_games, read_headers, scan_headers, skip_game
from .tree import ChildNode, Game, GameNode, Mainline, Note

NAG_GOOD_MOVE = 1
NAG_MISTAKE = 2
NAG_BRILLIANT_MOVE = 3
NAG_BLUNDER = 4
NAG_SPECULATIVE_MOVE = 5
NAG_DUBIOUS_MOVE = 6

__all__ = [
    "NAG_BLUNDER",
    "NAG_BRILLIANT_MOVE",
    "NAG_DUBIOUS_MOVE",
    "NAG_GOOD_MOVE",
    "NAG_MISTAKE",
    "NAG_SPECULATIVE_MOVE",
    "Arrow",
    "ChildNode",
    "FileExporter",
    "Game",
    "GameNode",
    "Headers",
    "Mainline",
    "Note",
    "PgnError",
    "StringExporter",
    "read_game",
    "read_games",
    "read_headers",
    "scan_headers",
    "skip_game",
]
