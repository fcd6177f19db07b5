"""The page, as a reader and a browser get it."""

import gzip
import random
import re
import shutil
from datetime import date, timedelta
from html.parser import HTMLParser

import pytest

import fcarec
from fcarec.errors import CancelledError, FcarecError, UsageError
from tests.fixtures import database, pairs, write_csv
from tests.support import ROOT, run

MARKUP = '</title><script>alert("{{ 7*7 }}")</script><img src=//x.test> & Co'
COLUMNS = ("customer", "product", "order_id", "date")


class Page(HTMLParser):
    """The tags and attributes, and the text of each section."""

    def __init__(self, source):
        super().__init__()
        self.source, self.tags, self.attributes = source, set(), set()
        self._section, self._texts = None, {}
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= dict(attrs).keys()
        if tag in ("header", "section", "footer"):
            self._section = dict(attrs).get("id", tag)

    def handle_data(self, data):
        self._texts.setdefault(self._section, []).append(data)

    def __getitem__(self, section):
        return " ".join("".join(self._texts[section]).split())


def page_of(db, folder, **options):
    db.report(folder / "report.html", **options)
    return Page((folder / "report.html").read_text(encoding="utf-8"))


def order_lines():
    """Generated: each customer buys from one of six ranges, and a lamp takes off at the end."""
    chance, rows = random.Random(0), []
    for user in range(360):
        own = [f"p{user % 6 * 5 + item}" for item in range(5)]
        for order in range(4):
            day = chance.randrange(112)
            items = [*chance.sample(own, 2), f"p{chance.randrange(30, 90)}"]
            items += ["lamp"] * (chance.random() < (0.25 if day >= 84 else 0.02))
            items += ["secret"] * (user < 2)
            when = date(2024, 1, 1) + timedelta(day)
            rows += [(f"client{user}@mail.test", item, f"o{user}-{order}", when) for item in items]
    return rows


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    titles = [(f"p{item}", f"{MARKUP} {item}" if item < 5 else f"P{item}") for item in range(90)]
    people = [
        (f"client{user}@mail.test", f"client{user % 6}@mail.test", "North" if user % 6 else MARKUP)
        for user in range(360)
    ]
    db = fcarec.open(folder / "shop.duckdb")
    db.import_(
        write_csv(folder / "orders.csv", order_lines(), COLUMNS),
        items=write_csv(folder / "items.csv", titles, ("item", "title")),
        users=write_csv(folder / "users.csv", people, ("user", "sponsor", "region")),
    )
    db.build(min_support=10)
    return db


@pytest.fixture(scope="module")
def page(shop):
    return page_of(shop, shop.path.parent, title=MARKUP)


def test_the_figures_are_those_of_the_data_and_the_other_verbs(shop, page):
    lines = order_lines()
    assert f"Customers360 Products92 Orders1,440 Purchases{len(lines):,}" in page["summary"]
    assert "from 1 January 2024 to 21 April 2024" in page["header"]
    scores = shop.evaluate(methods=("auto",))
    for score in scores:
        assert f"{score.hit_rate:.1%} likely" in page["lists"]
    assert f"{scores[0].users} customers" in page["lists"]
    assert len(shop.segments()) >= 6
    for segment in shop.segments(12):
        assert f"{segment.segment}{segment.name} {segment.near_count} customers" in page["segments"]
    rule = shop.rules(1)[0]
    assert f"{rule.confidence:.0%} {rule.count} of {rule.premise_count}" in page["rules"]
    before, now = (
        len({user for user, item, _, day in lines if item == "lamp" and first <= day <= last})
        for first, last in [(date(2024, 2, 26), date(2024, 3, 24)), (date(2024, 3, 25), date.max)]
    )
    assert f"lamp {before} before {now} now" in page["rising"]


def test_it_names_no_customer_no_rare_item_and_no_file(page):
    assert not re.search("client|mail.test|secret|duckdb", page.source)


