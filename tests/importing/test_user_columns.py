"""Only columns that describe groups of people are stored."""

import random

PEOPLE = range(120)
FIRST_NAMES = ["Ana", "Bob", "Cyd", "Dee", "Eli", "Fay"]
COLUMNS = {
    "a": lambda n: f"Person {n}",
    "b": lambda n: f"+44 20 7946 0{n % 7:03}",
    "c": lambda n: f"{n % 5} High Street",
    "d": lambda n: f"1980-01-0{1 + n % 3}",
    "e": lambda n: FIRST_NAMES[n % 6],
    "f": lambda n: f"{FIRST_NAMES[n % 6].lower()}.{n}@example.org",
    "Nachname": lambda n: "XYZ"[n % 3] * 4,
    "segment": lambda n: f"Someone {n}",
    "g": lambda n: ["gold", "silver"][n % 2],
    "account_type": lambda n: ["trade", "retail"][n % 2],
    "email_opt_in": lambda n: ["yes", "no"][n % 2],
    "income": lambda n: str(random.Random(n).randrange(10**6, 10**7)),
}


def users(people):
    rows = [["id", *COLUMNS], *([f"u{n}", *(cell(n) for cell in COLUMNS.values())] for n in people)]
    return "".join(",".join(row) + "\n" for row in rows)


def stored(place, user):
    return {name for who, name, _ in place.attributes("user") if who == user}


def test_values_decide_more_than_headings_and_the_choice_is_kept(place):
    report = place.db.import_(users=place.file(users(PEOPLE)), keep_columns="d")
    groups = {"d", "g", "account_type", "email_opt_in", "income"}
    assert stored(place, "u1") == groups
    assert "a, b, c, e, f, Nachname, segment. --keep-column" in report.files[0].notes[1]
    place.db.import_(users=place.file(users([500])))
    assert stored(place, "u500") == groups
    assert b"Someone" not in place.db.path.read_bytes()


def test_common_names_are_told_from_groups_of_the_same_size(place):
    given = ["Anna", "David", "Maria", "Omar", "Thandeka"]
    towns = ["Charlotte", "Leeds", "Lyon", "Porto", "Victor"]
    jobs = ["baker", "clerk", "nurse", "pilot", "tailor"]
    rows = "".join(f"u{n},{given[n % 5]},{towns[n % 5]},{jobs[n % 5]}\n" for n in PEOPLE)
    place.db.import_(users=place.file("id,group,city,x\n" + rows))
    assert stored(place, "u1") == {"city", "x"}
