from bearings import _arguments
from bearings._genome_arguments import Genome, Kind, ReadLengths, length_range, questions
from bearings._regions import Region, Regions
from bearings._survey import Survey, Values


def unique(
    genome: Genome,
    *,
    min_length: int = 1,
    max_length: int | None = None,
    region: Region | None = None,
    regions: Regions | None = None,
    against: Genome | None = None,
    forward_only: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Values:
    """For each base, the length of the shortest substring from there that occurs once, or 0.

    Returns a uint32 array for bare bases, and otherwise a dict with one for each record. See
    `Survey` for the forms of `genome` and `against`, and `Survey.within` for those of regions.
    Under regions the dict has an array for each joined region, by (name, start, end).
    """
    length_range(min_length, max_length)  # Fail before the work.
    survey = Survey(
        genome, against=against, forward_only=forward_only, threads=threads, memory=memory
    ).within(regions, region=region)
    return survey.lengths(min_length=min_length, max_length=max_length).arrays()


def mappability(
    genome: Genome,
    k: ReadLengths,
    *,
    mismatches: int = 0,
    track: Kind = "single",
    bin: int = 1,
    region: Region | None = None,
    regions: Regions | None = None,
    against: Genome | None = None,
    forward_only: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Values:
    """How well reads of `k` bases map, if they match with up to `mismatches` differences.

    For each base, `track` gives: "single", whether any read over it is unique; "multi", what share
    of them is; "start", whether the read that starts there is; "count", how many reads match that
    one; "inverse", 1 divided by that.

    Returns float32 means over `bin` bases, in the same shape as `unique`. Counts are uint64, or
    float64 in bins. A list of k gives a dict of those by k.
    """
    asked = questions(k, track, bin, mismatches)  # Fail before the work.
    survey = Survey(
        genome, against=against, forward_only=forward_only, threads=threads, memory=memory
    ).within(regions, region=region)
    survey._core.expect(asked)
    by_k = {
        one.k: survey.mappability(one.k, mismatches=mismatches, track=track, bin=bin).arrays()
        for one in asked
    }
    return by_k if _arguments.is_list(k) else by_k[asked[0].k]


class Uniqueness:
    """Which substrings of a genome occur exactly once. Making it is the work; questions are quick.

    It is a `Survey` that matches at once and answers with arrays.
    """

    def __init__(
        self,
        genome: Genome,
        *,
        forward_only: bool = False,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        self._survey = Survey(genome, forward_only=forward_only, threads=threads, memory=memory)
        self._survey.lengths()

    def lengths(self, *, min_length: int = 1, max_length: int | None = None) -> Values:
        """As `unique`."""
        return self._survey.lengths(min_length=min_length, max_length=max_length).arrays()

    def mappability(self, k: int, *, track: Kind = "single", bin: int = 1) -> Values:
        """As `mappability`, for one k."""
        return self._survey.mappability(k, track=track, bin=bin).arrays()
