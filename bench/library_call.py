"""Prints the seconds that one call of the Python package takes: turns|ants|unique FILE."""

import sys
import time
from pathlib import Path

import bearings

name, path = sys.argv[1], Path(sys.argv[2])
argument = path if name == "unique" else path.read_text()
start = time.perf_counter()
result = getattr(bearings, name)(argument)
print(time.perf_counter() - start)
