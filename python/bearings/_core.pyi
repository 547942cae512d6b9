from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

version: str
longest_read: int
most_record_bases: int
most_threads: int

class Resources:
    def __init__(self, threads: int, memory: int, /) -> None: ...

class Arena:
    __members__: ClassVar[dict[str, Arena]]

class Genome:
    @staticmethod
    def from_fasta(paths: list[bytes], resources: Resources, /) -> Genome: ...
    @staticmethod
    def from_sequences(records: list[tuple[str, str | bytes]], /) -> Genome: ...
    def names(self) -> list[str]: ...

class Uniqueness:
    def __init__(self, genome: Genome, forward_only: bool, resources: Resources, /) -> None: ...
    def lengths(self, least: int, most: int, /) -> tuple[NDArray[np.uint32], list[int]]: ...
    def mappability(
        self, k: int, multi: bool, bin: int, /
    ) -> tuple[NDArray[np.float32], list[int]]: ...

def turns(road: str | bytes, resources: Resources, /) -> NDArray[np.uint32]: ...
def ants(directions: str | bytes, /) -> NDArray[np.uint32]: ...
def read_directions(text: str | bytes, /) -> NDArray[np.int8]: ...
def direction_of(field: str | bytes, /) -> int: ...
def check_range(least: int, most: int, /) -> None: ...
def bounce(
    positions: NDArray[np.int64],
    directions: NDArray[np.int8],
    arena: Arena,
    length: int,
    time: int | None,
    resources: Resources,
    /,
) -> tuple[NDArray[np.int64], NDArray[np.int8], NDArray[np.int64], NDArray[np.int64]]: ...
