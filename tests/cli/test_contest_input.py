"""Every form of input to turns and ants, good and bad, and the command line around it."""

import resource

import pytest

ANSWERS = {"turns": b"1\n2\n1\n2\n2\n2\n1\n", "ants": b"0 0 1 3 3 2 1\n"}
ENCODINGS = "(input must be ASCII or UTF-8, not UTF-16)"
GZIP = "(this looks like gzip: pipe it through gzip -dc)"
LETTER = "expected a letter L, P or R"
COMMANDS = ["turns", "ants", "unique", "mappability", "bounce", "generate", "submission"]

both_problems = pytest.mark.parametrize("problem", ANSWERS)


@pytest.mark.parametrize(
    ("problem", "letters", "answers"),
    [
        ("turns", "L", b"0\n"),
        ("turns", "LP", b"0\n0\n"),
        ("turns", "LLLLL", b"4\n4\n3\n2\n1\n"),
        ("ants", "L", b"0\n"),
        ("ants", "RLL", b"1 2 1\n"),
        ("ants", "LPPLPL", b"0 1 3 3 2 1\n"),
    ],
)
def test_samples(run, problem, letters, answers):
    assert run(problem, stdin=f"{len(letters)}\n{letters}\n").stdout == answers


@both_problems
@pytest.mark.parametrize(
    "text",
    [
        "7\nLLPPLPL\n",
        "7\nLLPPLPL",
        "LLPPLPL\n",
        "7 LLPPLPL",
        "7\r\nLLPPLPL\r\n",
        "7\rLLPPLPL\r",
        "\ufeff7\nLLPPLPL\n",
        "\ufeffLLPPLPL",
        "\n\n7\n\nLLPPLPL\n\n\n",
        "  7 \t\n LLPPLPL  \n",
        "7\nL L P P L P L\n",
        "7\nLL\nPPL\r\nP\rL\n",
        "7\nllpPLpl\n",
        "7\nLLRrLPL\n",
        "7\N{NO-BREAK SPACE}\nLLPPLPL\n",
    ],
)
def test_ways_of_saving_change_nothing(run, problem, text):
    result = run(problem, stdin=text)
    assert (result.stdout, result.stderr) == (ANSWERS[problem], b"")


@both_problems
def test_reads_a_file_or_standard_input(run, tmp_path, problem):
    (tmp_path / "a road.in").write_text("LLPPLPL")
    assert run(problem, "a road.in", stdin="L").stdout == ANSWERS[problem]
    assert run(problem, "-", stdin="LLPPLPL").stdout == ANSWERS[problem]
    assert run(problem, "/dev/stdin", stdin="LLPPLPL").stdout == ANSWERS[problem]


@both_problems
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "1:1: found no letters, expected a count or a letter L, P or R"),
        (b"\n \n", "3:1: found no letters, expected a count or a letter L, P or R"),
        (b"3\nLP\n", "3:1: found the end of the input after 2 letters, expected 3"),
        (b"2\nLPL\n", "2:3: found 'L', expected the end of the input after 2 letters"),
        (b"2\nLP\n2\n", "3:1: found '2', expected the end of the input after 2 letters"),
        (b"3\r\nLXP\r\n", f"2:2: found 'X', {LETTER}"),
        (b"3\rL\rP?\r", f"3:2: found '?', {LETTER}"),
        (b"\x1f\x8b", f"1:1: found byte 0x1F, {LETTER} {GZIP}"),
        (b"L" * 100_000 + b"Q", f"1:100001: found 'Q', {LETTER}"),
        (b"0\n", "1:1: found the count '0', expected 1 to"),
        (b"-3\nLLP\n", f"1:1: found '-', {LETTER}"),
        (b" 99999999999999999999999\nL", "1:2: found the count '99999999999999999999999'"),
        ("2\nLŁ".encode(), f"2:2: found byte 0xC5, {LETTER} {ENCODINGS}"),
        ("\ufeff2\nLP".encode("utf-16-le"), f"1:1: found byte 0xFF, {LETTER} {ENCODINGS}"),
        ("2\nLP".encode("utf-16-le"), f"1:2: found byte 0x00, {LETTER} {ENCODINGS}"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_bad_input_is_named_with_its_place(run, tmp_path, problem, text, message):
    (tmp_path / "bad.in").write_bytes(text)
    assert (
        run(problem, "bad.in", status=2).stderr.decode().startswith(f"bearings: bad.in:{message}")
    )
    assert f"<stdin>:{message}" in run(problem, stdin=text, status=2).stderr.decode()


@both_problems
@pytest.mark.unsanitized
def test_an_unchecked_count_allocates_nothing(run, problem):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (32 << 20, 32 << 20))

    result = run(problem, stdin="4000000000\nLP\n", status=2, preexec_fn=limit_memory)
    assert b"after 2 letters, expected 4000000000" in result.stderr


@both_problems
@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["absent.in"], b"cannot open absent.in: No such file"),
        (["."], b". is a folder"),
        (["-", "second.in"], b"second.in"),
        (["--unknown"], b"--unknown"),
        (["--threads", "0"], b"--threads: found '0', expected a whole number"),
        (["--threads", "two"], b"--threads: found 'two'"),
        (["-o"], b"--output"),
        (["-o", ""], b"empty output path"),
    ],
)
def test_bad_usage(run, problem, args, message):
    assert message in run(problem, *args, stdin="LP", status=2).stderr


@both_problems
def test_threads_change_nothing(run, problem):
    road = run("generate", problem, "--size", 400_000).stdout
    outputs = {run(problem, "--threads", count, stdin=road).stdout for count in (1, 2, 7)}
    assert [len(output.split()) for output in outputs] == [400_000]


def test_a_command_is_needed(run):
    assert b"expected a command" in run(status=2).stderr
    assert b"tunrs" in run("tunrs", status=2).stderr


def test_version_and_help(run):
    assert run("--version").stdout.startswith(b"bearings 0.")
    overview = run("--help").stdout.decode()
    for command in COMMANDS:
        assert f"\n  {command} " in overview
        example = run(command, "--help").stdout.decode().partition("\nExample")[2]
        assert f"bearings {command}" in example
