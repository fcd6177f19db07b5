"""Where views, carts and wishes are kept.

Beside purchases or ratings they are in `coded_interest`, and count for nothing in the context.
While the file has nothing else, they are in `coded_events`, and are the context.
"""

from fcarec.store import model
from fcarec.store.draft import Draft
from fcarec.store.file import Store
from fcarec.store.settings import KIND


def only_interest(store: Store) -> bool:
    """Whether the file's events are all views, carts and wishes."""
    ((_, is_interest, _),) = store.rows("merge/holdings")
    return bool(is_interest)


def is_beside(store: Store) -> bool:
    """Whether the file has purchases or ratings, so that interest is kept beside them."""
    ((has_events, is_interest, _),) = store.rows("merge/holdings")
    return bool(has_events and not is_interest)


def place(draft: Draft, *, has_arrivals: bool = False) -> bool:
    """Move the interest if the first purchases are arriving or the last have gone, and say if so.

    The model then goes, since it would count views as purchases or purchases as views.
    """
    ((has_events, is_interest, has_interest),) = draft.rows("merge/holdings")
    if is_interest and has_arrivals:
        source, target = "coded_events", "coded_interest"
    elif has_interest and not has_events and not has_arrivals:
        source, target = "coded_interest", "coded_events"
        KIND.set(draft, "views")
    else:
        return False
    draft.execute(f"CREATE OR REPLACE TEMP TABLE {target} AS FROM {source}")
    draft.empty(source)
    model.drop(draft)
    return True
