"""A mapping whose keys ignore case, as the names of tags and options do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from typing_extensions import Self

V = TypeVar("V")


class NameMap(MutableMapping[str, V]):
    """Each name keeps the spelling and the place that it had first."""

    def __init__(self, items: Mapping[str, V] | Iterable[tuple[str, V]] = ()) -> None:
        self._items: dict[str, tuple[str, V]] = {}
        self.update(items)

    @staticmethod
    def _key(name: str) -> str:
        return name.lower()

    def _found(self, name: str) -> str:
        if isinstance(name, str) and (key := self._key(name)) in self._items:
            return key
        raise KeyError(name)

    def __getitem__(self, name: str) -> V:
        return self._items[self._found(name)][1]

    def __setitem__(self, name: str, value: V) -> None:
        key = self._key(name)
        self._items[key] = self._items[key][0] if key in self._items else name, value

    def __delitem__(self, name: str) -> None:
        del self._items[self._found(name)]

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._items.values())

    def __len__(self) -> int:
        return len(self._items)

    def copy(self) -> Self:
        return type(self)(self)

    __copy__ = copy

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self)})"