def test_it_asks_for_nothing_and_text_stays_text(page):
    assert not page.tags & {"script", "img", "link", "iframe", "object", "a", "use", "image"}
    assert not page.attributes & {"src", "href"}
    assert not re.search(r"url\(|@import|https?:", page.source)
    for section in ("header", "segments", "rules"):
        assert MARKUP in page[section]
    assert f"region {MARKUP} are 6.0 times as common" in page["segments"]


def test_a_stale_file_says_so_and_hidden_items_stay_out(shop, page, tmp_path):
    db = fcarec.open(shutil.copy(shop.path, tmp_path))
    db.hide(["lamp", "p7"])
    db.import_(write_csv(tmp_path / "more.csv", [("new", "p1", "o", "2024-04-21")], COLUMNS))
    later = page_of(db, tmp_path)
    assert "Customers361" in later["summary"]
    for text, old, new in [("fcarec update", 0, 1), (">lamp<", 1, 0), (">P7<", 1, 0)]:
        assert (text in page.source, text in later.source) == (old, new)


def test_a_tiny_file_shows_only_what_three_users_have(tmp_path):
    rows = pairs(["tea cup", "tea cup", "tea cup", "gin lime", "gin lime", "jam"])
    page = page_of(database(tmp_path, rows, min_support=1), tmp_path)
    assert "also chose cup" in page["rules"]
    assert not re.search(r"\b(gin|lime|jam)\b", page.source)
    assert "could not be compared" in page["lists"]
    assert "no dates" in page["shape"]
    assert "takes dates" in page["rising"]


def test_two_users_give_nothing_away(tmp_path):
    page = page_of(database(tmp_path, pairs(["gin lime", "gin"]), min_support=1), tmp_path)
    assert "nothing to report" in page["section"]
    assert not re.search(r"\b(gin|lime)\b", page.source)


def test_an_unbuilt_file_whose_users_have_one_item_each(tmp_path):
    page = page_of(database(tmp_path, pairs(["tea", "jam"] * 20)), tmp_path)
    assert "tea20" in page["shape"]
    assert "could not be compared" in page["lists"]
    assert "fcarec build" in page["segments"]
    assert "fcarec build" in page["rules"]


def test_an_item_without_a_title_gains_an_attribute_that_names_nobody(tmp_path):
    db = database(tmp_path, pairs(["101 102 103"] * 3))
    rows = [(101, "Food", "Tea", "u0"), (102, "Food", "Tea", "u1"), (103, "Food", "Jam", "u1")]
    db.import_(items=write_csv(tmp_path / "i.csv", rows, ("item", "aisle", "category", "brand")))
    assert "101 (Tea)3 102 (Tea)3 103 (Jam)3" in page_of(db, tmp_path)["shape"]


def test_ratings_in_a_format_1_file_which_stays_as_it_is(tmp_path):
    old = gzip.decompress((ROOT / "tests/store/format-1.duckdb.gz").read_bytes())
    (path := tmp_path / "old.duckdb").write_bytes(old)
    page = page_of(fcarec.open(path), tmp_path)
    assert "How often each rating was given" in page["shape"]
    assert re.search("also (rated|liked)", page["rules"])
    assert path.read_bytes() == old


def test_a_failure_leaves_the_old_file(shop, tmp_path):
    def cancel(*_):
        raise CancelledError("Cancelled.")

    for name in ("report.html", "orders.csv"):
        (tmp_path / name).write_text("old")
    with pytest.raises(CancelledError):
        shop.report(tmp_path / "report.html", progress=cancel)
    with pytest.raises(UsageError, match=r"\.html"):
        shop.report(tmp_path / "orders.csv")
    with pytest.raises(FcarecError, match="Cannot write"):
        shop.report(tmp_path / "missing" / "report.html", progress=cancel)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old", "old"]


def test_the_command(example, tmp_path):
    result = run("report", "out.html", "--title", "Café", "--db", example.path, cwd=tmp_path)
    assert (result.stdout, result.stderr.splitlines()[-1]) == ("", "Wrote the report to out.html.")
    written = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "<h1>Café</h1>" in written
    assert "Kung Fu Panda" in written
    assert run("report", "-", "--title", "Café", "--db", example.path).stdout == written
