"""`warm`: pay at the start what a long-lived process would otherwise pay on its first queries."""

from fcarec.jit import prefer_compiled
from fcarec.library import listing
from fcarec.library.explaining import explain
from fcarec.library.handle import Handle
from fcarec.library.recommending import recommend
from fcarec.library.status import info
from fcarec.library.walking import concept


def warm(db: Handle) -> None:
    """Load the tables and the compiled kernels that the usual queries need."""
    snapshot = db.snapshot()
    snapshot.expect_many()
    prefer_compiled()
    info(db)
    if len(snapshot.events):
        concept(db, n=1)
        listing.users(db, 1)
        listing.items(db, 1)
        if snapshot.record:
            for row in recommend(db, snapshot.users.ids[0], 1):
                explain(db, row.user, row.item)
