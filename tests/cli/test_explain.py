"""--explain and --svg through the command. tests/explain/ holds the checks against simulations."""

import os
import re
import shlex
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"
SVG = "{http://www.w3.org/2000/svg}"
FAR = 10**18


def check_picture(path):
    """Checks that a picture is small, self-contained and on its page. Returns its texts."""
    assert path.stat().st_size < 2_000_000
    root = ElementTree.parse(path).getroot()
    assert root.find(SVG + "title").text
    for element in root:
        assert element.tag.removeprefix(SVG) in {"title", "path", "circle", "text"}
        numbers = re.sub("[MLQ]", " ", element.get("d", "")).split()
        numbers += [element.get(name) for name in ("x", "y", "cx", "cy") if element.get(name)]
        assert all(0 <= float(x) <= 800 for x in numbers[::2])
        assert all(0 <= float(y) <= 520 for y in numbers[1::2])
    return [text.text for text in root.iter(SVG + "text")]


def test_the_driver_narrows_down_his_start(run):
    story = run("turns", "--explain", 2, stdin="LLPPLPL").stdout.decode()
    assert re.findall(r"started at ([\d, or]*\d)", story) == ["1, 2, 5 or 7", "2 or 5", "2"]


@pytest.mark.parametrize(
    ("problem", "family", "index", "answer"),
    [("turns", "same", 2, 499_999), ("ants", "converging", 150_000, 299_999)],
)
def test_long_stories_lose_their_middle(run, problem, family, index, answer):
    letters = run("generate", problem, "--family", family).stdout
    story = run(problem, "--explain", index, stdin=letters).stdout.decode()
    assert len(story.splitlines()) < 50
    assert "are left out" in story
    assert story.endswith(f"the answer is {answer}.\n")


@pytest.mark.parametrize("problem", ["turns", "ants"])
@pytest.mark.parametrize("index", ["0", "4", "road.in"])
def test_explain_needs_an_answer_that_exists(run, tmp_path, problem, index):
    result = run(problem, "--explain", index, "--svg", "a.svg", stdin="RLL", status=2)
    assert f"--explain: found '{index}'" in result.stderr.decode()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("problem", ["turns", "ants"])
@pytest.mark.parametrize("family", ["random", "same", "converging"])
@pytest.mark.parametrize("size", [1, 2, 40, 100, 101, 1024, 1025, 100_000])
def test_pictures_at_every_size(run, tmp_path, problem, family, size):
    letters = run("generate", problem, "--family", family, "--size", size).stdout
    assert (
        run(problem, "--svg", "a.svg", stdin=letters).stdout == run(problem, stdin=letters).stdout
    )
    run(problem, "--svg", "b.svg", "--explain", size, stdin=letters)
    new_texts = set(check_picture(tmp_path / "b.svg")) - set(check_picture(tmp_path / "a.svg"))
    assert any(re.search(rf"(turn|ant|from) {size}\b", text) for text in new_texts)


def test_ants_are_labelled_with_their_answers(run, tmp_path):
    run("ants", "--svg", "a.svg", stdin="LPPLPL")
    assert " ".join(check_picture(tmp_path / "a.svg")).endswith(
        "1 (0) 2 (1) 3 (3) 4 (3) 5 (2) 6 (1)"
    )


def test_summary_gives_range_and_mean(run, tmp_path):
    run("turns", "--svg", "a.svg", stdin="L" * 2000)
    assert "From 1 to 1999, with a mean of 1000.5." in check_picture(tmp_path / "a.svg")


@pytest.mark.parametrize("time", [0, 7, FAR])
@pytest.mark.parametrize("arena", ["", "--ring", "--walls", "--stick"])
@pytest.mark.parametrize(
    ("positions", "length"),
    [
        ([0], 1),
        ([0, FAR - 1], FAR),
        (range(FAR - 5, FAR), FAR),
        (range(100), 100),
        (range(FAR - 500, FAR), FAR),
    ],
)
def test_bounce_pictures_in_every_world(run, tmp_path, positions, length, arena, time):
    table = "".join(f"{place} {'RL'[ant % 2]}\n" for ant, place in enumerate(positions))
    run(
        "bounce", *([arena, length] if arena else []), "--time", time, "--svg", "a.svg", stdin=table
    )
    assert check_picture(tmp_path / "a.svg")[0].startswith(f"{len(positions)} ant")


@pytest.mark.parametrize("picture", ["road.in", "out", "./out", "link"])
def test_picture_may_not_replace_the_input_or_the_result(run, tmp_path, picture):
    (tmp_path / "road.in").write_text("LLP")
    (tmp_path / "link").symlink_to("out")
    assert (
        b"another name" in run("turns", "road.in", "-o", "out", "--svg", picture, status=2).stderr
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "road.in"]
    assert (tmp_path / "road.in").read_text() == "LLP"


def test_picture_goes_to_standard_output_only_if_that_is_free(run):
    run("turns", "--svg", "-", stdin="LLP", status=2)
    run("turns", "--svg", "/dev/stdout", stdin="LLP", status=2)
    assert run("turns", "--svg", "-", "-o", "out", stdin="LLP").stdout.startswith(b"<svg")


def test_picture_and_result_fail_together(run, tmp_path):
    (tmp_path / "old").write_text("old")
    run("ants", "--svg", "old", stdin="LXP", status=2)
    run("ants", "--svg", "old", "-o", "/dev/full", stdin="LLP", status=1)
    run("ants", "--svg", "/dev/full", "-o", "old", stdin="LLP", status=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_closed_pipe_does_not_cost_the_picture(binary, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    subprocess.run(
        [binary, "ants", "--svg", tmp_path / "a.svg"], input=b"RLL", stdout=writer, check=True
    )
    os.close(writer)
    assert check_picture(tmp_path / "a.svg")[0] == "3 ants on a line"


@pytest.mark.parametrize("name", ["turns.svg", "ants.svg"])
def test_committed_pictures_come_from_the_documented_commands(run, tmp_path, name):
    (line,) = re.findall(
        rf"^\$ (.*--svg {name}.*)", (DOCS / "students.md").read_text(), re.MULTILINE
    )
    piped = b""
    for command in line.split("|"):
        piped = run(*shlex.split(command)[1:], stdin=piped).stdout
    assert (tmp_path / name).read_text() == (DOCS / "images" / name).read_text()
