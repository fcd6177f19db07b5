"""The lattice in which every rating is a cross, for a file that was built with `min_rating`."""

from dataclasses import replace

from fcarec.api.database import Database
from fcarec.api.snapshot import Snapshot


class AllRatings(Database):
    """Some methods count everyone who rated an item. Their reasons' groups are concepts here.

    Use it only for what is worked out on demand: the stored model still follows `min_rating`.
    """

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        if snapshot.settings.min_rating is not None:
            snapshot.settings = replace(snapshot.settings, min_rating=None)
        return snapshot
