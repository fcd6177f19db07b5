"""`warm`: pay at the start what a long-lived process would otherwise pay on its first queries."""

from fcarec.api import lists
from fcarec.api.concept import concept
from fcarec.api.explain import explain
from fcarec.api.handle import Handle
from fcarec.api.recommend import recommend
from fcarec.api.similar import similar
from fcarec.api.status import info
from fcarec.jit import prefer_compiled


def warm(db: Handle) -> None:
    """Load the tables and the compiled kernels that the usual queries need."""
    snapshot = db.snapshot()
    snapshot.expect_many()
    prefer_compiled()
    info(db)
    if len(snapshot.events):
        concept(db, n=1)
        lists.users(db, 1)
        lists.items(db, 1)
        similar(db, snapshot.items.ids[0], 1)
        if snapshot.record:
            for row in recommend(db, snapshot.users.ids[0], 1):
                explain(db, row.user, row.item)
