"""Dual chess through python-chess's `chess.engine`.

That client needs a board to hold the game and to check the engine's moves. `Board` stands in for
`chess.Board`, and asks a second engine process, the `Referee`, about the rules:

    with Referee() as referee, referee.open_engine() as engine:
        board = Board(referee)
        while not board.is_game_over():
            board.push(engine.play(board, chess.engine.Limit(nodes=1000)).move)
        print(board.result())
"""

import copy
import json
import re
import threading
from dataclasses import dataclass
from typing import Any, Self

import chess
import chess.engine

from .program import find_engine
from .session import Session

# python-chess ends a PV at the first word that does not look like a move. Chess moves still match.
chess.engine.UCI_REGEX = re.compile(chess.engine.UCI_REGEX.pattern + r"|[RGBTSN][a-h][1-8][a-hmx1-8]+\Z")


@dataclass(frozen=True)
class Move:
    """A move in its canonical wire spelling, such as `Bc3md4`."""

    wire: str

    def uci(self) -> str:
        return self.wire

    def __str__(self) -> str:
        return self.wire


class Referee:
    """An engine process that only answers questions about the rules of one variant."""

    def __init__(self, variant: str = "standard", binary: str | None = None) -> None:
        self._binary = find_engine(binary)
        self._variant = variant
        self._session = Session(self._binary, {"Rules": variant, "Hash": 1})
        # `SimpleEngine` uses the board from a thread of its own.
        self._lock = threading.Lock()

    def open_engine(self) -> chess.engine.SimpleEngine:
        """Starts another process, to search under the same rules."""
        engine = chess.engine.SimpleEngine.popen_uci(self._binary)
        engine.configure({"Rules": self._variant})
        return engine

    def query(self, position: str, question: str) -> str:
        """The answer to any of the protocol's questions. Raises `ValueError` for a bad position."""
        with self._lock:
            self._session.tell(f"position fen {position}")
            return self._session.query(question)

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Board:
    """A game in progress. The methods mean what those of `chess.Board` do."""

    # python-chess sets `UCI_Variant` from the class. The option `Rules` overrides it.
    uci_variant = "standard"
    chess960 = False

    def __init__(self, referee: Referee, fen: str = "startpos") -> None:
        self._referee = referee
        self._fens = [referee.query(fen, "fen")]
        self.move_stack: list[Move] = []

    @property
    def turn(self) -> chess.Color:
        return self.fen().split()[1] == "w"

    @property
    def legal_moves(self) -> list[Move]:
        return [Move(wire) for wire in self._referee.query(self.fen(), "moves").split()]

    def fen(self, **_chess_dialect: object) -> str:
        return self._fens[-1]

    def parse_uci(self, text: str) -> Move:
        """Reads either spelling, in any letter case. Raises `chess.IllegalMoveError` with the reason."""
        return Move(self._describe(text)["move"])

    def san(self, move: Move) -> str:
        """The marked spelling, which is for people: `Bc3+d4`."""
        return str(self._describe(move.wire)["marked"])

    def push_uci(self, text: str) -> Move:
        described = self._describe(text)
        self._fens.append(described["fen"])
        self.move_stack.append(Move(described["move"]))
        return self.move_stack[-1]

    def push(self, move: Move) -> None:
        self.push_uci(move.wire)

    def pop(self) -> Move:
        move = self.move_stack.pop()
        self._fens.pop()
        return move

    def root(self) -> Self:
        return self._with(self._fens[:1], [])

    def copy(self, *, stack: bool = True) -> Self:
        return self._with(self._fens, self.move_stack) if stack else self._with(self._fens[-1:], [])

    def status(self) -> dict[str, Any]:
        """The protocol's `status`: who is to move, the result and its reason."""
        game = " ".join([self._fens[0], "moves", *map(str, self.move_stack)])
        status: dict[str, Any] = json.loads(self._referee.query(game, "status"))
        return status

    def result(self) -> str:
        status = self.status()
        if status["result"] == "none":
            return "*"
        return {"white": "1-0", "black": "0-1", None: "1/2-1/2"}[status["winner"]]

    def is_game_over(self) -> bool:
        return self.result() != "*"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.fen() == other.fen()

    def __repr__(self) -> str:
        return f"Board({self.fen()!r})"

    def _describe(self, text: str) -> dict[str, Any]:
        described: dict[str, Any] = json.loads(self._referee.query(self.fen(), f"describe {text}"))
        if not described["legal"]:
            raise chess.IllegalMoveError(f"illegal move '{text}' in {self.fen()}: {described['reason']}")
        return described

    def _with(self, fens: list[str], moves: list[Move]) -> Self:
        board = copy.copy(self)
        board._fens, board.move_stack = list(fens), list(moves)
        return board
