"""The object that `fcarec.open` returns."""

from typing import Self

from fcarec.library import (
    browsing,
    building,
    checking,
    deriving,
    drawing,
    evaluating,
    explaining,
    exporting,
    importing,
    listing,
    recommending,
    status,
    themes,
    upkeep,
    walking,
    warming,
)
from fcarec.library.handle import Handle


class Database(Handle):
    """Every verb, bound to one file. It may be shared between threads."""

    import_ = importing.import_
    build = building.build
    update = building.update
    hide = upkeep.hide
    forget = upkeep.forget
    derive = deriving.derive
    export = exporting.export

    recommend = recommending.recommend
    recommend_all = recommending.recommend_all
    rank_all = recommending.rank_all
    similar = recommending.similar
    explain = explaining.explain
    predict = explaining.predict
    evaluate = evaluating.evaluate

    concept = walking.concept
    hasse = drawing.hasse
    concepts = browsing.concepts
    rules = browsing.rules
    lattices = browsing.lattices
    theme_paths = themes.theme_paths
    theme_pairs = themes.theme_pairs

    users = listing.users
    items = listing.items
    history = listing.history
    title = listing.title
    attributes = listing.attributes
    info = status.info
    check = checking.check
    warm = warming.warm

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
