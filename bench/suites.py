"""What is timed. A suite makes each input just before it yields the case."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bench import inputs
from bench.places import BEARINGS, OUTPUT, SCRATCH, TOOLS
from bench.timing import Case, Program


@dataclass
class Selection:
    """The user's choices. Empty lists mean a suite's defaults."""

    sizes: list[int]
    names: list[str]
    seed: int
    peers: dict[str, str]
    """Outside programs for this suite, as name and command line."""
    skipped_peers: list[str]

    def wants(self, *names: str) -> bool:
        return not self.names or any(name in self.names for name in names)

    def solvers(self, source: Path, baseline_arguments: Iterable[Path] = ()) -> dict[str, Program]:
        """The built baselines, if they take `baseline_arguments`, and the outside peers."""
        found = {}
        for name in ("libsais", "divsufsort"):
            if baseline_arguments and (tool := TOOLS / f"{name}_baseline").exists():
                found[name] = Program([tool, *baseline_arguments])
        for name, line in self.peers.items():
            words = [word.format(input=source, output=OUTPUT) for word in shlex.split(line)]
            found[name] = Program([*words], stdin=source)
        return {name: peer for name, peer in found.items() if name not in self.skipped_peers}


def chosen_roads(selection: Selection, sizes: list[int]) -> Iterator[tuple[str, str, int, Path]]:
    for size in sizes:
        for family, group in inputs.families().items():
            if group != "ants" and selection.wants(family, group):
                yield family, group, size, inputs.road(family, size, selection.seed)


def roads(selection: Selection) -> Iterator[Case]:
    """turns beside the suffix-array pipelines"""
    for family, group, size, road in chosen_roads(
        selection, selection.sizes or [500_000, 5_000_000]
    ):
        ours = Program([BEARINGS, "turns", road])
        yield Case(family, size, ours, selection.solvers(road, [road]), group)


def genomes(selection: Selection) -> Iterator[Case]:
    """unique, from FASTA to newmap files on two threads, beside the suffix-array pipelines"""
    for name in filter(selection.wants, inputs.GENOMES):
        fasta = inputs.genome(name)
        ours = Program([BEARINGS, "unique", fasta, "--format=newmap", "--threads=2", "-o", OUTPUT])
        yield Case(name, inputs.count_bases(fasta), ours, selection.solvers(fasta, [fasta, OUTPUT]))


def ants(selection: Selection) -> Iterator[Case]:
    """ants through a pipe, beside cat on the same input and output"""
    answers = SCRATCH / "ants.out"
    for size in selection.sizes or [300_000, 30_000_000]:
        for family in selection.names or ["random"]:
            row = inputs.road(family, size, selection.seed)
            peers = {"cat": Program(["cat", row, answers], solves=False)} | selection.solvers(row)
            ours = Program([BEARINGS, "ants", row])
            yield Case(family, size, ours, peers, piped=True, inspect=keep_as(answers))


def keep_as(copy: Path) -> Callable[[Path], None]:
    def keep(result: Path) -> None:
        copy.unlink(missing_ok=True)
        copy.hardlink_to(result)

    return keep


SUITES = {suite.__name__: suite for suite in (roads, genomes, ants)}
