import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from fcarec.cli.serve import serve
from fcarec.errors import FcarecError, UsageError
from tests.server.conftest import example_in, serving
from tests.support import run

TOKEN = "a long secret"
URLS = ["/recommend?user=2", "/explain?user=9&item=c", "/similar?item=a", "/concept", "/health"]


@pytest.fixture(scope="module")
def changing(tmp_path_factory):
    db = example_in(tmp_path_factory.mktemp("changing"))
    with serving(db, token=TOKEN) as client:
        client.headers["authorization"] = f"Bearer {TOKEN}"
        yield db, client


def test_updates_are_picked_up_under_load_with_no_failed_request(changing, tmp_path):
    db, client = changing
    done = threading.Event()

    def ask(url):
        statuses = Counter()
        while not done.wait(0.01):
            statuses[client.get(url).status_code] += 1
        return statuses

    with ThreadPoolExecutor(len(URLS)) as pool:
        results = pool.map(ask, URLS)
        try:
            for user in ("0", "00", "000"):  # each sorts first, and so moves every code
                assert "fcarec-unknown" in client.get("/recommend", params={"user": user}).headers
                (tmp_path / "new.csv").write_text(
                    f"user,item,rating\n{user},a,9\n{user},{user},8\n"
                )
                db.update(tmp_path / "new.csv")
                served = client.get("/recommend", params={"user": user}).json()
                assert served == [vars(row) for row in db.recommend(user, private=True)] != []
                time.sleep(0.3)  # so that the load also meets the warming
        finally:
            done.set()
    assert all(set(statuses) == {200} for statuses in results)


def test_a_lost_file_is_reported_without_its_path_and_served_again_once_back(changing):
    db, client = changing
    aside = db.path.rename(db.path.with_name("aside"))
    try:
        missing = client.get("/recommend?user=2")
        db.path.write_text("not a database")
        foreign = client.get("/health")
    finally:
        aside.replace(db.path)
    for response in (missing, foreign):
        assert response.status_code == 503 and db.path.name not in response.text
    assert client.get("/recommend?user=2").status_code == 200


def test_a_missing_part_of_the_model_is_a_conflict(changing):
    db, client = changing
    db.build(rules=False)
    response = client.get("/recommend?user=2&method=rules")
    db.build()
    assert response.status_code == 409 and db.path.name not in response.text


def test_by_default_it_is_for_this_machine_only(changing):
    _, client = changing
    assert client.base_url.host == "127.0.0.1"
    assert client.get("/health", headers={"host": "shop.example"}).status_code == 400


def test_by_default_it_names_no_user(changing):
    assert changing[1].get("/concept").json()["users"] == []


@pytest.mark.parametrize("sent", ["", "Bearer", "Bearer a long", f"Basic {TOKEN}"])
def test_every_route_needs_the_token(changing, sent):
    for url in [*URLS, "/openapi.json"]:
        assert changing[1].get(url, headers={"authorization": sent}).status_code == 401


def test_listening_beyond_loopback_needs_a_token_or_a_waiver(db, monkeypatch):
    def never_bound(*_):
        raise OSError("as far as binding")

    monkeypatch.setattr("fcarec.server.run._listen", never_bound)
    monkeypatch.setenv("FCAREC_TOKEN", " ")
    with pytest.raises(UsageError, match="FCAREC_TOKEN"):
        serve(host="0.0.0.0", db=db.path)
    with pytest.raises(FcarecError, match="as far as binding"):
        serve(host="0.0.0.0", db=db.path, no_token=True)
    monkeypatch.setenv("FCAREC_TOKEN", TOKEN)
    with pytest.raises(FcarecError, match="as far as binding"):
        serve(host="0.0.0.0", db=db.path)


def test_a_port_in_use_is_a_clear_error(changing):
    db, client = changing
    result = run("serve", "--db", db.path, "--port", client.base_url.port, code=1)
    assert "already in use" in result.stderr


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setattr("fcarec.cli.serve.find_spec", lambda name: None)
    with pytest.raises(FcarecError, match="`serve` extra"):
        serve()
