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
    Tower,
    Variant,
    VariantError,
)
from .engine import Engine, Limit
from .solver import solve

__version__: Final = VERSION

WHITE: Final = True
BLACK: Final = False

__all__ = [
    "BLACK",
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
    "Tower",
    "Variant",
    "VariantError",
    "data",
    "engine",
    "pgn",
    "solve",
    "solver",
]

if TYPE_CHECKING:
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> ModuleType:
        # PettingZoo is optional, so its module is imported at first use.
        if name == "pettingzoo":
            return import_module(".pettingzoo", __name__)
        raise AttributeError(f"module 'dualchess' has no attribute '{name}'")
