import json

import pytest

from fcarec.server.requests import MAX_BASKET, MAX_BODY_BYTES, MAX_QUERY_BYTES, MAX_ROWS
from fcarec.writers.rows import as_json
from tests.server.conftest import ODD_ITEM, ODD_USER


def plain(result):
    assert result
    return json.loads(as_json(result))


@pytest.mark.parametrize(
    ("asked", "arguments"),
    [
        ({"user": "2"}, {"user": "2"}),
        ({"user": 2, "n": 1, "method": "rules"}, {"user": "2", "n": 1, "method": "rules"}),
        ({"item": ["a", "Ratatouille"]}, {"items": ["a", "e"]}),
        ({"user": "2", "item": ["b"]}, {"user": "2", "items": ["b"]}),
        ({"user": ODD_USER}, {"user": ODD_USER}),
        ({"item": [ODD_ITEM]}, {"items": [ODD_ITEM]}),
        ({"user": "5", "genre": ["Comedy"]}, {"user": "5", "where": "genre=Comedy"}),
        ({"user": "5", "where": ["genre=School"]}, {"user": "5", "where": "genre=School"}),
        ({"user": "5", "allow": ["a", "c"], "deny": ["c"]}, {"user": "5", "allow": "a"}),
        ({"user": "8", "include_seen": True}, {"user": "8", "include_seen": True}),
        ({}, {}),
        (
            {"user": "nobody", "item": ["a", "?"]},
            {"user": "nobody", "items": "a", "allow_unknown": True},
        ),
        ({"user": "5", "show": ["genre"], "variety": True}, {"user": "5", "show": "genre"}),
        ({"user": "2", "min_score": 0.6}, {"user": "2", "min_score": 0.6}),
    ],
)
def test_recommend_answers_as_the_api_does(client, db, asked, arguments):
    due = plain(db.recommend(**arguments))
    assert client.get("/recommend", params=asked).json() == due
    assert client.post("/recommend", json=asked).json() == due


def test_the_other_verbs_answer_as_the_api_does(client, db):
    def get(path, **params):
        return client.get(path, params=params).json()

    assert get("/explain", user="9", item="c") == plain(db.explain("9", "c"))
    assert get("/explain", basket=["a"], item="b") == plain(db.explain(None, "b", items=["a"]))
    assert get("/similar", item="d") == plain(db.similar("d"))
    assert get("/similar", item="b", genre="Comedy") == plain(db.similar("b", genre="Comedy"))
    assert get("/concept", item=["b", "d"], n=1) == plain(db.concept(["b", "d"], n=1))
    assert get("/concept", user=ODD_USER) == plain(db.concept(users=ODD_USER))
    assert get("/health").items() >= {"status": "ok", "users": 10, "stale": False}.items()


def test_an_empty_allow_list_allows_nothing(client):
    assert client.post("/recommend", json={"user": "2", "allow": []}).json() == []


def test_the_routes_and_limits_are_documented(client):
    document = client.get("/openapi.json").json()
    assert set(document["paths"]) == {
        "/recommend",
        "/explain",
        "/similar",
        "/concept",
        "/health",
    } | {"/due", "/audience"}
    assert f"{MAX_ROWS:,} rows" in document["info"]["description"]
    assert "reason" in document["components"]["schemas"]["Recommendation"]["properties"]
    parameters = document["paths"]["/similar"]["get"]["parameters"]
    assert [each["name"] for each in parameters if each["required"]] == ["item"]
    assert "swagger" in client.get("/", follow_redirects=True).text


@pytest.mark.parametrize(
    ("url", "status", "words"),
    [
        ("/recommend?user=nobody&allow_unknown=0", 404, "no user 'nobody'"),
        ("/explain?item=a&user=%00%ff", 404, "no user"),
        ("/recommend?user=2&where=colour=red", 404, "colour"),
        ("/recommend?min_match=1", 400, "min_match does not apply"),
        ("/recommend?method=neighbours&neighbours=0", 422, "neighbours"),
        ("/recommend?user=2&where=Comedy", 400, "The filter"),
        ("/concept?user=2&item=a", 400, "not both"),
        ("/recommend?user=2&n=0", 422, "n: Input should be"),
        (f"/recommend?user=2&n={MAX_ROWS + 1}", 422, "n: Input should be"),
        ("/recommend?user=2&min_score=nan", 422, "min_score"),
        ("/recommend?user=2&method=magic", 422, "method"),
        ("/recommend?user=2&denny=a", 422, "denny"),
        ("/recommend?user=2&user=3", 422, "user"),
        ("/similar", 422, "item"),
        ("/recommend?" + "item=a&" * (MAX_BASKET + 1), 422, "at most"),
        ("/recommend?user=" + "x" * MAX_QUERY_BYTES, 414, "query string"),
        ("/nowhere", 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_gets_a_clean_error(client, db, url, status, words):
    response = client.get(url)
    assert response.status_code == status and words in response.json()["error"]
    assert str(db.path.parent) not in response.text and "--" not in response.text


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b'{"user": "\\ud800"}', b"[" * 100_000])
def test_a_bad_body_gets_a_clean_error(client, body):
    response = client.post("/recommend", content=body, headers={"content-type": "application/json"})
    assert response.status_code in (400, 422) and response.json()["error"]


def test_a_large_body_is_refused_even_without_a_declared_length(client):
    chunks = iter([b" " * (MAX_BODY_BYTES // 2)] * 2 + [b"{}"])
    assert client.post("/recommend", content=chunks).status_code == 413


def test_a_near_miss_gets_suggestions(client):
    assert client.get("/similar?item=Ratatuille").json()["suggestions"] == ["e"]


def test_nothing_can_be_written(client):
    for method in ("PUT", "PATCH", "DELETE"):
        assert client.request(method, "/recommend?user=2").status_code == 405


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("[::1]", 200),
        ("shop.example", 200),
        ("other.example", 400),
        ("localhost.other.example:8000", 400),
    ],
)
def test_only_the_servers_own_names_reach_it(client, host, status):
    assert client.get("/health", headers={"host": host}).status_code == status


def test_other_sites_are_granted_nothing(client):
    headers = client.get("/health", headers={"origin": "https://other.example"}).headers
    assert "access-control-allow-origin" not in headers
    assert headers["cross-origin-resource-policy"] == "same-origin"
