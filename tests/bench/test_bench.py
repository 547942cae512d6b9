"""The benchmark runs, and its checks can fail. Small random genomes stand in for the real ones."""

import gzip
import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/release"
TINY = ["--size", "3000", "--seconds", "0"]


@pytest.fixture
def fasta():
    bases = "".join(random.Random(1).choices("ACGTacgt", k=4000))
    return f">one record\n{bases}\nNNRN{bases[100:900]}\n>two\nGAATTCAA\n".encode()


@pytest.fixture
def bench(tmp_path, fasta):
    for name in ("ecoli", "pfalciparum", "chrx", "saureus", "vcholerae"):
        (tmp_path / f"{name}.fa.gz").write_bytes(gzip.compress(fasta))

    places = {"BEARINGS_BENCH_INPUTS": str(tmp_path), "BEARINGS_BENCH_RESULTS": str(tmp_path / "r")}

    def run_bench(*args, **variables):
        return subprocess.run(
            [sys.executable, "-m", "bench", *args, *TINY],
            cwd=ROOT,
            env=os.environ | places | variables,
            capture_output=True,
            text=True,
            check=False,
        )

    return run_bench


def test_every_suite_runs(bench):
    # An installed GenMap crashes where K is longer than the genome. A stand-in tests its part.
    for result in (bench(), bench("mismatches", "human", "--skip", "genmap")):
        assert result.returncode == 0, result.stderr
        assert all(" MB " in section for section in result.stdout.split("###")[1:])


STAND_IN = """#!{python}
import sys, pathlib, numpy, bearings
step, *words = sys.argv[1:]
given = dict(zip(words[::2], words[1::2]))
if step == "index":
    pathlib.Path(given["-I"]).symlink_to(given["-F"])
else:
    k, e = int(given["-K"]), int(given["-E"])
    counts = bearings.mappability(given["-I"], k, mismatches=e, track="count").values()
    (numpy.concatenate(list(counts)) + {error}).astype("u2").tofile(given["-O"] + ".freq16")
"""


@pytest.fixture
def with_genmap(bench, tmp_path):
    """Runs one row beside a program that takes GenMap's options, and is off by `error`."""

    def run_bench(error, *args):
        (tmp_path / "genmap").write_text(STAND_IN.format(python=sys.executable, error=error))
        (tmp_path / "genmap").chmod(0o755)
        path = f"{tmp_path}:{os.environ['PATH']}"
        return bench("mismatches", "--family", "ecoli-36-2", *args, PATH=path)

    return run_bench


def test_genmap_is_timed_only_if_it_agrees(with_genmap):
    assert "GenMap, map alone: geometric mean" in with_genmap(0).stdout
    assert "GenMap gives other counts" in with_genmap(1).stderr


def test_the_chart_joins_separate_runs(bench, with_genmap, tmp_path):
    with_genmap(0, "--cores", "1")
    with_genmap(1, "--cores", "1", "--isa", "portable", "--skip", "genmap").check_returncode()
    bench("roads", "--family", "thin")
    assert "###" not in bench("--chart", tmp_path / "chart.svg").stdout
    words = "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert all(part in words for part in ("(thin)", "portable, 1 core", "faster than GenMap"))
    settings = list((tmp_path / "r").glob("*-1/mismatches"))
    assert words.count("(ecoli (36, 2))") == 2 * len(settings)  # The mean, and the weakest.


@pytest.mark.parametrize(("k", "mismatches"), [(5, 0), (8, 2), (40, 3)])
def test_direct_search_counts_by_the_definition(tmp_path, fasta, k, mismatches):
    (tmp_path / "g.fa").write_bytes(fasta)
    text = b"".join(fasta.upper().split(b"\n")[1:3]) + b"NGAATTCAA"
    both = text + b"N" + text[::-1].translate(bytes.maketrans(b"ACGT", b"TGCA"))
    reads = np.lib.stride_tricks.sliding_window_view(np.frombuffer(both, np.uint8), k)
    whole = np.isin(reads, list(b"ACGT")).all(axis=1)
    starts = range(0, 4800, 7)
    near = (((reads[whole] != reads[start]).sum(axis=1) <= mismatches).sum() for start in starts)
    expected = [count * whole[start] for start, count in zip(starts, near, strict=True)]
    search = [BUILD / "bench/count_reads", tmp_path / "g.fa", str(k), str(mismatches)]
    printed = subprocess.check_output(search, input=b"".join(b"one %d\n" % at for at in starts))
    assert list(map(int, printed.split())) == expected


def test_an_outside_peer_is_timed_only_if_it_agrees(bench):
    def with_peer(command):
        return bench("roads", "--family", "random", "--peer", "roads", "mine", command)

    bearings = shlex.quote(str(BUILD / "bearings"))
    assert re.search(r"mine: geometric mean", with_peer(f"{bearings} turns").stdout)
    assert "mine gives another output" in with_peer(f"{bearings} ants {{input}}").stderr
    assert "false failed" in with_peer("false").stderr


def test_peak_memory_is_the_programs_own():
    def peak(*argv):
        measure = [BUILD / "bench/measure", os.devnull, os.devnull]
        return int(subprocess.check_output([*measure, *argv]).split()[1])

    ballast = b"x" * 100_000_000
    assert peak("true") < len(ballast) / 10
    assert peak(sys.executable, "-c", "b'x' * 100_000_000") > len(ballast)


@pytest.mark.parametrize("change", [1, -1, -1000])
def test_direct_search_catches_wrong_lengths(tmp_path, fasta, change):
    (tmp_path / "g.fa").write_bytes(fasta)
    subprocess.check_call([BUILD / "bench/divsufsort_baseline", "g.fa", "out"], cwd=tmp_path)
    confirm = [BUILD / "bench/confirm_lengths", "g.fa", "out", "100"]
    assert subprocess.call(confirm, cwd=tmp_path) == 0
    path = tmp_path / "out/one.unique.uint32"
    lengths = np.fromfile(path, "<i4")
    lengths[1000:3000] = np.maximum(lengths[1000:3000] + change, 0)
    lengths.tofile(path)
    assert subprocess.call(confirm, cwd=tmp_path) == 1
