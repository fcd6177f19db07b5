"""The server keeps quiet. The loner is the only buyer of `rare`, and also bought `SECRETS`."""

import json

import pytest
from fastapi.testclient import TestClient

import fcarec
from fcarec.api.explain import _pooled
from fcarec.arrays import Csr
from fcarec.lattice.context import Context
from fcarec.methods.base import Share
from fcarec.methods.registry import METHODS
from fcarec.server.app import create_app
from tests.fixtures import write_csv
from tests.shop.conftest import CATALOGUE, ORDER_COLUMNS, SECRETS, customer, order_lines

USER = customer(4)
every_method = pytest.mark.parametrize("method", METHODS)


@pytest.fixture(scope="module")
def get(shop):
    client = TestClient(create_app(shop, lambda: True))
    return lambda path, **params: client.get(path, params=params)


def names_others(response):
    return "@example.org" in (response.text + str(response.headers)).replace(USER, "")


@every_method
def test_no_list_or_explanation_names_another_user(get, method):
    assert not names_others(get("/explain", user=USER, item="p20", method=method))
    rows = get("/recommend", item="p1", method=method)
    why = get("/explain", basket="p1", item=rows.json()[0]["item"], method=method)
    assert not names_others(rows) and not names_others(why)
    parts = why.json()["parts"]
    assert sum(part["contribution"] for part in parts) == pytest.approx(rows.json()[0]["score"])
    assert all(part["premise_count"] >= 3 for part in parts if part["premise"])


@pytest.mark.parametrize(
    ("path", "params", "status"),
    [
        ("/concept", {}, 200),
        ("/concept", {"item": "p1"}, 200),
        ("/concept", {"item": "rare"}, 403),
        ("/concept", {"item": SECRETS}, 403),
        ("/concept", {"user": USER}, 403),
        ("/concept", {"user": "customer"}, 404),
        ("/recommend", {"user": "customer"}, 200),
        ("/recommend", {"user": "customer", "allow_unknown": False}, 404),
        ("/explain", {"user": "customer", "item": "p1"}, 404),
        ("/due", {"user": "customer", "allow_unknown": False}, 404),
        ("/due", {"user": USER}, 200),
        ("/audience", {"item": "p1"}, 403),
        ("/recommend", {"private": False}, 422),
        ("/recommend", {"deny_file": "orders.csv"}, 422),
    ],
    ids=str,
)
def test_no_other_answer_or_error_does(get, path, params, status):
    response = get(path, **params)
    assert response.status_code == status and not names_others(response)


def test_a_concept_has_no_step_of_one_or_two(get, shop):
    assert "rare" in [item.item for item in shop.concept("p3").related]
    concept = get("/concept", item="p3", n=1000).json()
    assert min(row["count"] for row in concept["narrower"] + concept["related"]) >= 3


@every_method
def test_an_item_with_one_buyer_gives_nothing_away(get, method):
    for basket in (["rare"], ["rare", "p3"], SECRETS):
        for row in get("/recommend", item=basket, method=method, n=100).json():
            assert row["because_item"] != "rare" or row["because_attribute"]
            assert row["premise_count"] >= 3 or row["because_attribute"]
    for secret in SECRETS:
        for basket, item in (("rare", secret), (secret, "rare")):
            why = get("/explain", basket=basket, item=item, method=method).json()
            assert not [part for part in why["parts"] if part["premise"]]
            assert why["supporting"] is None or why["supporting"]["premise"] == []


@pytest.mark.parametrize("method", ["auto", "weighted", "trending"])
def test_nothing_says_when_an_only_buyer_came(get, shop, method):
    assert "rare" in [row.item for row in shop.recommend(n=0, method="trending")]
    rows = get("/recommend", method=method, n=100).json()
    assert len(rows) > 30
    assert {row["method"] for row in rows if row["item"] == "rare"} <= {"popular"}
    why = get("/explain", item="rare", method=method).json()
    assert why["score"] is None or why["method"] == "popular"


def test_rules_by_attributes_rest_on_three_users(tmp_path):
    """Two customers live in Oslo, and only one has ever bought an oboe reed."""
    titles = {"rare": "Oboe reed soft", "hard": "Oboe reed hard"}
    titles = {item: cells["title"] for item, cells in CATALOGUE.items()} | titles
    towns = [(customer(n), "Oslo" if n < 2 else f"Town{n % 4}") for n in range(120)]
    towns += [("new@example.org", "Oslo"), ("next@example.org", "Town1")]
    db = fcarec.open(tmp_path / "towns.duckdb")
    db.import_(
        write_csv(tmp_path / "orders.csv", order_lines(), ORDER_COLUMNS),
        items=write_csv(tmp_path / "items.csv", titles.items(), ("product", "title")),
        users=write_csv(tmp_path / "users.csv", towns, ("customer", "region")),
    )
    db.build(min_support=5)
    client = TestClient(create_app(db, lambda: True))

    def get(path, **params):
        return client.get(path, params={"method": "weighted", **params}).json()

    def attributes(**params):
        return {row["because_attribute"] for row in get("/recommend", n=100, **params)} - {None}

    assert attributes(user="next@example.org") == {"region=Town1"}
    assert attributes(user="new@example.org") == attributes(item="hard") == set()
    assert get("/explain", basket="hard", item="rare")["parts"] == []


def test_a_rare_item_in_the_basket_moves_no_neighbours_score(get):
    def scores(*basket):
        rows = get("/recommend", item=basket, method="neighbours", n=len(CATALOGUE)).json()
        return {row["item"]: row["score"] for row in rows}

    assert scores("rare", "p3") == scores("p3") != {}


def test_what_was_not_known_is_said(get):
    response = get("/recommend", user="千\r\nx", item=["p1", "gone"])
    unknown = {"user": "千\r\nx", "items": ["gone"], "item_count": 1}
    assert json.loads(response.headers["fcarec-unknown"]) == unknown
    known = get("/recommend", item="p1")
    assert [row["item"] for row in response.json()] == [row["item"] for row in known.json()] != []
    assert "fcarec-unknown" not in known.headers
    many = get("/recommend", item=[f"{'😀' * 70}{n}" for n in range(12)])
    assert len(many.headers["fcarec-unknown"]) < 3000 and many.json() == get("/recommend").json()


def test_users_are_shown_when_asked_for(shop):
    client = TestClient(create_app(shop, lambda: True, private=False))
    assert client.get("/concept?item=rare").json()["users"] == ["loner@example.org"]
    assert client.get("/audience?item=p1").json() == [vars(row) for row in shop.audience("p1")]


def test_a_rare_items_popularity_is_pooled():
    context = Context(Csr.from_rows([[0, 1], [0], [0]], 2))
    shares = [Share((), 0.5, "", "word=reed", 3, 1), Share((), 0.25, "popularity; 1 lately")]
    assert _pooled(context, shares, "weighted", 0) == shares
    pooled = Share((), 0.25, "from users who are not shown")
    assert _pooled(context, shares, "weighted", 1) == [shares[0], pooled]
