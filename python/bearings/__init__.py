"""Exact, fast answers about left/right sequences and genomes, as NumPy arrays.

Bad input raises ValueError. `threads` defaults to every usable core, and `memory` bounds the work
in bytes; results depend on neither. Calls release the GIL.
"""

from bearings import _core
from bearings._bounce import Outcome, bounce
from bearings._contest import ants, turns
from bearings._genome import Uniqueness, mappability, unique

__all__ = ["Outcome", "Uniqueness", "ants", "bounce", "mappability", "turns", "unique"]
__version__ = _core.version
