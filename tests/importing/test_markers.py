"""Values that stand for no customer, no item or no rating."""

import pytest

ORDERS = "order,customer,item\n"


def orders(*customers):
    return ORDERS + "".join(f"{at},{who},tea\n" for at, who in enumerate(customers))


@pytest.mark.parametrize(
    ("customers", "guests"),
    [
        (["a@x.org", "Guest", "NULL", "Nan"], 2),
        (["C7", "0", "-1"], 2),
        ([1, 2, 3, 0, 0, 0], 3),
        ([0, 1, 2, 2], 0),
    ],
)
def test_guests_of_a_shop(place, customers, guests):
    assert place.rehearse(orders(*customers)).without_customer == guests


def test_a_guest_number_holds_for_later_files_and_can_be_refused(place):
    assert place.rehearse(orders(1, 2, 0, 0, 0), guests="none").users == 3
    place.take(orders(1, 2, 0, 0, 0))
    assert place.take(orders(1, 2, 0)).without_customer == 1
    assert "--replace" in place.refusal(orders(1, 2), guests=[2])


def test_any_id_that_dwarfs_the_others_is_asked_about(place):
    text = orders(*range(100, 130), *[99999] * 25)
    assert "--guest 99999" in place.refusal(text)
    assert place.rehearse(text, guests=[99999]).without_customer == 25


def test_user_0_stays_among_ratings_numbered_from_0(place):
    rows = "".join(f"{user},{item},4\n" for user in range(4) for item in range(6 - user))
    assert place.rehearse("user,item,rating\n" + rows).users == 4


def ratings(*values):
    return "user,item,rating\n" + "".join(f"u,{at},{value}\n" for at, value in enumerate(values))


@pytest.mark.parametrize(("values", "marker"), [((0, 0, 0, 0, 5, 8, 9), 0), ((1, 3, 5, 99), 99)])
def test_a_flood_of_zeros_or_a_far_rating_is_asked_about(place, values, marker):
    assert f"--unrated {marker}" in place.refusal(ratings(*values))
    place.take(ratings(*values), unrated=marker)
    place.take(ratings(marker).replace("u,", "v,"))
    assert place.sql("SELECT count(rating), count(*) FROM ratings") == [(3, len(values) + 1)]


@pytest.mark.parametrize("values", [(-1, -1, 0, 1, 1), (-1, -1, -2, 3, 5), (0, 1, 2, 3, 0, 4, 5)])
def test_ratings_on_a_scale_are_no_markers(place, values):
    place.take(ratings(*values))
    assert [row[2] for row in place.ratings()] == list(values)


def test_a_word_for_no_item_among_order_lines(place):
    text = "Transaction,Item\n1,Bread\n1,NONE\n2,Tea\n"
    assert place.rehearse(text).items == 2
    assert place.rehearse(text, missing="").items == 3


def test_other_padding_of_baskets_is_asked_about(place):
    text = "tea,0,0\njam,tea,rye\nrye,0,0\n"
    assert "--missing 0" in place.refusal(text, layout="baskets")
    assert place.rehearse(text, layout="baskets", missing="0").ratings == 5
