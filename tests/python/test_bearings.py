"""The Python package. The C++ tests prove the answers; these cover what the binding adds."""

import gc
import gzip
import io
import os
import signal
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import bearings

GAATTCAA = [7, 6, 5, 4, 3, 2, 0, 0]


def random_text(alphabet, size):
    letters = np.frombuffer(alphabet, np.uint8)
    return letters[np.random.default_rng(1).integers(len(letters), size=size, dtype="u1")].tobytes()


def as_lists(records):
    return {name: values.tolist() for name, values in records.items()}


@pytest.mark.parametrize(
    "road",
    [
        "LLPPLPL",
        "7\r\nllr rlrl\r\n",
        b"LLPPLPL",
        bytearray(b"LLPPLPL"),
        memoryview(b"LLPPLPL"),
        list("LLPPLPL"),
        np.array(list("LLPPLPL")),
        np.array(list("LLPPLPL"), dtype=object),
        np.frombuffer(b"L.L.P.P.L.P.L", np.uint8)[::2],
    ],
    ids=lambda road: type(road).__name__,
)
def test_every_form_of_letters(road):
    assert bearings.turns(road).tolist() == [1, 2, 1, 2, 2, 2, 1]
    assert bearings.ants(road).tolist() == [0, 0, 1, 3, 3, 2, 1]


def test_results_view_the_librarys_memory_and_keep_it_alive():
    arrays = [
        bearings.turns("L" * 100_000)[-3:],
        bearings.bounce([0, 2, 4], "RLL").collisions,
        bearings.unique({"a": "GAATTCAA"})["a"],
    ]
    gc.collect()
    bearings.turns("LP" * 50_000)
    assert [array.tolist() for array in arrays] == [[3, 2, 1], [1, 2, 1], GAATTCAA]
    for array in arrays:
        owner = array
        while isinstance(owner, np.ndarray | memoryview):
            owner = owner.base if isinstance(owner, np.ndarray) else owner.obj
        assert type(owner).__name__ == "Memory"
        assert array.flags.writeable


@pytest.mark.parametrize(
    "directions",
    ["RLR", b"PLP", [b"R", b"L", b"R"], ["right", " Left", "+1"], [1, -1, 1], [1.0, -1, 1]],
)
@pytest.mark.parametrize("kind", [np.int64, np.uint8, np.float64, object])
def test_bounce_on_a_ring(directions, kind):
    outcome = bearings.bounce(np.array([0, 3, 6], kind), directions, ring=8, time=3)
    assert outcome.position.tolist() == [1, 3, 0]
    assert outcome.fell_at is None


def test_bounce_on_a_stick_and_between_walls():
    outcome = bearings.bounce([3, 6, 13, 8, 1], "LLLRR", stick=14)
    assert outcome.position is None
    assert outcome.fell_at.tolist() == [6, 13, 6, 13, 3]
    assert bearings.bounce([4, 6, 8], "RRR", walls=10, time=5).position.tolist() == [7, 9, 9]
    assert bearings.bounce([-(10**18)], "L", time=1e18).position.tolist() == [-2 * 10**18]


def test_every_form_of_genome(tmp_path):
    plain, zipped = tmp_path / "a.fa", tmp_path / "b.fa.gz"
    plain.write_text(">a first\nGAAT\ntcaa\n>empty\n")
    zipped.write_bytes(gzip.compress(b">b\nNN\n"))
    expected = {"a": GAATTCAA, "empty": []}
    assert bearings.unique("GAATTCAA").tolist() == bearings.unique(b"gaattcaa").tolist() == GAATTCAA
    for genome in (plain, str(plain), {"a": "GAATTCAA", "empty": b""}):
        assert as_lists(bearings.unique(genome)) == expected
    assert as_lists(bearings.unique([plain, str(zipped)])) == expected | {"b": [0, 0]}


