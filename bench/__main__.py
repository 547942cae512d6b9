"""Times bearings and its peers as whole processes, in alternation, and checks that they agree.

A peer's cell gives the median of its time divided by ours, then its own time and peak memory.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from bench import chart, report
from bench.places import SCRATCH
from bench.suites import SUITES, USUAL_SUITES, Selection
from bench.timing import BenchError, run_case


def sizes(text: str) -> list[int]:
    return [int(float(word)) for word in text.split(",")]


def names(text: str) -> list[str]:
    return text.split(",")


def parse_arguments() -> argparse.Namespace:
    listing = "".join(f"  {name:9} {suite.__doc__}\n" for name, suite in SUITES.items())
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description=__doc__,
        epilog=f"suites:\n{listing}\nexample:\n"
        "  scripts/bench roads --size 5e5 --family random,sparse --peer roads mine /path/to/mine",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help="the suites to run (default: all but human)")
    add("--size", type=sizes, default=[], metavar="N,...", help="sizes of the generated inputs")
    add("--family", type=names, default=[], metavar="NAME,...", help="only these cases or groups")
    add("--seed", type=int, default=1, help="seed of the generated inputs")
    add("--seconds", type=float, default=0.7, help="time to spend on a quick case (default: 0.7)")
    add(
        "--peer",
        nargs=3,
        action="append",
        default=[],
        metavar=("SUITE", "NAME", "COMMAND"),
        help="one more peer for roads, genomes or ants. It gets the input on standard input and "
        "as {input}; for genomes it writes the folder {output}",
    )
    add("--skip", type=names, default=[], metavar="PEER,...", help="leave these peers out")
    add("--chart", type=Path, metavar="SVG", help="draw the roads and genomes of this run")
    arguments = parser.parse_args()
    for name in [*arguments.suites, *(suite for suite, _, _ in arguments.peer)]:
        if name not in SUITES:
            parser.error(f"found the suite {name!r}, expected one of {', '.join(SUITES)}")
    return arguments


def run(arguments: argparse.Namespace) -> None:
    print(report.machine())
    if (load := os.getloadavg()[0]) > 1:
        print(
            f"Load average {load:.1f}: other work slows peers with threads most.", file=sys.stderr
        )
    results = {}
    for name in arguments.suites or [suite.__name__ for suite in USUAL_SUITES]:
        print(f"\n### {SUITES[name].__doc__}")
        peers = {peer: command for suite, peer, command in arguments.peer if suite == name}
        selection = Selection(
            arguments.size, arguments.family, arguments.seed, peers, arguments.skip
        )
        cases = SUITES[name](selection)
        results[name] = report.print_table(run_case(case, arguments.seconds) for case in cases)
        report.print_summary(results[name])
    if arguments.chart:
        picture = chart.draw(results.get("roads", []), results.get("genomes", []))
        arguments.chart.write_text(picture, encoding="utf-8")


def main() -> None:
    arguments = parse_arguments()
    SCRATCH.mkdir(parents=True)
    try:
        run(arguments)
    except (BenchError, subprocess.CalledProcessError) as error:
        sys.exit(f"scripts/bench: {error}")
    finally:
        shutil.rmtree(SCRATCH)


main()
