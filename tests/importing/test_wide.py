"""Baskets, matrices and formal contexts."""

import pytest

DAY = "rice\nrice,beans\n\nbeans ,,,\nrice,beans,lime\n"
BASKETS = {"1": ["rice"], "2": ["beans", "rice"], "3": ["beans"], "4": ["beans", "lime", "rice"]}


@pytest.mark.parametrize("text", [DAY, DAY.replace(",", ";"), "Item 1,Item 2,Item 3\n" + DAY])
def test_baskets(place, text):
    assert place.take(text).kind == "baskets"
    assert place.baskets() == BASKETS


@pytest.mark.parametrize(
    "text",
    [
        'order_id,items\nA,"tea, mug"\nB,tea\n',
        'items,transactionID\n"{tea,mug}",A\n{tea},B\n',
        "basket_id,item1,item2\nA,tea,mug\nB,tea,\n",
        ",0,1\nA,tea,mug\nB,tea,\n",
        """id,day,products\nA,1,"['tea', 'mug']"\nB,2,['tea']\n""",
        '{"order_id": "A", "items": ["tea", "mug"]}\n{"order_id": "B", "items": ["tea"]}\n',
    ],
)
def test_a_basket_in_one_cell(place, text):
    place.take(text)
    assert place.baskets() == {"A": ["mug", "tea"], "B": ["tea"]}


@pytest.mark.parametrize(
    "text", ["['tea', 'mug']\n['tea']\n", 'items\n"{tea,mug}"\n{tea}\n', "2x tea,1x mug\n1x tea\n"]
)
def test_a_line_that_is_one_list(place, text):
    place.take(text)
    assert place.baskets() == {"1": ["mug", "tea"], "2": ["tea"]}


def test_a_title_is_not_taken_for_a_basket(place):
    assert "--skip-lines 2" in place.refusal("Sales in March\n\n" + DAY)
    place.take("Sales in March\n\n" + DAY, skip_lines=2)
    assert place.baskets() == BASKETS


def test_what_is_no_basket_is_not_read_as_one(place):
    assert "--skip-lines 1" in place.refusal("Retail data of a shop\n1 2 3\n2 3\n4\n")
    marks = ",tea,jam,rye\nb1,True,True,False\nb2,False,True,True\n"
    assert "--layout baskets" not in place.refusal(marks)
    assert "--layout matrix" in place.refusal(marks, layout="baskets")


def test_fimi(place):
    place.take("1 2 3 \n2  3 7 \n4 5 6\n", "chess.dat")
    assert place.baskets() == {"1": ["1", "2", "3"], "2": ["2", "3", "7"], "3": ["4", "5", "6"]}


def test_spaces_between_words_are_in_doubt(place):
    assert "--separator" in place.refusal("whole milk\nsoda\nrye bread roll\n")


def test_a_baskets_own_id_is_not_an_item(place):
    text = "T1,rice\nT2,rice,beans\nT3,rice,beans,lime\n"
    assert "--user-column 1" in place.refusal(text)
    place.take(text, layout="baskets", user_column=1)
    assert place.baskets()["T2"] == ["beans", "rice"]


def test_repeated_grown_and_other_days(place):
    place.take(DAY, "today.csv")
    version = place.db.version()
    assert place.take(DAY, "today.csv").already_present == 7
    assert place.db.version() == version
    assert place.take(DAY + "oil\n", "today.csv").added == 1
    assert place.take(DAY, "today.csv").added == 0
    place.take("salt,oil\nrice\nrice\n", "today.csv")
    assert place.baskets() == BASKETS | {
        "5": ["oil"],
        "6": ["oil", "salt"],
        "7": ["rice"],
        "8": ["rice"],
    }


def test_only_a_long_match_shows_a_copy_under_another_name(place):
    place.take("milk\n", "monday.basket")
    assert place.take("milk\n", "tuesday.basket").users == 2
    long = "".join(f"milk,{letter}\n" for letter in "abcdefghijkl")
    place.take(long, "wednesday.basket")
    report = place.take(long + "tea\n", "copy.basket")
    assert report.added == 1
    assert "Its first 12 baskets were imported before." in report.files[0].notes


def test_numbers_never_fall_on_a_named_user(place):
    named = place.file("user,item\n2,tea\n", "named.csv")
    place.db.import_(place.file("milk\nsalt\n", "a.basket"), named)
    assert place.baskets() == {"2": ["tea"], "3": ["milk"], "4": ["salt"]}
    assert "--same-users" in place.refusal("user,item\n3,oil\n")
    place.take("user,item\n3,oil\n", same_users=True)
    assert place.baskets()["3"] == ["milk", "oil"]


