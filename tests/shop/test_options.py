"""One set of options: how they are checked, and who gets a list."""

import pytest

from fcarec.api.database import Database
from fcarec.errors import UnknownError, UsageError, as_flag
from fcarec.model.recommendations import Unknown
from tests.shop.conftest import customer


@pytest.mark.parametrize("verb", [name for name in vars(Database) if name[0] != "_"])
def test_a_wrong_keyword_is_a_usage_error(shop, verb):
    needed = {"explain": 2, "predict": 2, "similar": 1, "audience": 1, "due": 1}.get(verb, 0)
    with pytest.raises(UsageError, match="no option 'colour'"):
        getattr(shop, verb)(*["p1"] * needed, colour="red")


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"method": "magic"}, "no method"),
        ({"n": -1}, "limit"),
        ({"n": "3"}, "limit"),
        ({"where": "Comedy"}, "The filter"),
        ({"where": "price<cheap"}, "takes a number"),
        ({"where": "category>3"}, "holds no numbers"),
        ({"min_match": 2}, "min_match does not apply"),
        ({"method": "rules", "neighbours": 5}, "Set method to cascade or neighbours"),
        ({"method": "patterns", "min_match": -1}, "0 or more"),
        ({"method": "patterns", "min_new": -1}, "0 or more"),
        ({"method": "neighbours", "neighbours": 0}, "1 or more"),
        ({"method": "neighbours", "neighbours": 2.5}, "whole number"),
        ({"min_score": float("nan")}, "a number"),
        ({"variety": "no"}, "True or False"),
        ({"max_per": "category=0"}, "1 or more"),
        ({"boost": "margin:0"}, "factor"),
        ({"exclude": ["ab"]}, "pairs"),
        ({"same_order": True}, "no option"),
        ({"varietty": True}, "Did you mean variety"),
    ],
    ids=str,
)
def test_a_wrong_value_is_a_usage_error(shop, wrong, words):
    with pytest.raises(UsageError, match=words):
        shop.recommend(customer(0), **wrong)


def test_each_front_end_spells_the_option_but_not_the_users_text(shop):
    with pytest.raises(UsageError) as refusal:
        shop.recommend(max_per="--max_per")
    assert refusal.value.cause == "max_per is '--max_per'."
    assert refusal.value.worded(as_flag).startswith("--max-per is '--max_per'.")


def test_the_number_of_neighbours(shelves):
    few = {"method": "neighbours", "neighbours": 3}
    row = shelves.recommend("u1", **few)[0]
    assert row.premise_count <= 3
    assert shelves.explain("u1", row.item, **few).score == pytest.approx(row.score)
    assert len(shelves.predict("u1", row.item, neighbours=3).neighbours) == 3


def test_genre_is_short_for_a_condition(shelves):
    rows = shelves.recommend("u1", genre=["Comedy", "Western"])
    assert rows == shelves.recommend("u1", where={"genre": ["Comedy", "Western"]}) != []


def test_anyone_gets_a_list(shop):
    def items(*arguments, **options):
        return [row.item for row in shop.recommend(*arguments, **options)]

    assert items("nobody", allow_unknown=True) == items() == items(items=[]) != []
    rows = shop.recommend("nobody", items=["p1", "gone"], allow_unknown=True)
    assert [row.item for row in rows] == items(items="p1")
    assert rows.unknown == Unknown("nobody", ("gone",))
    assert shop.recommend(customer(0), allow_unknown=True).unknown is None
    for typo in ({"user": "nobody"}, {"items": ["p1", "gone"]}):
        with pytest.raises(UnknownError):
            shop.recommend(**typo)
