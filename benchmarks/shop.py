"""The shop's jobs: what variety costs, how often a reminder comes true, and their speed."""

import statistics
import sys
import time
from collections import Counter
from functools import cache
from itertools import combinations

import duckdb
import numpy as np

import fcarec
from benchmarks.harness import DATA, FCAREC, duration, process, process_seconds, scratch, table
from fcarec.api.database import Database
from fcarec.arrays.terms import words_of

RETAIL = f"read_csv('{DATA}/online-retail.csv.gz', all_varchar = true)"
JOURNEY = f"'{DATA}/complete-journey/transactions.parquet'"
RETAIL_CUT = "2011-11-10"
JOURNEY_CUTS = ["2017-10-15", "2017-11-12", "2017-12-10"]


def until(cut: str, lines: str, name: str) -> tuple[Database, set[tuple[str, str]]]:
    """A database of the `lines` before a date, and the pairs bought in the four weeks after."""
    path = scratch(f"{name} {cut}.parquet")
    duckdb.sql(f"FROM ({lines}) WHERE time < '{cut}'").write_parquet(str(path))
    db = fcarec.open(path.with_suffix(".duckdb"))
    db.import_(path)
    return db, bought(lines, cut, 28)


def bought(lines: str, cut: str, days: int) -> set[tuple[str, str]]:
    span = f"time >= '{cut}' AND time < DATE '{cut}' + {days} AND quantity > 0"
    query = f"SELECT customer::VARCHAR, product::VARCHAR FROM ({lines}) WHERE {span}"
    return set(duckdb.sql(query).fetchall())


@cache
def retail() -> tuple[Database, set[tuple[str, str]]]:
    lines = f"""
        SELECT CustomerID AS customer, StockCode AS product, Description AS title,
            InvoiceNo AS order_id, Quantity::INT AS quantity, InvoiceDate::TIMESTAMP AS time
        FROM {RETAIL} WHERE CustomerID IS NOT NULL"""
    db, later = until(RETAIL_CUT, lines, "retail")
    db.build()
    return db, later


def is_repetitive(titles: list[str]) -> bool:
    """Whether some title has two others that share at least half of their words with it.

    This is not the rule that `variety` applies.
    """
    words, alike = [set(words_of(title)) for title in titles], Counter[int]()
    for (a, ours), (b, theirs) in combinations(enumerate(words), 2):
        if 2 * len(ours & theirs) >= max(len(ours), len(theirs), 1):
            alike.update((a, b))
    return max(alike.values(), default=0) >= 2


def variety() -> str:
    db, later = retail()
    wanted: dict[str, set[str]] = {}
    for user, item in later:
        wanted.setdefault(user, set()).add(item)
    had = {user: {row.item for row in db.history(user)} for user in db.snapshot().users.ids}
    wanted = {user: new for user in had if (new := wanted.get(user, set()) - had[user])}
    discounts, rows = 1 / np.log2(np.arange(10) + 2), []
    for is_varied in (False, True):
        lists: dict[str, list] = {}
        for row in db.recommend_all(10, variety=is_varied):
            lists.setdefault(row.user, []).append(row)
        repetitive = np.mean([is_repetitive([r.title for r in own[:5]]) for own in lists.values()])
        ndcgs = [
            statistics.mean(
                sum(discounts[r.rank - 1] for r in lists[user][:n] if r.item in new)
                / discounts[: min(n, len(new))].sum()
                for user, new in wanted.items()
            )
            for n in (5, 10)
        ]
        rows.append([repetitive, *ndcgs])
    plain, varied = np.array(rows)
    shown = [
        ["Plain", f"{plain[0]:.1%}", *(f"{value:.4f}" for value in plain[1:])],
        ["`--variety`", f"{varied[0]:.1%}", *(f"{value:.4f}" for value in varied[1:])],
        ["Change", *(f"{value:+.0%}" for value in varied / plain - 1)],
    ]
    return (
        f"Online Retail before {RETAIL_CUT}, against the new items that {len(wanted):,} customers"
        " bought in the next four weeks. A list is repetitive if one of its first five titles"
        " shares half its words with two others.\n\n"
        + table(["Lists", "Repetitive", "nDCG@5", "nDCG@10"], shown)
    )


def reminders() -> str:
    lines = f"""
        SELECT household_id AS customer, product_id AS product, basket_id AS order_id, quantity,
            transaction_timestamp AS time FROM {JOURNEY}"""
    rows = []
    for cut in JOURNEY_CUTS:
        db, month = until(cut, lines, "journey")
        due = [(row.user, row.item) for row in db.due_all()]
        quotas = Counter(user for user, _ in due)
        by_frequency = f"""
            SELECT customer::VARCHAR, list(product::VARCHAR ORDER BY days DESC, product)
            FROM (SELECT customer, product, count(DISTINCT time::DATE) AS days
                FROM ({lines}) WHERE time < '{cut}' AND quantity > 0 GROUP BY ALL) GROUP BY ALL"""
        ranked = duckdb.sql(by_frequency).fetchall()
        frequent = [(user, item) for user, items in ranked for item in items[: quotas[user]]]
        shares = [
            f"{np.mean([pair in later for pair in pairs]):.1%}"
            for later in (bought(lines, cut, 7), month)
            for pairs in (due, frequent)
        ]
        rows.append([cut, f"{len(due):,}", f"{len(quotas):,}", *shares])
    headings = ["Due, bought in 7 days", "Most frequent", "Due, in 28 days", "Most frequent"]
    return (
        "`due --all` on complete-journey before each date, beside as many of each customer's most"
        " frequent items. Its thresholds were chosen on cuts in July and September.\n\n"
        + table(["Before", "Reminders", "Customers", *headings], rows)
    )


def speed() -> str:
    db, _ = retail()
    items, rng = db.snapshot().items.ids, np.random.default_rng(0)
    prices = zip(
        items, rng.integers(1, 20, len(items)), rng.integers(0, 9, len(items)), strict=True
    )
    catalogue = scratch("catalogue.csv")
    catalogue.write_text("item,price,stock\n" + "".join(f"{i},{p},{s}\n" for i, p, s in prices))
    db.import_(items=catalogue)
    db.warm()
    shaped = {"where": ["stock>0", "price<15"], "variety": True}
    times: list[list[float]] = [[], []]
    for user in db.snapshot().users.ids[::4]:
        for own, options in zip(times, ({}, shaped), strict=True):
            start = time.perf_counter()
            db.recommend(user, **options)
            own.append(time.perf_counter() - start)
    plain, filtered = map(statistics.median, times)
    commands = [["recommend", "--all"], ["audience", "22423", "-n", "500"], ["similar", "--all"]]
    whole = process_seconds(
        *(lambda c=c: process(*FCAREC, *c, "--format", "csv", "--db", db.path) for c in commands),
        repeats=3,
    )
    rows = [
        ["One list, in process", duration(plain), ""],
        ["With two filters and variety", duration(filtered), f"{filtered / plain:.2f}"],
        *(
            [f"`{' '.join(command)}`, whole process", duration(each), f"{each / whole[0]:.2f}"]
            for command, each in zip(commands, whole, strict=True)
        ),
    ]
    headings = ["Work", "Time", "Over the plain one"]
    return "Online Retail, with generated prices and stock.\n\n" + table(headings, rows)


PARTS = {"variety": variety, "reminders": reminders, "speed": speed}

if __name__ == "__main__":
    print("\n\n".join(PARTS[name]() for name in sys.argv[1:] or PARTS))