def test_replace_starts_the_numbers_again(place):
    place.take(DAY)
    place.take(DAY, replace=True)
    assert place.baskets() == BASKETS


@pytest.mark.parametrize(
    "text",
    [
        ",Up,It\nAna,4.5,\nBo,0,2\n",
        "Up,It,Remarks,Total,User\n4.5,,new,4.5,Ana\n0,2,old,2,Bo\n",
        "Scores\n\nname;Up;It\nAna;4,5;NA\nBo;0;2\n",
        '"Up" "It"\n"Ana" 4.5 NA\n"Bo" 0 2\n',
    ],
)
def test_matrix_with_labels(place, text):
    place.take(text, layout="matrix")
    assert place.ratings() == [("Ana", "Up", 4.5), ("Bo", "It", 2), ("Bo", "Up", 0)]


def test_matrix_with_numbers_for_labels(place):
    place.take("userId,10,20\n7,4,\n9,,2\n", layout="matrix")
    assert place.ratings() == [("7", "10", 4), ("9", "20", 2)]


def test_matrix_without_labels_with_a_marker_and_a_count(place):
    text = "2,-7.5,99,1.5\n1,99,99.00,0\n0,99,99,99\n3,1,2,3\n1,4,99,99\n"
    assert "--layout matrix" in place.refusal(text)
    assert "--missing 99" in place.refusal(text, layout="matrix")
    assert "--ignore-column 1" in place.refusal(text, layout="matrix", missing=99)
    options = {"layout": "matrix", "missing": 99, "ignore_columns": [1]}
    assert place.take(text, **options).added == 7
    assert place.ratings()[:4] == [("1", "1", -7.5), ("1", "3", 1.5), ("2", "3", 0), ("4", "1", 1)]
    assert place.take(text, **options).added == 0


def test_matrix_of_yes_and_no(place):
    place.take("tea,mug\n1,0\nTrue,x\n", layout="matrix")
    assert place.ratings() == [("1", "tea", None), ("2", "mug", None), ("2", "tea", None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("u,a,b\nAna,0,4\nBo,3,0\n", "--missing 0"),
        ("101,4,\n205,,3\n", "--user-column"),
        ("10,20,30\n4,,1\n,3,2\n", "--header"),
        (",a,b\nAna,2,3\nTotal,2,3\n", "line 3: it sums up"),
        (",a,a\nAna,1,4\n", "several columns"),
        (",a,b\nAna,2,good\nBo,1,2\n", "line 2: the rating 'good'"),
        (",a,b\nAna,2,3\nBo,1\nCy,1,2\n", "line 3: it has 2 fields"),
    ],
)
def test_doubtful_matrices(place, text, message):
    assert message in place.refusal(text, layout="matrix")


BODY = "3\n3\n\notter, sea\nstone\n7\nswims\nflies\n9\nX.x\n...\nX..\n"


@pytest.mark.parametrize("top", ["B\n\n", "B\n", "B\nAnimals\n", "B\n2024\n"])
def test_context_keeps_its_empty_rows_and_columns(place, top):
    report = place.take(top + BODY, "context.txt")
    assert (report.kind, report.users, report.items) == ("context", 3, 3)
    assert place.baskets() == {"otter, sea": ["9", "swims"], "7": ["swims"]}
    assert place.sql("SELECT id, count FROM items") == [("swims", 2), ("flies", 0), ("9", 1)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("...\n", "", "9 lines should follow line 4, but 8 do"),
        ("...\n", ".?.\n", "line 13"),
        ("stone", "7", "lines 7 and 8"),
    ],
)
def test_broken_contexts(place, old, new, message):
    assert message in place.refusal("B\n\n" + BODY.replace(old, new), "a.cxt")


def test_a_matrix_keeps_its_empty_rows_and_columns(place):
    report = place.take("tea,mug,pot\n0,0,0\n1,0,0\n,,\n0,1,0\n,,\n", layout="matrix")
    assert (report.users, report.items, report.ratings) == (4, 3, 2)


TABLE = "planet,size,moons,rings\nVenus,small,0,no\nSaturn,large,146,yes\nMars,small,2,?\n"


def test_a_many_valued_table_with_nominal_and_ordinal_scales(place):
    assert "--layout table" in place.refusal(TABLE)
    assert "'size=low<middle<high'" in place.refusal(TABLE, ordinal="size")
    assert (
        place.take(TABLE, layout="table", ordinal=["moons", "size=small<large"]).kind == "context"
    )
    assert place.baskets()["Mars"] == ["moons>=0", "moons>=2", "size>=small"]
    assert place.baskets()["Venus"] == ["moons>=0", "rings=no", "size>=small"]
    assert place.take(TABLE).added == 0
