"""`bearings generate`: single inputs, and suites that catch wrong solutions."""

import hashlib

import pytest


@pytest.fixture
def letters(run):
    def generate(family, size, *options):
        count, text = run(
            "generate", "turns", "--family", family, "--size", size, *options
        ).stdout.split()
        assert int(count) == len(text) == size
        return text.decode()

    return generate


@pytest.fixture
def families(run):
    return [line.split("\t") for line in run("generate", "--list").stdout.decode().splitlines()]


def fixed_point(rules, size):
    word = "L"
    while len(word) < size:
        word = "".join(rules[letter] for letter in word)
    return word[:size]


def read_case(path):
    answers = path.with_suffix(".out").read_text().split()
    return path.read_text().split()[1], [int(answer) for answer in answers]


def test_every_family_fills_every_size(letters, families):
    assert [group for _, group, _ in families].count("classic") == 11
    for name, _, _ in families:
        for size in (1, 2, 3, 64, 1025):
            assert set(letters(name, size)) <= set("LP")


def test_bytes_are_the_same_on_every_platform(letters, families):
    roads = "".join(letters(name, 50_000, "--seed", 7) for name, _, _ in families)
    assert hashlib.sha256(roads.encode()).hexdigest()[:16] == "c267690fecdca26a"


def test_seeds_differ(letters):
    assert (
        letters("random", 100)
        == letters("random", 100, "--seed", 1)
        != letters("random", 100, "--seed", 2)
    )


def test_named_words_match_their_definitions(letters):
    assert letters("fibonacci", 1000) == fixed_point({"L": "LP", "P": "L"}, 1000)
    assert letters("thue-morse", 1000) == fixed_point({"L": "LP", "P": "PL"}, 1000)
    assert letters("period-doubling", 1000) == fixed_point({"L": "LP", "P": "LL"}, 1000)
    assert letters("stairs", 12) == "PLPLLPLLLPLL"
    folded = letters("paper-folding", 255)
    assert folded == folded[:127] + "L" + folded[126::-1].translate(str.maketrans("LP", "PL"))
    cycle = letters("de-bruijn", 1024) * 2
    assert len({cycle[i : i + 10] for i in range(1024)}) == 1024
    sturmian = letters("sturmian", 5000)
    assert len({sturmian[i : i + 20] for i in range(4980)}) == 21


@pytest.mark.parametrize(("problem", "size"), [("turns", 500_000), ("ants", 300_000)])
def test_default_size_is_the_contests(run, problem, size):
    assert run("generate", problem).stdout.startswith(b"%d\n" % size)


@pytest.mark.parametrize("problem", ["turns", "ants"])
def test_suite_keeps_to_its_size_and_letters(run, tmp_path, problem):
    run("generate", problem, "--suite", "test", "--size", 1000, "--letters", "l/r")
    suite = {path.stem: read_case(path) for path in (tmp_path / "test").glob("*.in")}
    assert len(suite) >= 12
    assert max(len(road) for road, _ in suite.values()) == 1000
    assert set("".join(road for road, _ in suite.values())) == set("LR")
    for name in suite:
        assert (
            run(problem, f"test/{name}.in").stdout == (tmp_path / f"test/{name}.out").read_bytes()
        )


@pytest.mark.unsanitized
def test_turns_suite_catches_wrong_solutions(run, tmp_path):
    def solve(road):
        return [int(answer) for answer in run("turns", stdin=road).stdout.split()]

    def blind_to_the_end(road):
        """Drives one turn more wherever the end of the road would settle the matter."""
        answers = solve(road)
        return [
            a + (road[i : i + a] == road[len(road) - a :] and a > 0) for i, a in enumerate(answers)
        ]

    wrong = {
        "ignores the end": blind_to_the_end,
        "reads on past the end": lambda road: solve(road + "L")[:-1],
        "off by one": lambda road: [answer + 1 for answer in solve(road)],
        "caps repeats at 64": lambda road: [min(answer, 64) for answer in solve(road)],
        "caps repeats at 2^18": lambda road: [min(answer, 1 << 18) for answer in solve(road)],
    }
    run("generate", "turns", "--suite", "test")
    for case in sorted((tmp_path / "test").glob("*.in")):
        road, answers = read_case(case)
        assert solve(road) == answers
        wrong = {fault: solution for fault, solution in wrong.items() if solution(road) == answers}
        if not wrong:
            break
    assert list(wrong) == []


@pytest.mark.unsanitized
def test_ants_suite_catches_wrong_solutions(run, tmp_path):
    def solve(row, extra_ants=0, last_hit=1, cap=10**9):
        from_left, from_right, answers = 0, row.count("L") + extra_ants, []
        for letter in row:
            right = letter == "P"
            from_right -= not right
            answers.append(
                min(2 * from_left + last_hit * right, 2 * from_right + last_hit * (not right), cap)
            )
            from_left += right
        return answers

    wrong = [{"extra_ants": 1}, {"last_hit": 0}, {"cap": 1 << 18}]
    run("generate", "ants", "--suite", "test")
    for case in sorted((tmp_path / "test").glob("*.in")):
        if len(wrong) > 1 or "converging" in case.name:
            row, answers = read_case(case)
            assert solve(row) == answers
            wrong = [fault for fault in wrong if solve(row, **fault) == answers]
    assert wrong == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "PROBLEM: found nothing, expected turns or ants"),
        ("bees", "PROBLEM: found 'bees', expected turns or ants"),
        ("turns --family randon", "expected random, square"),
        ("turns --size 0", "--size: found '0'"),
        ("turns --size 4000000001", "--size: found '4000000001'"),
        ("ants --letters XY", "expected LP or LR"),
        ("ants --suite test --family same", "found both --suite and --family"),
        ("ants --suite test --seed x", "--seed: found 'x'"),
    ],
)
def test_bad_usage(run, tmp_path, arguments, message):
    assert message in run("generate", *arguments.split(), status=2).stderr.decode()
    assert list(tmp_path.iterdir()) == []


def test_names_are_read_in_either_case(run):
    result = run("generate", "Ants", "--family", "CONVERGING", "--size", 4, "--letters", "lr")
    assert result.stdout == b"4\nRRLL\n"


@pytest.mark.parametrize("size", [64, 999])
def test_suite_names_each_case_once(run, tmp_path, size):
    run("generate", "turns", "--suite", "test", "--size", size)
    assert len(list((tmp_path / "test").glob(f"*-random-{size}.in"))) == 1
