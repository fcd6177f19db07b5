"""Ratings as delimited text: however it was saved, the same result or a message."""

import csv
import gzip
import io
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcarec.errors import InputError, LimitError, UsageError
from fcarec.readers import sources
from tests.importing.support import Place

CLEAN = "user,item,rating\n007,Café crème,4.5\n7,NA,3\n#3,NA,-2\n"
RATINGS = [("#3", "NA", -2), ("007", "Café crème", 4.5), ("7", "NA", 3)]
SAVED = {
    "clean": CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "no-break space": CLEAN.replace(" ", "\xa0"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "tabs": CLEAN.replace(",", "\t"),
    "double colons": CLEAN.replace(",", "::"),
    "decimal comma": CLEAN.replace(",", ";").replace(".", ","),
    "spaces around": CLEAN.replace(",", " , "),
    "blank rows": CLEAN.replace("\n7", "\n\n  \n,,\n7"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "title rows": '"March, all shops\n\n' + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "no header": CLEAN.partition("\n")[2],
    "other names": "Stars,Note,PRODUCT ID,Customer\n4.5,x,Café crème,007\n3,,NA,7\n-2,,NA,#3",
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_ratings(place, way):
    report = place.take(SAVED[way], "u=9/r[1].csv")
    assert place.ratings() == RATINGS
    assert (report.added, report.replaced, report.skipped, report.kind) == (3, 0, 0, "ratings")


IDS = st.text("ab07#\"',;| \t=[é千", min_size=1, max_size=5).filter(lambda id: id == id.strip())


@settings(max_examples=15)
@given(
    st.dictionaries(st.tuples(IDS, IDS), st.integers(-5, 5), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_ids_come_back_as_written(tmp_path_factory, ratings, separator, quoting):
    rows = sorted((*pair, rating) for pair, rating in ratings.items())
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows([("user", "item", "rating"), *rows])
    place = Place(tmp_path_factory.mktemp("ids"))
    place.take(text.getvalue())
    assert place.ratings() == rows


def test_an_id_that_is_text_only_late_in_the_file_stays_text(place):
    place.take("user,item\n" + "".join(f"{n},1\n" for n in range(3000)) + "007,01\n")
    assert place.baskets()["007"] == ["01"]


def test_columns_are_given_by_name_or_number(place):
    text = "what,who,mark\nmug,Ana,4\n"
    assert "--user-column" in place.refusal(text)
    report = place.take(text, user_column="WHO", item_column=1, rating_column="mark")
    assert place.ratings() == [("Ana", "mug", 4)]
    assert report.files[0].columns == {"user": "who", "item": "what", "rating": "mark"}


@pytest.mark.parametrize(
    ("text", "way_out"),
    [
        ("u1,kettle\nu2,kettle\nu2,mug\n", "--layout ratings"),
        ("user_id,customer_id,item\n1,2,a\n", "--user-column"),
        ("u1,a,250\nu2,a,31\n", "--quantity-column"),
        ("user,item,weight\nu1,a,3\n", "--rating-column"),
        ("1 2 3\n1 3 3\n2 2 5\n", "--layout"),
        ("movieId,title,genres\n1,Up,Comedy\n", "--items"),
        ("user;item;quantity\nu1;a;1,234\n", "--decimal"),
        ("user,item,date\nu1,a,01/02/2024\n", "--date-order"),
        ("user,item,date\nu1,a,24/03/31\nu1,b,23/12/05\n", "dmy or ymd"),
        ("user,item,date\nu1,a,24/03/01\nu1,b,23/12/01\n", "dmy or ymd"),
        ("user,item,rating\nu1,a,1e308\n", "beyond 1e12"),
        ("user,item\n1,a\nNULL,a\n", "line 3: a word that means none"),
        ("user,item\nu,1\nu,NA\n", "line 3: a word that means none"),
        ("10::Up (2009)::Drama\n20::1917::War\n", "--items"),
        ("1::F::1::10::48067\n2::M::56::16::70072\n", "--users"),
        ("1::139564917\n2::17528189\n", "--users"),
        ("1|24|M|technician|00111\n2|53|F|other|99999\n", "--users"),
        ("user,item,date\nu1,a,13/02/2024\nu1,b,02/13/2024\n", "--date-order"),
        ("<!DOCTYPE html>\n<p>Sorry, not found\n", "HTML"),
        ("", "is empty"),
        ("user,item\n", "no row"),
        (b"\x1f\x8b\x08 cut short", "Cannot unpack"),
    ],
)
def test_doubt_gets_a_message_and_no_guess(place, text, way_out):
    assert way_out in place.refusal(text)


def test_a_first_row_of_data_is_not_lost(place):
    assert "--no-header" in place.refusal("u1,book\nu2,mug\n", user_column=1, item_column=2)
    place.take("u1,kettle\nu2,kettle\nu2,mug\n", layout="ratings")
    assert place.baskets() == {"u1": ["kettle"], "u2": ["kettle", "mug"]}


def test_a_header_of_unknown_words_is_not_taken_for_data(place):
    rows = "".join(
        f"{user},{item}\n" for user in ("ana", "bo", "cy") for item in ("tea", "jam", "rye")
    )
    assert "--header" in place.refusal("who,what\n" + rows, layout="ratings")


def test_a_play_count_is_no_rating(place):
    assert place.take("user,artist,plays\nu1,a,250\nu1,b,0\n").kind == "pairs"
    assert place.sql("SELECT item, rating, quantity FROM events") == [("a", None, 250)]


BAD = """user,item,rating,time
u1,a,4,100

u1,"two
lines",4,100
u1,b,five,100
u2,,3,100
,a,3,100
u2,b,4,5,100
u2,c
u2,"d,4,100
u2,e,nan,100
u2,f,,100
u2,g,11,100
u2,h,4,soon
user,item,rating,time
u2,9.78E+12,4,100
u2,a,2,100
"""


def test_bad_rows_are_named_by_line_and_change_nothing(place):
    place.take(CLEAN)
    message = place.refusal(BAD, scale="-2:5")
    lines = [int(line.split()[1][:-1]) for line in message.splitlines() if line.startswith("  ")]
    assert lines == [4, *range(6, 18)]
    assert "line 6: the rating 'five' is not a number" in message


def test_bad_rows_can_be_skipped(place):
    report = place.take(BAD, scale="0:5", skip_bad_rows=True)
    assert (report.added, report.skipped) == (2, 13)
    assert place.ratings() == [("u1", "a", 4), ("u2", "a", 2)]


def test_a_bad_row_far_down_a_tidy_file_has_the_right_line(place):
    rows = "".join(f'u{n},a,4,"x\ny"\r\n\r\n' for n in range(50_000))
    assert "line 150002:" in place.refusal("user,item,rating,review\r\n" + rows + "u,a,x,\r\n")


def test_unrated_rows_are_kept_or_dropped_as_asked(place):
    text = "user,item,rating\nu1,a,4\nu1,b,\nu1,c,99.0\n"
    assert place.take(text, missing=99, keep_unrated=True).unrated == 1
    assert place.ratings() == [("u1", "a", 4), ("u1", "b", None)]


def test_ratings_that_begin_late_still_count(place):
    text = "user,item,rating\n" + "".join(f"u{n},a,\n" for n in range(1500)) + "u,a,4\n"
    assert place.take(text).kind == "ratings"


def test_a_scale_holds_for_later_imports(place):
    place.take("user,item,rating\nu1,a,4\n", scale=(1, 5))
    assert "outside the scale" in place.refusal("user,item,rating\nu1,b,9\n")
    assert "from 4 to 4" in place.refusal("user,item,rating\nu1,b,1\n", scale="0:3")
    assert place.take("user,item,rating\nu1,b,9\n", replace=True).ratings == 1


@pytest.mark.parametrize(
    "written",
    [
        "1711897440",
        "1711897440000",
        "1711897440000000000",
        "20240331150400",
        "45382.6277777778",
        "2024-03-31T15:04:00Z",
        "2024-03-31T17:04:00+02:00",
        "2024-03-31 10:04:00 -0500",
        "2024-03-31 3:04 PM",
        "2024/03/31 15:04",
        "31.03.2024 15:04",
        "03/31/24 15:04",
        "3/31/2024 3:04:00 pm",
        "31-Mar-2024 15:04",
        "March 31, 2024 at 3:04pm",
        "Sun, 31 Mar 2024 15:04:00 GMT",
    ],
)
def test_usual_spellings_of_a_time(place, written):
    place.take(f"user;item;date\nu1;a;{written}\n")
    assert place.times() == ["2024-03-31 15:04:00"]


def test_one_late_date_settles_the_order_of_all(place):
    place.take("user,item,date\n" + "u,a,01/02/2024\n" * 1500 + "u,b,01/13/2024\n")
    assert place.times()[0] == "2024-01-02 00:00:00"


def test_a_run_of_days_is_not_taken_for_years(place):
    place.take("user,item,date\n" + "".join(f"u,{day},{day}/03/24\n" for day in range(10, 25)))
    assert place.times()[0] == "2024-03-10 00:00:00"


@pytest.mark.parametrize("written", ["2019", "2019.0", "201901"])
def test_bare_years_and_months_are_not_seconds(place, written):
    place.take(f"user,item,time\nu,a,{written}\n")
    assert place.times() == ["2019-01-01 00:00:00"]


def test_none_is_no_source(place):
    with pytest.raises(UsageError, match="Cannot import"):
        place.db.import_(None)


def test_date_and_time_in_two_columns_are_joined(place):
    place.take("user,item,Date,Time\nu,a,01/02/2024,13:08\n", date_order="dmy")
    assert place.times() == ["2024-02-01 13:08:00"]


def test_utf8_with_symbols_is_not_taken_for_cp1252(place):
    place.take("u5\t™ brand\t4\nu9\t£5 voucher\t4\n")
    assert place.baskets() == {"u5": ["™ brand"], "u9": ["£5 voucher"]}


def test_a_decimal_comma_in_one_column_explains_the_points_in_another(place):
    place.take("customer;item;qty;price\nAna;tea;1.200;3,39\n")
    assert place.sql("SELECT quantity FROM events") == [(1200,)]


def test_other_encodings_and_literal_quotes_are_options(place):
    text = 'user\titem\nИван\t"Чай" в мешке\n'
    place.take(text.encode("cp1251"), encoding="cp1251", quotes=False)
    assert place.baskets() == {"Иван": ['"Чай" в мешке']}


@pytest.mark.parametrize(
    "options",
    [{"scale": "5:1"}, {"layout": "wide"}, {"encoding": "zip"}, {"separator": ""}, {"colour": 1}],
)
def test_wrong_options_are_refused(place, options):
    with pytest.raises(UsageError):
        place.take(CLEAN, **options)


def test_a_missing_file_is_named(place):
    with pytest.raises(InputError, match=r"nowhere\.csv: No such file"):
        place.db.import_(place.folder / "nowhere.csv")


def test_the_size_limit_counts_unpacked_bytes(place, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 1000)
    with pytest.raises(LimitError):
        place.take(gzip.compress(CLEAN.encode() * 100))
