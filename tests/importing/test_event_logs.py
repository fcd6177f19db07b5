"""Logs of views, carts and purchases, and columns of steps."""

import pytest

from fcarec.errors import UsageError


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("event_name", ("view_item", "add_to_cart", "add_to_wishlist", "purchase")),
        ("what happened", ("Product Viewed", "Product Added", "FAV", "Order Completed")),
        ("type", ("clicks", "carts", "wish", "orders")),
    ],
)
def test_usual_words_under_any_heading(place, heading, words):
    rows = "".join(f"u,{item},{word}\n" for item, word in zip("abcd", words, strict=True))
    assert place.take(f"visitor,item,{heading}\n{rows},a,{words[0]}\n").without_customer == 1
    assert place.events("kind, item") == [
        ("cart", "b"),
        ("purchase", "d"),
        ("view", "a"),
        ("wish", "c"),
    ]
    assert place.baskets() == {"u": ["d"]}


def test_an_unknown_word_stops_the_import_however_late_until_it_is_mapped(place):
    text = "user,item,action\n" + "u,a,view\n" * 1200 + "u,b,buy\nu,c,sniff\nu,,page_view\n"
    assert "--event sniff=view" in place.refusal(text)
    assert place.take(text, events={"sniff": "wish"}).ignored == 1
    assert place.take(text + "v,c,Sniff\n").interest == 1
    assert "--force" in place.refusal(text, events=["sniff=purchase"])
    with pytest.raises(UsageError, match="WORD=KIND"):
        place.take(text, events=["sniff"])


def test_views_alone_are_the_data_until_a_purchase_comes(place):
    assert place.take("user,item,event\nu,a,view\nv,b,view\n").kind == "views"
    assert place.baskets() == {"u": ["a"], "v": ["b"]}
    assert place.take("user,item,event\nu,b,buy\n").kind == "purchases"
    assert place.baskets() == {"u": ["b"]}


def test_a_refund_event_takes_the_purchase_back_but_the_end_of_a_loan_is_asked_about(place):
    header = "user,item,event,date\n"
    place.take(header + "u,a,buy,2024-01-01\nu,b,buy,2024-01-01\nu,a,refund,2024-01-05\n")
    assert place.baskets() == {"u": ["b"]}
    loans = header + "v,a,borrow,2024-01-01\nv,a,return,2024-01-09\n"
    assert "'return'" in place.refusal(loans, events={"borrow": "purchase"})


@pytest.mark.parametrize("text", ["purchased\nu,a,0\nu,b,1\n", "status\nu,a,viewed\nu,b,bought\n"])
def test_a_flag_or_a_status_can_be_the_event(place, text):
    place.take("user,item," + text)
    assert place.events() == [("u", "a", "view"), ("u", "b", "purchase")]


def test_a_rating_counts_only_where_the_user_has_the_item(place):
    place.take("user,item,event,rating\nu,a,view,0\nu,b,rate,4\nu,c,view,\n")
    assert place.ratings() == [("u", "b", 4)]


@pytest.mark.parametrize("heading", ["step", "order_number", "day", "timestamp"])
def test_small_whole_numbers_are_steps(place, heading):
    place.take(f"user,item,{heading}\nu,b,1\nu,a,2\nv,a,1\n")
    assert place.events('"user", step, item, time') == [
        ("u", 1, "b", None),
        ("u", 2, "a", None),
        ("v", 1, "a", None),
    ]


def test_steps_and_dates_do_not_mix(place):
    place.take("user,item,step\nu,a,1\n")
    dated = "user,item,date\nv,a,2024-01-01\n"
    assert "--time-column none" in place.refusal(dated)
    assert place.take(dated, time_column="none").added == 1


def test_an_order_number_that_names_one_order_is_no_step(place):
    report = place.rehearse("order_number,customer,item\n1,u,a\n1,u,b\n2,v,a\n")
    assert report.files[0].columns["order"] == "order_number"


def test_a_date_column_that_is_left_out_is_named(place):
    text = "user,item,shipped\nu,a,2024-03-01\n"
    assert "--time-column 3 --replace" in "".join(place.take(text).files[0].notes)
    place.take(text, time_column=3, replace=True)
    assert place.times() == ["2024-03-01 00:00:00"]


def test_a_log_sorted_by_event_is_known_by_its_later_words(place):
    place.take("user,item,what\n" + "u,a,cart\n" * 1100 + "u,b,view\nu,c,purchase\n")
    assert place.baskets() == {"u": ["c"]}


def test_a_log_of_mostly_unknown_words_is_asked_about(place):
    text = "user,item,what\n" + "u,a,hover\n" * 9 + "u,b,add_to_cart\n"
    assert "'hover' (9)" in place.refusal(text)


def test_a_timestamp_is_taken_over_the_date_beside_it(place):
    place.take("event_date,event_timestamp,user,item\n20240301,1709290800000000,u,a\n")
    assert place.times() == ["2024-03-01 11:00:00"]


def test_an_event_column_that_comes_empty_does_not_turn_views_into_purchases(place):
    place.take("user,item,event\nu,a,view\nu,b,buy\n")
    assert "the event is empty" in place.refusal("user,item,event\nv,a,\n")


@pytest.mark.parametrize(
    ("text", "events"),
    [
        ("clicked\nu,a,1\nu,b,0\n", [("a", "view")]),
        ("clicked,bought\nu,a,1,0\nu,b,0,1\n", [("a", "view"), ("b", "purchase")]),
        ("views,purchases\nu,a,5,0\nu,b,1,2\n", [("a", "view"), ("b", "purchase")]),
    ],
)
def test_flags_and_counts_of_clicks_and_purchases(place, text, events):
    place.take("user,item," + text)
    assert place.events("item, kind") == events
