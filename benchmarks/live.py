"""What a live shop sees: the weeks after a date, the next step, new items and the next basket."""

import sys
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from benchmarks import baselines, harness, peers
from benchmarks.peers import Scorer
from fcarec.arrays import Codes, Events, Floats
from fcarec.evaluation import splits
from fcarec.evaluation.metrics import Outcome, margin, ranked
from fcarec.evaluation.splits import Split
from fcarec.jobs import Job
from fcarec.methods.training import Training

CUTS = (0.84, 0.89, 0.94)  # shares of the events
WINDOW = 0.06
PUBLISHED = {"beauty": "0.0611"}
MOST_USERS = 6_000

METHOD = """\
nDCG@10 of `auto` at its defaults, with each set's titles and attributes. fcarec validates on the
training part by itself. Each baseline has the setting that does best **on the test part**, which
favours it. With ratings, a hit is an item rated at or above its user's mean. `weighted` was
developed on validation slices of these same sets, so expect a smaller lead on new data. On those
slices of `beauty`, the ridge on attributes was 1% to 4% ahead for items with no sales."""


def quality(lists: Codes, split: Split, include_seen: bool = False) -> Floats:
    targets = split.targets(True, include_seen)
    return Outcome(lists, targets).ndcg[targets.sizes > 0]


def ours(model: Training, split: Split, include_seen: bool = False, method: str = "auto") -> Floats:
    lists = ranked(model.suite.method(method), split, 10, Job(), include_seen)
    return quality(lists, split, include_seen)


def best(scorers: Iterable[Scorer], split: Split, include_seen: bool = False) -> Floats:
    lists = (peers.top(scorer, split, 10, include_seen) for scorer in scorers)
    return max((quality(each, split, include_seen) for each in lists), key=np.mean)


def figures(*gains: Floats) -> list[str]:
    """Each mean, and the last over the best of the rest, with a paired 95% interval."""
    rival = max(gains[:-1], key=np.mean)
    lead = (
        f"{gains[-1].mean() / rival.mean():.2f}x ± {margin(gains[-1] - rival) / rival.mean():.2f}"
    )
    return [*(f"{each.mean():.4f}" for each in gains), lead]


def returning(split: Split) -> Split:
    return split.take(np.flatnonzero(split.histories.rows.sizes))


def after(events: Events, share: float) -> Split:
    end = splits.date_at(events, share + WINDOW) if share + WINDOW < 1 else np.inf
    return returning(splits.future(events, splits.date_at(events, share), end))


def weeks_after(names: Iterable[str]) -> str:
    rows = []
    for name in names:
        leads = []
        for share in CUTS:
            split = after(harness.events(name), share)
            model = harness.trained(split.train, harness.catalogue(name))
            popular, own = ours(model, split, method="popular"), ours(model, split)
            trending = best(baselines.trending(split.train), split)
            leads.append(own.mean() / trending.mean())
            rows.append([name, f"{share:.0%}", split.days, *figures(popular, trending, own)])
        rows.append([name, "mean", "", "", "", "", f"**{np.mean(leads):.2f}x**"])
    headings = ["Data", "Cut", "Days", "Popular", "Trending", "fcarec", "Lead"]
    return (
        f"Train on all events before a date, and score the new items that returning users took in"
        f" the next {WINDOW:.0%} of the events. Trending is each item's count, faded by a half-life"
        f" of 1 to 60 days.\n\n{harness.table(headings, rows)}"
    )


def last_step(events: Events) -> Split:
    return splits.latest(events, (events.rows.sizes > 1) * 1, np.random.default_rng(0))


def left_out(events: Events) -> Split:
    split = last_step(events)
    return replace(split, train=last_step(split.train).train)


def leave_one_out(names: Iterable[str]) -> str:
    rows = []
    for name in names:
        split = left_out(harness.events(name))
        models = (harness.trained(split.train, known) for known in (None, harness.catalogue(name)))
        gains = (ours(model, split) for model in models)
        scores = (f"{each.mean():.4f} ± {margin(each):.4f}" for each in gains)
        rows.append([name, PUBLISHED.get(name, ""), *scores])
    headings = ["Data", "BSARec, as published", "fcarec without tags", "fcarec"]
    return (
        "Train without each user's last two items, give the second-last as history, and rank the"
        " last among all unseen items. BSARec (Shin et al. 2024) is a transformer that uses no"
        f" tags.\n\n{harness.table(headings, rows)}"
    )


def without_sales(events: Events, seed: int = 0) -> Split:
    rng = np.random.default_rng(seed)
    is_new = (rng.random(events.rows.width) < 0.1) & (events.rows.column_counts() > 0)
    held = is_new[events.rows.indices]
    split = returning(splits.against(events.keep(~held), events.keep(held)))
    return replace(split.sample(MOST_USERS, rng), allowed=is_new)


def new_items(names: Iterable[str]) -> str:
    rows = []
    for name in names:
        split, known = without_sales(harness.events(name)), harness.catalogue(name)
        neighbours = best(baselines.content_neighbours(known.terms.rows), split)
        ridge = best(baselines.attribute_ridge(split.train, known.terms.rows), split)
        own = ours(harness.trained(split.train, known), split)
        rows.append([name, *figures(neighbours, ridge, own)])
    headings = ["Data", "Content neighbours", "Ridge on attributes", "fcarec", "Lead"]
    return (
        "A random tenth of the items is removed from training, and only those are ranked, for up"
        f" to {MOST_USERS:,} of their users.\n\n{harness.table(headings, rows)}"
    )


def next_basket(names: Iterable[str]) -> str:
    rows = []
    for name in names:
        split = last_step(harness.events(name))
        priors = ("bestsellers", "repeat rate")
        simple = (best(baselines.habits(split.train, prior), split, True) for prior in priors)
        own = ours(harness.trained(split.train, harness.catalogue(name)), split, True)
        rows.append([name, *figures(*simple, own)])
    headings = ["Data", "Own and bestsellers", "Own and repeat rate", "fcarec", "Lead"]
    return (
        "Each customer's last order is held out, and may repeat earlier items (`--include-seen`)."
        " The baselines add recent bestsellers, or each item's repeat rate, to the customer's own"
        f" faded frequency.\n\n{harness.table(headings, rows)}"
    )


SECTIONS: harness.Tables = {
    "The weeks after a date": (("movietweetings", "online-retail"), weeks_after),
    "The next item": (("beauty", "sports"), leave_one_out),
    "Items with no sales": (("online-retail", "beauty"), new_items),
    "The next basket": (("online-retail", "complete-journey"), next_basket),
}


if __name__ == "__main__":
    print(f"{METHOD}\n\n{harness.sections(SECTIONS, sys.argv[1:])}")
