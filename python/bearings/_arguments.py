"""Puts Python's values in the types that the library takes, or raises ValueError."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bearings import _core

Text = str | bytes | bytearray | memoryview | Sequence[str] | NDArray[Any]
Integer = TypeVar("Integer", np.int8, np.int64)

_EXACT_FLOATS = 2**53


def number(name: str, value: float, least: int = -(2**63), most: int = 2**63 - 1) -> int:
    if not (least <= value <= most and value == int(value)):
        raise ValueError(f"{name}: found {value}, expected a whole number from {least} to {most}")
    return int(value)


def resources(threads: int | None, memory: int | None) -> _core.Resources:
    return _core.Resources(
        0 if threads is None else number("threads", threads, 1, _core.most_threads),
        0 if memory is None else number("memory", memory, 1),
    )


def text(letters: Text) -> str | bytes:
    """Anything but str and bytes is copied, since another thread could change it meanwhile."""
    if isinstance(letters, str | bytes):
        return letters
    array = np.asarray(letters)
    if array.dtype.kind in "UO":
        return "".join(array)
    if array.itemsize != 1:
        raise ValueError(f"found values of type {array.dtype}, expected letters")
    return array.tobytes()


def column(name: str, values: ArrayLike, kind: type[Integer]) -> NDArray[Integer]:
    """`values` as a flat array of `kind`, unless that would change one of them."""
    given = np.asarray(values)
    if given.ndim != 1:
        raise ValueError(f"{name}: found {given.ndim} dimensions, expected 1")
    if given.dtype == kind:
        return np.ascontiguousarray(given)
    limits = np.iinfo(kind)
    least, most = int(limits.min), int(limits.max)
    if given.dtype.kind == "f":  # A larger float may have been rounded already.
        least, most = max(least, 1 - _EXACT_FLOATS), min(most, _EXACT_FLOATS - 1)
    with np.errstate(invalid="ignore"):
        fits = (given >= least) & (given <= most) & (given == given // 1)
    for ant in np.flatnonzero(~fits):
        number(f"{name} of ant {ant + 1}", given[ant : ant + 1].tolist()[0], least, most)
    return given.astype(kind)


def _direction_words(given: NDArray[Any]) -> NDArray[np.int8]:
    """Each item is one direction, as a field of the command's table is."""
    words = given.astype(str).ravel().tolist()
    ways = {word: _core.direction_of(word.strip()) for word in set(words)}
    result = np.array([ways[word] for word in words], np.int8)
    for ant in np.flatnonzero(result == 0):
        raise ValueError(
            f"direction of ant {ant + 1}: found {words[ant]!r}, "
            "expected L, R, P, left, right, -1 or 1"
        )
    return column("direction", result.reshape(given.shape), np.int8)


def directions(values: Text | ArrayLike) -> NDArray[np.int8]:
    if isinstance(values, str | bytes):
        return _core.read_directions(values)
    given = np.asarray(values)
    if given.dtype.kind in "US" or (given.size > 0 and isinstance(given.flat[0], str)):
        return _direction_words(given)
    return column("direction", given, np.int8)
