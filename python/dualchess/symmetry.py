"""The turns and reflections of a board. No rule has a direction, so each gives a game that is just as legal."""

from __future__ import annotations

import os
from enum import IntEnum
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Variant

__all__ = ["Symmetry"]

T = TypeVar("T", bound=np.generic)

# A symmetry's number is the sum of these steps, which are taken in this order.
_REVERSES_FILES, _REVERSES_RANKS, _TRANSPOSES = 1, 2, 4


class Symmetry(IntEnum):
    """What `Board.transform` takes. The last four need a square board; `Variant.symmetries` lists those that fit."""

    IDENTITY = 0
    FLIP_HORIZONTAL = 1
    """Reverses the files."""
    FLIP_VERTICAL = 2
    """Reverses the ranks."""
    ROTATE_180 = 3
    FLIP_DIAGONAL = 4
    """Swaps files and ranks, so that a1 stays."""
    ROTATE_90 = 5
    """Clockwise."""
    ROTATE_270 = 6
    FLIP_ANTI_DIAGONAL = 7

    @property
    def inverse(self) -> Symmetry:
        """The symmetry that undoes this one."""
        return {Symmetry.ROTATE_90: Symmetry.ROTATE_270, Symmetry.ROTATE_270: Symmetry.ROTATE_90}.get(self, self)

    def planes(self, array: NDArray[T], rank_axis: int = 0) -> NDArray[T]:
        """The image of an array with an axis of ranks and then one of files, such as `mass()` or an observation."""
        file_axis = rank_axis + 1
        image = np.flip(array, file_axis) if self & _REVERSES_FILES else array
        image = np.flip(image, rank_axis) if self & _REVERSES_RANKS else image
        if self & _TRANSPOSES:
            if array.shape[rank_axis] != array.shape[file_axis]:
                raise _native.Error(f"{self.name} needs as many ranks as files, but the shape is {array.shape}")
            image = image.swapaxes(rank_axis, file_axis)
        # PyTorch refuses a view that runs backwards.
        return image.copy()

    def actions(self, variant: Variant | str | os.PathLike[str]) -> NDArray[np.intp]:
        """The action that each action becomes, indexed by action."""
        return _native.action_images(self, variant)

    def policy(self, array: NDArray[T], variant: Variant | str | os.PathLike[str]) -> NDArray[T]:
        """The image of an array whose last axis has a value for each action, such as a mask."""
        sources = self.inverse.actions(variant)
        if array.shape[-1] != len(sources):
            raise _native.Error(f"variant {variant} has {len(sources)} actions, but the shape is {array.shape}")
        return array[..., sources]
