"""A game as a tree of nodes."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from .._native import Board, Move, PgnError
from ..score import Score
from .commands import Commented
from .exporters import Plain, StringExporter
from .headers import TAGS_OF_THE_START, Headers

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T", bound="ChildNode | Move")
# One of a node's variations: its place, its move or the child itself.
Choice: TypeAlias = "int | Move | str | ChildNode"


class Note(NamedTuple):
    """What an engine said of its move: the mover's score, the depth and the seconds."""

    score: Score | None = None
    depth: int | None = None
    time: float | None = None


class Mainline(list[T]):
    """The nodes or the moves of a line. Its `str` is their text, with the move numbers."""

    def __init__(self, start: GameNode, items: Iterable[T]) -> None:
        super().__init__(items)
        self._start = start

    def __str__(self) -> str:
        return self._start.board().variation_san(item.move if isinstance(item, ChildNode) else item for item in self)


class GameNode(Commented):
    """A position in a game. `variations` holds the moves from it, the main one first.

    A copy or a pickle of a node is that node in a copy of its whole game.
    """

    parent: GameNode | None = None
    move: Move | None = None

    def __init__(self) -> None:
        self.variations: list[ChildNode] = []
        self.comments = []
        # Null moves cannot be played, so their text is only kept: in whole variations, or at the end of one.
        self._unplayed: list[Plain] = []
        self._null_line: str | None = None

    def _path(self) -> tuple[Game, list[ChildNode]]:
        node, path = self, []
        while isinstance(node, ChildNode):
            path.append(node)
            node = node.parent
        assert isinstance(node, Game)
        return node, path[::-1]

    def game(self) -> Game:
        """The root."""
        return self._path()[0]

    root = game

    def board(self) -> Board:
        """A new board of this position, with the moves that led to it."""
        game, path = self._path()
        board = game.headers.board()
        for node in path:
            board.push(node.move)
        return board

    def ply(self) -> int:
        game, path = self._path()
        return game.headers.board().ply() + len(path)

    def turn(self) -> bool:
        """The side to move in this position."""
        return self.ply() % 2 == 0

    def next(self) -> ChildNode | None:
        """The node after the main move."""
        return self.variations[0] if self.variations else None

    def is_end(self) -> bool:
        return not self.variations

    def is_main_variation(self) -> bool:
        """Whether it is the root, or the first of its parent's variations."""
        return self.parent is None or self.parent.next() is self

    def starts_variation(self) -> bool:
        return not self.is_main_variation()

    def is_mainline(self) -> bool:
        return all(node.is_main_variation() for node in self._path()[1])

    def mainline(self) -> Mainline[ChildNode]:
        """The nodes of the main line from here on."""
        nodes = self.variations[:1]
        while nodes and nodes[-1].variations:
            nodes.append(nodes[-1].variations[0])
        return Mainline(self, nodes)

    def mainline_moves(self) -> Mainline[Move]:
        return Mainline(self, (node.move for node in self.mainline()))

    def end(self) -> GameNode:
        """The last node of the main line from here on."""
        return [self, *self.mainline()][-1]

    def variation(self, move: Choice) -> ChildNode:
        """The child with this place or this move. It raises `KeyError` if there is none."""
        if isinstance(move, int):
            return self.variations[move]
        wanted = self.board().parse_move(move) if isinstance(move, str) and self.board().is_legal(move) else move
        for child in self.variations:
            if child is wanted or child.move == wanted:
                return child
        raise KeyError(move)

    __getitem__ = variation

    def has_variation(self, move: Choice) -> bool:
        try:
            self.variation(move)
        except LookupError:
            return False
        return True

    __contains__ = has_variation

    def add_variation(
        self, move: Move | str, *, comment: str = "", starting_comment: str = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        """Adds a legal move after any others from here, and returns its node."""
        legal = self.board().parse_move(move)
        return ChildNode(self, legal, comment=comment, starting_comment=starting_comment, nags=nags)

    def add_main_variation(self, move: Move | str, *, comment: str = "", nags: Iterable[int] = ()) -> ChildNode:
        node = self.add_variation(move, comment=comment, nags=nags)
        self.promote_to_main(node)
        return node

    def add_line(
        self, moves: Iterable[Move | str], *, comment: str = "", starting_comment: str = "", nags: Iterable[int] = ()
    ) -> GameNode:
        """Adds moves one after another, and returns the last one's node, which gets the comment and the glyphs.

        If one move is illegal, none is added.
        """
        board, node = self.board(), self
        for move in [board.push_san(move) for move in moves]:
            node = ChildNode(node, move, starting_comment=starting_comment if node is self else "")
        node.comments += [comment] if comment else []
        if isinstance(node, ChildNode):
            node.nags.update(nags)
        return node

    def _shift(self, move: Choice, place: Callable[[int], int]) -> None:
        index = self.variations.index(self.variation(move))
        self.variations.insert(max(place(index), 0), self.variations.pop(index))

    def promote_to_main(self, child: Choice) -> None:
        self._shift(child, lambda _: 0)

    def promote(self, move: Choice) -> None:
        """Moves a variation one place up."""
        self._shift(move, lambda index: index - 1)

    def demote(self, move: Choice) -> None:
        self._shift(move, lambda index: index + 1)

    def remove_variation(self, move: Choice) -> None:
        self.variations.remove(self.variation(move))

    def _repr_svg_(self) -> str:
        return self.board().svg()

    def _subtree(self) -> list[GameNode]:
        """This node and all below it, each after its parent."""
        nodes: list[GameNode] = [self]
        for node in nodes:
            nodes.extend(node.variations)
        return nodes

    def __reduce__(self) -> tuple[Any, ...]:
        # A node that was removed from its parent's variations is the top of a tree of its own.
        top, places = self, []
        while top.parent is not None and top in top.parent.variations:
            places.append(top.parent.variations.index(top))
            top = top.parent
        if places:
            return _descend, (top, places[::-1])
        # Node within node, a long game would be too deep for pickle. The shape comes first, so that what the nodes
        # hold may refer to one another.
        nodes = self._subtree()
        held = [{name: value for name, value in vars(node).items() if name != "variations"} for node in nodes]
        for attributes in held[1:]:
            del attributes["parent"]
        return _bare_tree, ([(type(node), len(node.variations)) for node in nodes],), held

    def __setstate__(self, held: list[dict[str, Any]]) -> None:
        for node, attributes in zip(self._subtree(), held, strict=True):
            vars(node).update(attributes)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


def _descend(node: GameNode, places: list[int]) -> GameNode:
    for place in places:
        node = node.variations[place]
    return node


def _bare_tree(shape: list[tuple[type[Any], int]]) -> Any:
    """Nodes with nothing but their links, from each one's class and number of children in the order of `_subtree`."""
    nodes, first_child = [object.__new__(kind) for kind, _ in shape], 1
    for node, (_, count) in zip(nodes, shape, strict=True):
        node.variations = nodes[first_child : first_child + count]
        first_child += count
        for child in node.variations:
            child.parent = node
    return nodes[0]


class ChildNode(GameNode):
    """The position after a move. `GameNode.add_variation` makes one."""

    parent: GameNode
    move: Move

    def __init__(
        self, parent: GameNode, move: Move, *, comment: str = "", starting_comment: str = "", nags: Iterable[int] = ()
    ) -> None:
        super().__init__()
        self.parent = parent
        self.move = move
        self.comment = comment
        self.nags = set(nags)
        """Numeric annotation glyphs; 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`."""
        self.note: Note | None = None
        self.starting_comments = [starting_comment] if starting_comment else []
        """What stands before the move."""
        parent.variations.append(self)

    @property
    def starting_comment(self) -> str:
        return " ".join(self.starting_comments)

    @starting_comment.setter
    def starting_comment(self, text: str) -> None:
        self.starting_comments = [text] if text else []

    def san(self) -> str:
        return self.move.san()

    def uci(self) -> str:
        return self.move.uci()

    def __repr__(self) -> str:
        return f"<ChildNode {self.move}>"


class Game(GameNode):
    """A game that starts from a board's present position or a FEN, or else as its tags say. Its `str` is PGN."""

    def __init__(
        self, start: Board | str | Mapping[str, str] | None = None, *, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__()
        self._headers = Headers()
        self._headers.update(headers or {})
        if isinstance(start, Board | str):
            self.setup(start)
        elif start is not None:
            self._headers.update(start)

    @property
    def headers(self) -> Headers:
        """The tags. A new set of them that names no start keeps the game's."""
        return self._headers

    @headers.setter
    def headers(self, tags: Mapping[str, str]) -> None:
        headers = Headers(tags)
        if not any(name in headers for name in TAGS_OF_THE_START):
            headers._set_start(self.board())
        self._headers = headers

    @property
    def nags(self) -> frozenset[int]:
        """Always empty, since a glyph belongs to a move."""
        return frozenset()

    @property
    def errors(self) -> list[PgnError]:
        """Always empty, since a bad game raises instead of being read in part."""
        return []

    def setup(self, board: Board | str) -> None:
        """Sets the start: the present position of a board, or a FEN under the game's rules."""
        self.headers._set_start(Board(board, self.headers.variant()) if isinstance(board, str) else board)

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """The moves that were played on a board, and their result."""
        game = cls()
        game.setup(board.root())
        game.add_line(board.move_stack)
        game.headers["Result"] = board.result()
        return game

    def accept(self, exporter: StringExporter) -> str:
        """The game's text, from a `StringExporter` or a `FileExporter`."""
        if not isinstance(exporter, StringExporter):
            raise TypeError("expected a StringExporter or a FileExporter; to visit the nodes, follow their variations")
        return exporter.export(self)

    def __str__(self) -> str:
        return StringExporter().export(self)

    def __repr__(self) -> str:
        white, black, result = (self.headers.get(name, "?") for name in ("White", "Black", "Result"))
        return f"<Game {white} - {black}, {result}, {len(self.mainline())} plies>"
