"""Which items the report may name, and what it calls them."""

from collections.abc import Iterable

from fcarec.api.snapshot import Snapshot
from fcarec.model.recommendations import MIN_USERS


class ShownItems:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.mask = snapshot.visible & (snapshot.item_counts >= MIN_USERS)

    def has_all(self, items: Iterable[str]) -> bool:
        codes = map(self._snapshot.items.exactly, items)
        return all(code is not None and self.mask[code] for code in codes)

    def labels(self, items: Iterable[str]) -> list[str]:
        return [self.label(self._snapshot.items.code(item)) for item in items]

    def label(self, item: int) -> str:
        """The title. A bare id gains its rarest attribute in words: "1082185 (BANANAS)"."""
        names, attributes = self._snapshot.items, self._snapshot.item_attributes
        if names.titles[item] != names.ids[item]:
            return names.titles[item]
        labels = attributes.rows.row(item)
        for label in labels[attributes.rows.column_counts()[labels].argsort(kind="stable")]:
            value = attributes.labels[label][1]
            if value[:1].isalpha() and not names_user(self._snapshot, value):
                return f"{names.ids[item]} ({value})"
        return names.ids[item]


def names_user(snapshot: Snapshot, value: str) -> bool:
    """An attribute's value may be a user's id, as in a column "seller" or "referred by"."""
    return snapshot.users.exactly(value) is not None
