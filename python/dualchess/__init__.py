"""Dual chess, in the habits of python-chess: its rules, PGN, an engine and a solver."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Final

from . import data, engine, pgn, solver
from ._native import (
    VERSION,
    Board,
    DataError,
    EngineError,
    Error,
    FenError,
    IllegalMoveError,
    LegalMoves,
    Move,
    MoveBuilder,
    Outcome,
    PgnError,
    State,
    Tower,
    Variant,
    VariantError,
    observation,
)
from .engine import Engine, Limit
from .solver import solve
from .symmetry import Symmetry

__version__: Final = VERSION

WHITE: Final = True
BLACK: Final = False
COLORS: Final = WHITE, BLACK
STARTING_FEN: Final = Board().fen()

# The names that python-chess gives to `Board.transform`.
flip_horizontal: Final = Symmetry.FLIP_HORIZONTAL
flip_vertical: Final = Symmetry.FLIP_VERTICAL
flip_diagonal: Final = Symmetry.FLIP_DIAGONAL
flip_anti_diagonal: Final = Symmetry.FLIP_ANTI_DIAGONAL
rotate_90: Final = Symmetry.ROTATE_90
rotate_180: Final = Symmetry.ROTATE_180
rotate_270: Final = Symmetry.ROTATE_270

__all__ = [
    "BLACK",
    "COLORS",
    "STARTING_FEN",
    "WHITE",
    "Board",
    "DataError",
    "Engine",
    "EngineError",
    "Error",
    "FenError",
    "IllegalMoveError",
    "LegalMoves",
    "Limit",
    "Move",
    "MoveBuilder",
    "Outcome",
    "PgnError",
    "State",
    "Symmetry",
    "Tower",
    "Variant",
    "VariantError",
    "data",
    "engine",
    "flip_anti_diagonal",
    "flip_diagonal",
    "flip_horizontal",
    "flip_vertical",
    "observation",
    "pgn",
    "rotate_90",
    "rotate_180",
    "rotate_270",
    "solve",
    "solver",
]

if TYPE_CHECKING:
    from . import gymnasium as gymnasium
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> ModuleType:
        # These libraries are optional, so their modules are imported at first use.
        if name in ("gymnasium", "pettingzoo"):
            return import_module(f".{name}", __name__)
        raise AttributeError(f"module 'dualchess' has no attribute '{name}'")