def test_a_missing_genome_raises_the_usual_errors(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        bearings.unique("nope.fa")
    assert raised.value.filename == "nope.fa"
    with pytest.raises(IsADirectoryError):
        bearings.unique(tmp_path)


@pytest.mark.parametrize("name", ["chrM", "data", b"data"])
def test_bases_that_also_name_a_file_are_refused(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    path = Path(os.fsdecode(name))
    assert len(bearings.unique(name)) == 4
    path.write_text(">a\nGAATTCAA\n")
    with pytest.raises(ValueError, match=r"genome: .* ambiguous, as it could be bases or the file"):
        bearings.unique(name)
    assert (
        as_lists(bearings.unique(path)) == as_lists(bearings.unique(f"./{path}")) == {"a": GAATTCAA}
    )


@pytest.mark.parametrize("text", [">a\nGAATT", b">a\nGAATT"])
def test_fasta_text_is_told_from_bases(text):
    with pytest.raises(ValueError, match="genome: found FASTA text, expected the path"):
        bearings.unique(text)


def test_a_list_of_k_gives_a_dict_by_k():
    for lengths in ([4, 2, 4], np.array([4, 2]), iter([4, 2])):
        by_k = bearings.mappability("GAATTCAA", lengths, bin=8)
        assert list(as_lists(by_k).items()) == [(4, [0.625]), (2, [0.25])]


def test_a_track_comes_in_pieces():
    def pieces(track, size):
        return [(name, start, values.tolist()) for name, start, values in track.pieces(size)]

    survey = bearings.Survey({"a": "GAATTCAA", "empty": "", "b": "N"})
    assert pieces(survey.lengths(), 5) == [
        ("a", 0, GAATTCAA[:5]),
        ("a", 5, [2, 0, 0]),
        ("b", 0, [0]),
    ]
    assert pieces(survey.mappability(4, bin=2), 3) == [
        ("a", 0, [0, 0.5, 1]),
        ("a", 6, [1]),
        ("b", 0, [0]),
    ]


def test_writers_take_paths_and_open_files(tmp_path):
    genome = tmp_path / "g.txt"
    genome.write_text(">a\nGAATTCAA\n")
    survey = bearings.Survey(genome)
    survey.write_mappability(tmp_path / "m.bed", 4, track="multi", at_least=0.5)
    assert (tmp_path / "m.bed").read_text().split()[:3] == ["a", "4", "7"]
    survey.write_mappability(tmp_path / "several", [4, 5])
    assert (tmp_path / "several/k5.bedgraph").read_text() == "a\t0\t2\t0\na\t2\t8\t1\n"
    for format, extension in (("wig", "wig"), ("bigwig", "bw")):
        survey.write_lengths(tmp_path / f"u.{extension}")
        survey.write_lengths(file := io.BytesIO(), format=format)
        assert file.getvalue() == (tmp_path / f"u.{extension}").read_bytes() != b""
    with pytest.raises(ValueError, match="is also an input"):
        survey.write_lengths(genome)
    with pytest.raises(FileNotFoundError):
        survey.write_lengths(tmp_path / "absent/u.wig")


def test_an_error_of_the_open_file_reaches_the_caller():
    class Full(io.BytesIO):
        def write(self, data):
            if self.tell() > 1_000_000:
                raise EOFError("full")
            return super().write(data)

    with pytest.raises(EOFError, match="full"):
        bearings.Survey(random_text(b"ACGT", 2_000_000), threads=4).write_lengths(Full())


def test_the_environment_limits_the_kernels(monkeypatch):
    monkeypatch.setenv("BEARINGS_ISA", "portable")
    assert bearings.kernels() == "portable"
    assert bearings.unique("GAATTCAA").tolist() == GAATTCAA
    monkeypatch.setenv("BEARINGS_ISA", "sse2")
    with pytest.raises(ValueError, match="BEARINGS_ISA: found 'sse2'"):
        bearings.turns("L")


def test_genome_options():
    assert bearings.unique("GAATTC", forward_only=True).tolist() == [1, 2, 2, 2, 2, 1]
    ranged = bearings.unique("GAATTCAA", min_length=3, max_length=5)
    assert ranged.tolist() == [0, 0, 5, 4, 3, 3, 0, 0]
    assert bearings.mappability("GAATTCAA", 4).tolist() == [0, 0, 0, 1, 1, 1, 1, 1]
    multi = bearings.mappability("GAATTCAA", 4, track="multi")
    assert multi.tolist() == [0, 0, 0, 0.25, 0.5, 0.5, 0.5, 0.25]
    assert bearings.Uniqueness("GAATTCAA").mappability(4, bin=4).tolist() == [0.25, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bearings.turns("3\nLXP"), "<text>:2:2: found 'X', expected a letter L, P or R"),
        (lambda: bearings.ants(""), "found no letters"),
        (lambda: bearings.ants([0, 1]), "expected letters"),
        (lambda: bearings.turns("L", threads=-1), "threads: found -1"),
        (lambda: bearings.bounce([1, 1], "LR"), "both at position 1"),
        (lambda: bearings.bounce([], []), "number of ants: found 0"),
        (lambda: bearings.bounce([1, 2], "L"), "number of directions: found 1"),
        (lambda: bearings.bounce([[1, 2]], "LR"), "position: found 2 dimensions"),
        (lambda: bearings.bounce([1, 2.5], "LR"), "position of ant 2: found 2.5"),
        (lambda: bearings.bounce([float("nan")], "L"), "position of ant 1: found nan"),
        (lambda: bearings.bounce([2**53 + 1, 0.0], "LR"), "position of ant 1"),
        (lambda: bearings.bounce([2**64 - 1], "L"), "position of ant 1: found 1844"),
        (lambda: bearings.bounce([2**70], "L"), "position of ant 1: found 1180"),
        (lambda: bearings.bounce([1], [257]), "direction of ant 1: found 257"),
        (lambda: bearings.bounce([1], [0]), "direction of ant 1: found 0"),
        (lambda: bearings.bounce([1], "L", ring=5), "found no time"),
        (lambda: bearings.bounce([1], "L", ring=5, stick=5), "at most one arena"),
        (lambda: bearings.bounce([1], "L", time=0.5), "time: found 0.5"),
        (lambda: bearings.unique("MEEPQ"), "found 'E'"),
        (lambda: bearings.unique(io.StringIO(">a\nAC\n")), "genome: found an open file"),
        (lambda: bearings.unique(7), "genome: found 7, expected a path"),
        (lambda: bearings.unique(["a.fa", None]), "genome: found None"),
        (lambda: bearings.unique("a.fa\0b"), "genome: .* null byte"),
        (lambda: bearings.unique({1: "AC"}), "genome, a name: found 1"),
        (lambda: bearings.unique({"a": None}), r"genome\['a'\]: found None"),
        (lambda: bearings.turns(io.StringIO("LP")), "road: found an open file"),
        (lambda: bearings.turns("L", memory="lots"), "memory: found 'lots'"),
        (lambda: bearings.turns("L", threads="2"), "threads: found '2'"),
        (lambda: bearings.bounce([1, None], "LR"), "position of ant 2: found None"),
        (lambda: bearings.bounce(["1"], "L"), "position of ant 1: found '1'"),
        (lambda: bearings.mappability("ACGT", "24,36"), "k: found '24,36'"),
        (lambda: bearings.mappability("ACGT", []), "k: found \\[\\]"),
        (lambda: bearings.Uniqueness("ACGT").mappability([2, 3]), r"k: found \[2, 3\]"),
        (lambda: bearings.Survey("ACGT").write_lengths(io.StringIO()), "output: found an open"),
        (lambda: bearings.Survey("ACGT").write_lengths("x.bb"), "x.bb"),
        (lambda: bearings.unique("ACGT", min_length=5, max_length=4), "maximum length, 4"),
        (lambda: bearings.mappability("absent.fa", 10**8 + 1), "from 1 to 100000000$"),
        (lambda: bearings.bounce([1, 2], ["RL", ""]), "direction of ant 1: found 'RL'"),
        (lambda: bearings.mappability("ACGT", 0), "k: found 0"),
        (lambda: bearings.mappability("ACGT", 2, track="both"), "track: found 'both'"),
    ],
)
def test_bad_input_raises_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_too_small_a_budget_raises_memory_error():
    with pytest.raises(MemoryError, match="memory"):
        bearings.turns("LP" * 1_000_000, memory=1000)
    with pytest.raises(MemoryError, match=r"the limit given is 2M$"):
        bearings.Uniqueness(random_text(b"ACGT", 1_000_000), memory="2M")
    assert bearings.unique("GAATTCAA", memory="4G").tolist() == GAATTCAA


def test_other_threads_run_and_ctrl_c_stops_the_call():
    text = random_text(b"LP", 100_000_000)
    native_exits = []
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    # A call that ran to its end would return, and only then see the signal.
    sys.setprofile(lambda _frame, event, _function: native_exits.append(event))
    with pytest.raises(KeyboardInterrupt):
        bearings.turns(text, threads=1)
    sys.setprofile(None)
    signal.signal(signal.SIGINT, previous)
    assert "c_exception" in native_exits
