"""The Python package. The C++ tests prove the answers; these cover what the binding adds."""

import gc
import gzip
import signal
import sys
import threading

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
        whole = array.base if isinstance(array.base, np.ndarray) else array
        assert type(whole.base).__name__ == "PyCapsule"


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
        (lambda: bearings.unique("absent.fa"), "cannot open absent.fa"),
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
