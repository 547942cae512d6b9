"""Made-up genomes, and readers that turn each format back into a value for every base."""

import random
import subprocess

import numpy as np
import pyBigWig


def bases(size, seed=0):
    """Random letters with copies on both strands and runs of N."""
    rng = random.Random(seed)
    text = ""
    while len(text) < size:
        length = rng.randint(1, 400)
        start = rng.randint(0, len(text))
        copy = text[start : start + length]
        reverse = copy[::-1].translate(str.maketrans("ACGT", "TGCA"))
        fresh = "".join(rng.choices("ACGT", k=length))
        text += rng.choice([fresh, fresh, fresh, copy, reverse, "N" * (length // 20)])
    return text[:size]


def fasta(records):
    return "".join(
        f">{name}\n" + "".join(text[i : i + 70] + "\n" for i in range(0, len(text), 70))
        for name, text in records.items()
    )


def spread(intervals, records):
    """Checks that the intervals tile every record in order."""
    values = {name: [] for name in records}
    for name, start, end, value in intervals:
        assert len(values[name]) == int(start) < int(end)
        values[name] += [float(value)] * (int(end) - int(start))
    assert {name: len(row) for name, row in values.items()} == sizes(records)
    return values


def sizes(records):
    return {name: len(text) for name, text in records.items()}


def tsv_intervals(path):
    header, *rows = (line.split("\t") for line in path.read_text().splitlines())
    assert header == ["record", "position", "length"]
    return [(name, position, int(position) + 1, length) for name, position, length in rows]


def wig_intervals(path):
    for line in path.read_text().splitlines():
        if line.startswith("fixedStep "):
            fields = dict(field.split("=", 1) for field in line.split()[1:])
            start = int(fields["start"]) - 1
        else:
            yield fields["chrom"], start, start + int(fields.get("span", 1)), line
            start += int(fields["step"])


def bedtools_intervals(path):
    result = subprocess.run(["bedtools", "sort", "-i", path], capture_output=True, check=True)
    rows = [line.split("\t") for line in result.stdout.decode().splitlines()]
    return [row if path.suffix == ".bedgraph" else [*row[:3], row[4]] for row in rows]


def bigwig_intervals(path):
    file = pyBigWig.open(str(path))
    names = [name for name, size in file.chroms().items() if size > 0]
    return [(name, *interval) for name in names for interval in file.intervals(name)]


def read_track(path, records):
    readers = {
        ".tsv": tsv_intervals,
        ".wig": wig_intervals,
        ".bedgraph": bedtools_intervals,
        ".bed": bedtools_intervals,
        ".bw": bigwig_intervals,
    }
    return spread(readers[path.suffix](path), records)


def read_newmap(folder, records, kind="uint32"):
    assert len(list(folder.iterdir())) == len(records)
    files = {name: name.replace("%", "%25").replace("/", "%2F") for name in records}
    return {
        name: np.fromfile(folder / f"{file}.unique.{kind}", kind).tolist()
        for name, file in files.items()
    }
