import copy
import io
import json
import os
from collections.abc import Iterator
from itertools import pairwise
from numbers import Real
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from bearings import _arguments, _core
from bearings._arguments import reject
from bearings._genome_arguments import (
    Genome,
    Kind,
    Path,
    ReadLengths,
    is_bare,
    length_range,
    question,
    questions,
    source,
)
from bearings._regions import Region, Regions, Table, place_columns

Values = Any
"""One array for bare bases. Otherwise a dict from each record's name to its array, or under regions
from each joined region's (name, start, end)."""


class Track:
    """The answer to one question of a `Survey`. Its values are computed as they are read."""

    def __init__(self, survey: "Survey", stream: _core.TrackStream, bin: int) -> None:
        self._survey, self._stream, self._bin = survey, stream, bin

    def arrays(self) -> Values:
        """All its values, as `unique` and `mappability` return them."""
        values, starts = self._stream.collect()
        names = self._survey._names
        parts = (values[start:end] for start, end in pairwise(starts))
        if self._survey._regions is not None:
            keys = [(names[record], *ends) for record, *ends in self._stream.parts().tolist()]
            return dict(zip(keys, parts, strict=True))
        return values if self._survey._is_bare else dict(zip(names, parts, strict=True))

    def pieces(self, size: int = 1 << 20) -> Iterator[tuple[str, int, NDArray[Any]]]:
        """Yields a record's name, a start from 0, and up to `size` values from that base on."""
        size = _arguments.number("size", size, 1)
        for part, (record, start, _) in enumerate(self._stream.parts().tolist()):
            total = self._stream.size(part)
            for first in range(0, total, size):
                values = self._stream.read(part, first, min(size, total - first))
                yield self._survey._names[record], start + first * self._bin, values

    def means(self) -> NDArray[np.float64]:
        """The mean over each region as it was given, or over each record. NaN for an empty one."""
        return self._stream.means()

    def summary(self) -> dict[str, Any]:
        """What the command's --summary writes."""
        return dict(json.loads(self._stream.summary()))


class Survey:
    """Questions about one genome, which is read once. The exact lengths are found at most once.

    `genome` is a FASTA path, a list of them, a dict from names to bases, or bare bases. A str is a
    path if it has a dot or a slash in it. `against` takes the same forms: it also counts as a place
    to match, but is not reported.
    """

    def __init__(
        self,
        genome: Genome,
        *,
        against: Genome | None = None,
        forward_only: bool = False,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        self._resources = _arguments.resources(threads, memory)
        own = source("genome", genome)
        others = source("against", [] if against is None else against)
        self._genome = _core.Genome(own, others, self._resources)
        self._inputs = own.paths + others.paths
        self._regions: Table | None = None
        self._names = self._genome.names()
        self._is_bare = is_bare(genome)
        self._core = _core.Survey(self._genome, bool(forward_only), self._resources)

    def within(self, regions: Regions | None = None, *, region: Region | None = None) -> "Survey":
        """A survey that shares this one's work, and reports on these regions instead.

        `regions` is a BED file, or rows of a name, a start and an end: from 0 and half open.
        `region` is "NAME" or "NAME:FIRST-LAST", or a list of them: from 1 and inclusive.
        """
        if regions is None and region is None:
            return self
        part = copy.copy(self)
        part._regions = table = Table(self._genome, self._names, region, regions, self._resources)
        part._inputs = self._inputs + table.paths
        part._core = self._core.within(table.triples, b"")
        return part

    def lengths(self, *, min_length: int = 1, max_length: int | None = None) -> Track:
        """See `bearings.unique`."""
        return Track(self, self._core.lengths(length_range(min_length, max_length)), 1)

    def mappability(
        self, k: int, *, mismatches: int = 0, track: Kind = "single", bin: int = 1
    ) -> Track:
        """See `bearings.mappability`. With mismatches, and for counts, each call matches anew.

        So may the first other call, where that is faster than finding the lengths.
        """
        return Track(self, self._core.mappability(question(k, track, bin, mismatches)), int(bin))

    def per_region(
        self, k: ReadLengths, *, mismatches: int = 0, track: Kind = "single"
    ) -> dict[str, Any]:
        """The columns of a table with a row for each region, or else for each record.

        They are "chrom", "start", "end", any further fields, then the track's mean for each k.
        """
        means = {}
        asked = questions(k, track, 1, mismatches)
        self._core.expect(asked)
        for options in asked:
            stream = self._core.mappability(options)
            means[f"k{options.k}"], records = stream.means(), stream.parts()
            del stream  # Its memory is the next one's.
        if (table := self._regions) is None:
            return place_columns(self._names, records) | means
        return table.columns() | means

    def summary(self, k: ReadLengths | None = None, *, mismatches: int = 0) -> dict[str, Any]:
        """What the command's --summary writes. Without k, it lists common read lengths."""
        if k is None and mismatches == 0:
            return self.lengths().summary()
        asked = questions(k, "single", 1, mismatches)
        self._core.expect(asked)
        summaries = [Track(self, self._core.mappability(one), 1).summary() for one in asked]
        return summaries[0] | {"reads": [summary["reads"][0] for summary in summaries]}

    def write_lengths(
        self,
        output: Path | IO[bytes],
        *,
        min_length: int = 1,
        max_length: int | None = None,
        format: str | None = None,
        per_record: bool = False,
        bgzip: bool = False,
    ) -> None:
        """Writes what `bearings unique` does: to a path, all or nothing, or to a binary file."""
        options = _core.OutputOptions()
        options.per_record, options.bgzip = bool(per_record), bool(bgzip)
        self._write(output, length_range(min_length, max_length), format, options)

    def write_mappability(
        self,
        output: Path | IO[bytes],
        k: ReadLengths,
        *,
        mismatches: int = 0,
        track: Kind = "single",
        bin: int = 1,
        format: str | None = None,
        at_least: float | None = None,
        per_region: bool = False,
        per_record: bool = False,
        bgzip: bool = False,
    ) -> None:
        """Writes what `bearings mappability` does, as `write_lengths` would.

        With a list of k, however short, a path is a folder, except under `per_region`.
        """
        if not (at_least is None or isinstance(at_least, Real)):
            reject("at_least", at_least, "a number above 0 and at most 1")
        options = _core.OutputOptions()
        # A NumPy float32 means what it prints: widened, 0.4 would be above the value 0.4.
        options.at_least = float(str(at_least)) if isinstance(at_least, np.floating) else at_least
        options.folder = _arguments.is_list(k) and isinstance(output, str | os.PathLike)
        options.per_region = bool(per_region)
        options.per_record, options.bgzip = bool(per_record), bool(bgzip)
        self._write(output, questions(k, track, bin, mismatches), format, options)

    def _write(
        self,
        output: Any,
        asked: _core.LengthRange | list[_core.MappabilityOptions],
        format: str | None,
        options: _core.OutputOptions,
    ) -> None:
        options.format = None if format is None else str(format)
        survey = self._core
        if options.per_region and self._regions is not None:  # Only this table needs their text.
            survey = survey.within(self._regions.triples, self._regions.text())
        if isinstance(output, str | os.PathLike):
            _core.write(survey, _arguments.path("output", output), asked, options, self._inputs)
        elif hasattr(output, "write") and not isinstance(output, io.TextIOBase | io.RawIOBase):
            _core.write(survey, output.write, asked, options, self._inputs)
        else:
            reject("output", output, "a path, or a buffered binary file as from open(path, 'wb')")
