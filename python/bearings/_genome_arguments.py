"""Puts genomes, and questions about them, in the types that the library takes."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from bearings import _arguments, _core
from bearings._arguments import encoded, number, reject

Path = str | os.PathLike[str]
Genome = Path | bytes | Iterable[Path] | Mapping[str, str | bytes]
Kind = Literal["single", "multi", "start", "count", "inverse"]
ReadLengths = int | Iterable[int]

_LONGEST_FILE_NAME = 255


class Source(NamedTuple):
    paths: list[bytes]
    records: list[tuple[bytes, str | bytes]]


def is_bare(genome: Genome) -> bool:
    return isinstance(genome, bytes) or (
        isinstance(genome, str) and "." not in genome and "/" not in genome
    )


def source(name: str, genome: Any) -> Source:
    if is_bare(genome):
        if len(genome) <= _LONGEST_FILE_NAME and os.path.lexists(genome):
            raise ValueError(
                f"{name}: {genome!r} is ambiguous, as it could be bases or the file of that name: "
                f"pass pathlib.Path({os.fsdecode(genome)!r}) or {{'name': {genome!r}}}"
            )
        if genome[:1] in (">", b">"):
            raise ValueError(f"{name}: found FASTA text, expected the path of its file, or bases")
        genome = {"sequence": genome}
    if isinstance(genome, Mapping):
        records = [
            (encoded(f"{name}, a name", key), _arguments.text(f"{name}[{key!r}]", bases))
            for key, bases in genome.items()
        ]
        return Source([], records)
    is_list = _arguments.is_list(genome) and not hasattr(genome, "read")
    paths = list(genome) if is_list else [genome]
    for path in paths:
        if not isinstance(path, str | bytes | os.PathLike):
            reject(name, path, "a path, a list of paths, a dict from names to bases, or bases")
    return Source([_arguments.path(name, path) for path in paths], [])


def length_range(min_length: int, max_length: int | None) -> _core.LengthRange:
    longest = _core.longest_record
    return _core.LengthRange(
        number("min_length", min_length, 1, longest),
        number("max_length", longest if max_length is None else max_length, 1, longest),
    )


def question(k: int, track: Kind, bin: int, mismatches: int) -> _core.MappabilityOptions:
    return _core.MappabilityOptions(
        number("k", k, 1, _core.longest_read),
        str(track),
        number("bin", bin, 1, _core.longest_record),
        number("mismatches", mismatches, 0, _core.most_mismatches),
    )


def questions(
    k: Any,
    track: Kind,
    bin: int,
    mismatches: int,
) -> list[_core.MappabilityOptions]:
    """One for each different read length."""
    asked = [question(one, track, bin, mismatches) for one in (k if _arguments.is_list(k) else [k])]
    if not asked:
        reject("k", k, "at least one read length")
    return list({options.k: options for options in asked}.values())
