"""Rules from a concept of the catalogue to its items, and from a group to its favourites."""

import numpy as np

from fcarec.arrays import Csr, Floats, Offsets
from fcarec.arrays.weights import Singles
from fcarec.jobs import Job, blocks
from fcarec.methods.weighted.candidates import Candidates
from fcarec.methods.weighted.counting import count_in_concepts
from fcarec.methods.weighted.item_statistics import ItemStatistics
from fcarec.model.recommendations import MIN_USERS

_BEST_SELLERS = 80  # of a concept or a group, which all get a rule
_NARROWEST = 4  # of an item's concepts, which give it a rule if they are narrow
_NARROW, _NARROW_FOR_NEW = 150, 600  # items
_TASKS = 4


def from_concepts(items: ItemStatistics, job: Job) -> Candidates:
    """Rules from each concept to its items. Its users are all who have any of those items."""
    extents = items.catalogue.concepts.extents
    owners, members = extents.owners(), extents.indices
    users, joined = _counted(items, extents, job)
    counts, sizes = items.counts[members], extents.sizes[owners]
    is_new, is_narrow = counts == 0, sizes <= _NARROW
    is_near = np.empty(len(members), np.bool_)
    by_item = extents.column_order
    is_near[by_item] = _places(extents.transposed, sizes[by_item]) < _NARROWEST
    kept = _places(extents, -items.shares[members]) < _BEST_SELLERS
    kept |= (is_near & is_narrow) | (is_new & (is_near | (sizes <= _NARROW_FOR_NEW)))
    kept &= users[owners] >= MIN_USERS

    sales = extents.row_sums(counts) + 1.0
    chance = sales / (items.counts.sum() + 1)  # that some other item of a user is in the concept
    loyalty = (extents.row_sums(joined[:, 1]) + chance) / sales  # how often one really is
    rarities = np.log(extents.width / sizes)
    rarest = np.zeros(extents.width)
    np.maximum.at(rarest, members, rarities)
    share = items.shares[members] / extents.row_sums(items.shares[members])[owners]
    coverage = items.catalogue.coverage
    columns = [
        np.log(sizes),
        np.log(coverage),
        np.log(extents.row_sums(coverage) / extents.sizes)[owners],
        np.log((users[owners] + 1) / items.users),
        np.log(loyalty / chance)[owners],
        np.log(sales / (users + 1))[owners],
        np.log((joined[:, 1] + 2 * loyalty[owners]) / (counts + 2) / loyalty[owners]),
        np.log((joined[:, 0] + 0.5) / (counts + 1)),
        np.log(share * sizes),
        rarest[members] - rarities,
        np.log(extents.transposed.sizes[members]),
    ]
    guesses = 0.03 / sizes * (share * sizes) ** 0.25
    return Candidates.of(
        extents.keep(kept), users, counts[kept], guesses[kept], [each[kept] for each in columns]
    )


def _counted(items: ItemStatistics, extents: Csr, job: Job) -> tuple[Floats, Floats]:
    rows, concepts = items.events.newest.rows, extents.transposed
    users, joined = np.zeros(len(extents)), np.zeros((len(extents.indices), 2))

    def count(span: tuple[int, int]) -> tuple[Singles, Singles]:
        links = concepts.indptr, concepts.indices.view(np.uint32)
        return count_in_concepts(rows.indptr, rows.indices, *links, *span, len(extents))

    spans = blocks(len(rows), len(rows) // _TASKS + 1) if len(extents) else []
    for more_users, more_joined in job.map("Fitting weights", count, spans):
        users += more_users
        joined += more_joined
    by_concept = np.empty_like(joined)
    by_concept[extents.column_order] = joined
    return users, by_concept


def from_groups(items: ItemStatistics) -> Candidates:
    """Rules from a user attribute to items that its users have more often than others do."""
    rows, groups = items.events.newest.rows, items.catalogue.traits.rows.transposed
    freshness = np.ones(len(items.ages)) if np.isnan(items.now) else 1 / (1 + items.ages / 30)
    sizes = groups.row_sums(rows.sizes[groups.indices] > 0)
    found, columns = [], [np.zeros((3, 0))]
    for group, size in enumerate(sizes.tolist()):
        entries = rows.entries(groups.row(group) if size >= MIN_USERS else groups.indices[:0])
        had, places, counts = np.unique(
            rows.indices[entries], return_inverse=True, return_counts=True
        )
        fresh = np.bincount(places, freshness[entries]) / (freshness[entries].sum() + 1e-9)
        lifts = counts / max(size, 1) * items.users / items.counts[had]
        best = np.flatnonzero((lifts > 1) & (counts >= MIN_USERS))
        best = best[np.argsort(-(fresh * (1 - 1 / lifts))[best], kind="stable")[:_BEST_SELLERS]]
        best.sort()
        found.append(had[best])
        columns.append(
            np.stack([counts[best], lifts[best], fresh[best] * len(entries) / max(size, 1)])
        )
    rules = Csr.from_rows(found, rows.width)
    counts, lifts, shares = np.hstack(columns)
    users = sizes.repeat(rules.sizes)
    guesses = 0.12 * (shares + 1e-6) * (1 - 1 / lifts) * counts / (counts + 5)
    return Candidates.of(
        rules, sizes, counts, guesses, [np.log(counts), np.log(lifts), np.log(users / items.users)]
    )


def _places(rows: Csr, keys: Floats | Offsets) -> Offsets:
    """Each entry's place in its row, from 0, were the row sorted by these keys."""
    places = np.empty(len(keys), np.int64)
    places[np.lexsort((keys, rows.owners()))] = np.arange(len(keys)) - rows.indptr[:-1].repeat(
        rows.sizes
    )
    return places
