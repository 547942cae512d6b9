import os
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal

from numpy.typing import NDArray

from bearings import _arguments, _core

Path = str | os.PathLike[str]
Genome = Path | bytes | Sequence[Path] | Mapping[str, str | bytes]
Track = Literal["single", "multi"]
Values = Any
"""One array for bare bases. Otherwise a dict from each record's name to its array."""


def _length_range(min_length: int, max_length: int | None) -> tuple[int, int]:
    longest = _core.most_record_bases
    least = _arguments.number("min_length", min_length, 1, longest)
    most = _arguments.number(
        "max_length", longest if max_length is None else max_length, 1, longest
    )
    _core.check_range(least, most)
    return least, most


def _track_options(k: int, track: Track, bin: int) -> tuple[int, bool, int]:
    if track not in ("single", "multi"):
        raise ValueError(f"track: found {track!r}, expected 'single' or 'multi'")
    k = _arguments.number("k", k, 1, _core.longest_read)
    return k, track == "multi", _arguments.number("bin", bin, 1, _core.most_record_bases)


class Uniqueness:
    """Which substrings of a genome occur exactly once. Making it is the work; questions are quick.

    `genome` is a FASTA path, a list of them, a dict from names to bases, or bare bases. A str is a
    path if it has a dot or a slash in it.
    """

    def __init__(
        self,
        genome: Genome,
        *,
        forward_only: bool = False,
        threads: int | None = None,
        memory: int | None = None,
    ) -> None:
        resources = _arguments.resources(threads, memory)
        self._bare = False
        if isinstance(genome, os.PathLike) or (
            isinstance(genome, str) and ("." in genome or "/" in genome)
        ):
            genome = [genome]
        elif isinstance(genome, str | bytes):
            genome, self._bare = {"sequence": genome}, True
        if isinstance(genome, Mapping):
            records = [(name, _arguments.text(bases)) for name, bases in genome.items()]
            loaded = _core.Genome.from_sequences(records)
        else:
            loaded = _core.Genome.from_fasta([os.fsencode(path) for path in genome], resources)
        self._names = loaded.names()
        self._core = _core.Uniqueness(loaded, forward_only, resources)

    def lengths(self, *, min_length: int = 1, max_length: int | None = None) -> Values:
        """As `unique`."""
        return self._by_record(*self._core.lengths(*_length_range(min_length, max_length)))

    def mappability(self, k: int, *, track: Track = "single", bin: int = 1) -> Values:
        """As `mappability`."""
        return self._by_record(*self._core.mappability(*_track_options(k, track, bin)))

    def _by_record(self, values: NDArray[Any], starts: list[int]) -> Values:
        if self._bare:
            return values
        parts = (values[start:end] for start, end in pairwise(starts))
        return dict(zip(self._names, parts, strict=True))


def unique(
    genome: Genome,
    *,
    min_length: int = 1,
    max_length: int | None = None,
    forward_only: bool = False,
    threads: int | None = None,
    memory: int | None = None,
) -> Values:
    """For each base, the length of the shortest substring from there that occurs once, or 0.

    Returns a uint32 array for bare bases, and otherwise a dict with one for each record. See
    `Uniqueness` for the forms of `genome`.
    """
    _length_range(min_length, max_length)  # Fail before the work.
    uniqueness = Uniqueness(genome, forward_only=forward_only, threads=threads, memory=memory)
    return uniqueness.lengths(min_length=min_length, max_length=max_length)


def mappability(
    genome: Genome,
    k: int,
    *,
    track: Track = "single",
    bin: int = 1,
    forward_only: bool = False,
    threads: int | None = None,
    memory: int | None = None,
) -> Values:
    """For each base, whether any read of `k` bases over it is unique, or for "multi" what share is.

    Returns float32 means over `bin` bases, in the same shape as `unique`.
    """
    _track_options(k, track, bin)  # Fail before the work.
    uniqueness = Uniqueness(genome, forward_only=forward_only, threads=threads, memory=memory)
    return uniqueness.mappability(k, track=track, bin=bin)
