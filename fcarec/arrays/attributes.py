"""What is known about users or items apart from the ratings: genre, age band, country."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from fcarec.arrays.csr import Csr, Mask
from fcarec.errors import UnknownError


@dataclass(frozen=True, eq=False)
class Attributes:
    labels: list[tuple[str, str]]  # each column's (attribute, value), sorted
    rows: Csr  # each user's or item's labels

    @classmethod
    def of_holders(cls, labels: Sequence[tuple[str, str]], holders: Csr) -> Self:
        """From the users or items that hold each label. Labels may repeat, and be in any order."""
        distinct = sorted(set(labels))
        column = {label: place for place, label in enumerate(distinct)}
        columns = np.fromiter(map(column.get, labels), np.int64).repeat(holders.sizes)
        return cls(distinct, Csr.from_pairs(holders.indices, columns, holders.width, len(distinct)))

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for name, _ in self.labels))

    def of(self, member: int) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for label in self.rows.row(member).tolist():
            name, value = self.labels[label]
            found[name] = (*found.get(name, ()), value)
        return found

    def columns(self, name: str) -> Mask:
        """Marks the labels of one attribute, named in any letter case and with or without an s."""
        wanted = name.strip().casefold().removesuffix("s")
        found = np.array([n.casefold().removesuffix("s") == wanted for n, _ in self.labels], bool)
        if not found.any():
            hint = "Attributes come from `fcarec import --items FILE` and `--users FILE`."
            known = f"The attributes are {', '.join(self.names)}." if self.labels else hint
            raise UnknownError(f"There is no attribute {name!r}.", known, self.names)
        return found

    def only(self, name: str) -> "Attributes":
        """The same labels, with all but one attribute's left unused."""
        return Attributes(self.labels, self.rows.keep(self.columns(name)[self.rows.indices]))

    def without(self, name: str) -> "Attributes":
        """The same labels, with one attribute's left unused."""
        return Attributes(self.labels, self.rows.keep(~self.columns(name)[self.rows.indices]))

    def having(self, name: str, value: str) -> Mask:
        """Marks the users or items with this value."""
        values = {self.labels[c][1]: c for c in np.flatnonzero(self.columns(name)).tolist()}
        wanted = [c for text, c in values.items() if text.casefold() == value.strip().casefold()]
        if not wanted:
            common = sorted(values, key=lambda text: -self.rows.transposed.sizes[values[text]])
            hint = f"The most common are {', '.join(common[:20])}."
            raise UnknownError(f"Nothing has the {name} {value!r}.", hint, common[:20])
        marks = np.zeros(len(self.rows), np.bool_)
        marks[self.rows.transposed.take(np.array(wanted)).indices] = True
        return marks
