"""The suites on genomes. A suite makes each input just before it yields the case."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench import checks, inputs, synthetic
from bench.places import BEARINGS, OUTPUT
from bench.selection import Selection
from bench.timing import Case, Program

REAL = {
    "ecoli": [(20, 2), (24, 1), (36, 0), (36, 2), (100, 2), (100, 4), (1000, 4)],
    "pfalciparum": [(36, 2), (100, 2), (150, 2)],
    "chrx": [(35, 1), (36, 0), (36, 2), (100, 2)],
}
STRAINS = {"saureus": [(36, 2), (100, 2)], "vcholerae": [(36, 2), (100, 2)]}
ENEMIES = [
    ("centromere", "satellites", 2_500_000, (36, 2)),
    ("centromere", "satellites", 2_500_000, (100, 2)),
    ("microsatellites", "microsatellites", 1_000_000, (36, 2)),
    ("twenty-strains", "twenty-strains", 20_000_000, (100, 2)),
    ("short-k", "random", 800_000, (12, 2)),
    ("long-k", "twenty-strains", 2_000_000, (5000, 4)),
]
"""Each one's name, made-up genome, size and (K, E). GenMap takes up to about 20 s on each."""


def threads() -> int:
    return min(2, len(os.sched_getaffinity(0)))


def bearings(line: str, *more: Path | str | int) -> Program:
    """A genome command on two threads, whose output is not compared."""
    return Program(
        [BEARINGS, *line.split(), *more, "--threads", threads(), "-o", OUTPUT], solves=False
    )


def genomes(selection: Selection) -> Iterator[Case]:
    """unique, from FASTA to newmap files on two threads, beside the suffix-array pipelines"""

    def case(name: str, fasta: Path, group: str) -> Case:
        peers = selection.solvers(fasta, [fasta, OUTPUT])
        ours = bearings("unique --format=newmap", fasta)
        return Case(name, inputs.count_bases(fasta), ours, peers, group)

    for name in inputs.GENOMES:
        if selection.wants(name, "real"):
            yield case(name, inputs.genome(name), "real")
    if selection.wants("copies"):
        yield case("copies", inputs.near_copies(selection.seed), "")
    for size in selection.sizes or [20_000_000]:
        for name in synthetic.HARD_GENOMES:
            if selection.wants(name, "hard"):
                yield case(name, inputs.made_up(name, size, selection.seed), "hard")


def mismatches(selection: Selection) -> Iterator[Case]:
    """mappability --track count on two threads, beside one run of GenMap (20 minutes in all)"""

    def case(name: str, fasta: Path, group: str, k: int, errors: int) -> Case:
        ours = bearings(f"mappability -k {k} -e {errors} --track=count --format=wig", fasta)
        found = Case(f"{name} ({k}, {errors})", inputs.count_bases(fasta), ours, group=group)
        if shutil.which("genmap") and "genmap" not in selection.skipped_peers:
            found.inspect = partial(checks.run_genmap, fasta, k, errors, threads())
        return found

    for group, rows in (("real", REAL), ("strains", STRAINS)):
        for name, pairs in rows.items():
            for k, errors in pairs:
                if selection.wants(name, group, f"{name}-{k}-{errors}"):
                    yield case(name, inputs.genome(name), group, k, errors)
    for name, kind, size, (k, errors) in ENEMIES:
        if selection.wants(name, "enemies", f"{name}-{k}-{errors}"):
            fasta = inputs.made_up(kind, max(selection.sizes or [size]), selection.seed)
            yield case(name, fasta, "enemies", k, errors)


def regions(selection: Selection) -> Iterator[Case]:
    """parts of chrX and other genomes against it, beside the whole job; BGZF beside bgzip"""
    chrx = inputs.genome("chrx")
    size = inputs.count_bases(chrx)
    inexact, exact = "mappability -k 100 -e 2", "mappability -k 100"
    whole = {"whole": bearings(inexact, chrx)}
    if selection.wants("percent"):
        bed = inputs.bed_file(chrx, 100, size // 10_000 + 1, selection.seed)
        yield Case(
            "1% in 100 regions, (100, 2)", size, bearings(inexact, chrx, "--regions", bed), whole
        )
    if selection.wants("against"):
        virus = inputs.made_up("random", min(size, 30_000), selection.seed)
        yield Case(
            "30 kbp against it, (100, 2)", size, bearings(inexact, virus, "--against", chrx), whole
        )
    for count in (selection.sizes or [1_000_000]) if selection.wants("rows") else []:
        bed = inputs.bed_file(chrx, count, 200, selection.seed)
        for option in ("--regions", "--per-region --regions"):
            ours = bearings(f"{exact} {option}", bed, chrx)
            yield Case(
                f"{count:,} rows, {option.split()[0]}", size, ours, {"whole": bearings(exact, chrx)}
            )
    for line in (
        ("mappability -k 24 --format=bed", "mappability -k 24 --track=multi")
        if selection.wants("bgzf")
        else ()
    ):
        piped = '"$@" | bgzip --threads "$0" > "$OUTPUT"'
        plain: list[str | Path] = [BEARINGS, *line.split(), chrx, f"--threads={threads()}"]
        bgzip = Program(
            ["env", f"OUTPUT={OUTPUT}", "sh", "-c", piped, threads(), *plain], solves=False
        )
        yield Case(
            line.removeprefix("mappability ") + ", BGZF",
            size,
            bearings(line, chrx, "--bgzip"),
            {"bgzip": bgzip},
        )


def files(selection: Selection) -> Iterator[Case]:
    """what reading and writing cost: gzip to bigWig, and short records, beside the plainest job"""
    if selection.wants("gzip"):
        chrx = inputs.genome("chrx")
        ours = bearings("unique --format=bigwig", inputs.gzipped_genome("chrx"))
        plainest = {"FASTA to newmap": bearings("unique --format=newmap", chrx)}
        yield Case("chrx, gzip to bigWig", inputs.count_bases(chrx), ours, plainest)
    lines = [f"unique --format={form}" for form in ("wig", "bedgraph", "tsv", "bigwig")]
    for size in (selection.sizes or [60_000_000]) if selection.wants("records") else []:
        short, long = (
            inputs.made_up(kind, size, selection.seed) for kind in ("short-records", "random")
        )
        for line in [*lines, "mappability -k 24 --format=bed"]:
            name = f"records of 60, {line.partition('=')[2]}"
            yield Case(name, size, bearings(line, short), {"one record": bearings(line, long)})


def human(selection: Selection) -> Iterator[Case]:
    """a synthetic human-like genome within 12G, with samples confirmed by direct search"""
    if selection.wants("unique"):
        chrx = inputs.genome("chrx")
        yield Case("chrx", inputs.count_bases(chrx), bearings("unique --format=newmap", chrx))
    for size in selection.sizes or [3_100_000_000]:
        fasta = inputs.human_like(size, selection.seed)
        if selection.wants("unique"):
            ours = bearings("unique --format=newmap --memory=12G", fasta)
            yield Case("unique", size, ours, inspect=partial(checks.confirm_lengths, fasta))
        jobs = (("multi", 100, 0), ("multi", 100, 2), ("count", 100, 2), ("count", 36, 2))
        for track, k, e in jobs:
            if selection.wants(f"{track}-{k}-{e}"):
                line = f"mappability -k {k} -e {e} --track={track} --format=bigwig --memory=12G"
                confirm = partial(checks.confirm_track, fasta, k, e, track)
                yield Case(f"{track} ({k}, {e})", size, bearings(line, fasta), inspect=confirm)
