"""`derive`: a new database whose items are attribute values, such as genres."""

import os
from collections import Counter
from typing import Literal

from fcarec.api.handle import Handle
from fcarec.api.names import Names
from fcarec.api.status import info
from fcarec.api.themes import tastes
from fcarec.errors import UsageError
from fcarec.lattice.themes import reached_labels
from fcarec.model.status import Info
from fcarec.store import contexts
from fcarec.store.settings import KIND
from fcarec.store.write import write


def derive(
    db: Handle,
    target: str | os.PathLike[str],
    attribute: str = "genre",
    *,
    rows: Literal["users", "items"] = "users",
    min_count: int | None = None,
) -> Info:
    """Write the context of users, or of items, by the values of an item attribute.

    A user has a genre when it has a larger share of their liked items than of everyone's, or,
    given `min_count`, when they have that many items of it.
    """
    snapshot, derived = db.snapshot(), Handle(target)
    attributes = snapshot.item_attributes.only(attribute)
    if rows == "items":
        crosses, names = attributes.rows, _distinct_titles(snapshot.items)
        about = snapshot.item_attributes.without(attribute)  # or a row's label gives it away
    elif rows != "users":
        raise UsageError(f"The rows are {rows!r}.", "Use users or items.")
    else:
        names, about = snapshot.users.ids, snapshot.user_attributes
        if min_count is None:
            crosses = tastes(snapshot, attribute).rows
        else:
            had = snapshot.recent.crosses(snapshot.settings.min_rating)
            crosses = reached_labels(had, attributes.rows, min_count)
    with write(derived.path, create=True, source=db.path) as draft:
        if not draft.is_new:
            raise UsageError(f"{derived.path} already exists.", "Derive into a new file.")
        contexts.save(draft, names, [value for _, value in attributes.labels], crosses, about)
        KIND.set(draft, "pairs" if rows == "users" else "context")
    return info(derived)


def _distinct_titles(items: Names) -> list[str]:
    """Rows have ids but no titles, so an item's title becomes its id."""
    times = Counter(items.titles)
    pairs = zip(items.titles, items.ids, strict=True)
    return [title if times[title] == 1 else f"{title} [{name}]" for title, name in pairs]
