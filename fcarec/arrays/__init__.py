"""The array forms that the store, the lattice and the methods exchange.

Users and items are codes: 0, 1, 2... in the text order of their ids, so a tie broken by code is
broken by id. Only those imported since the last build stand out of order, at the end.
"""

from fcarec.arrays.csr import Codes, Csr, Floats, Mask, Offsets
from fcarec.arrays.events import Events
from fcarec.arrays.mined import Lattice, RuleLibrary

__all__ = ["Codes", "Csr", "Events", "Floats", "Lattice", "Mask", "Offsets", "RuleLibrary"]
