"""`fcarec import` as a process."""

from fcarec.errors import IN_COMMAND
from tests.support import run, run_json

RATINGS = "userId,movieId,rating,timestamp\nu1,[/b],5,300\nu1,[/b],2,100\nu2,a,3,200\n"


def test_standard_input_and_the_json_report(place):
    report = run_json("import", "-", "--db", place.db.path, stdin=RATINGS)
    assert (report["added"], report["replaced"], report["skipped"]) == (2, 1, 0)
    assert place.ratings() == [("u1", "[/b]", 5), ("u2", "a", 3)]


def test_a_dry_run_says_how_it_would_read_and_writes_nothing(place):
    path = place.file(RATINGS)
    changed = place.folder.stat().st_mtime_ns
    said = run("import", path.name, "--dry-run", cwd=place.folder).stdout
    assert "user = userId, item = movieId, rating = rating, time = timestamp" in said
    assert "Would add 2 ratings." in said
    assert place.folder.stat().st_mtime_ns == changed


def test_bad_rows_exit_1_and_wrong_options_exit_2(place):
    path = place.file(RATINGS + "u3,a,five,1\n")
    assert "line 5" in run("import", path, cwd=place.folder, code=1).stderr
    assert "--scale" in run("import", path, "--scale", "5", cwd=place.folder, code=2).stderr
    assert list(place.folder.iterdir()) == [path]


def test_advice_names_keywords_in_python_and_flags_in_a_command(place):
    text = "user,item,action\nu,a,--sniff\n"
    IN_COMMAND.set(False)
    assert "events='--sniff=view'" in place.refusal(text)
    assert "event_column='none'" in place.refusal(text)
    assert "--event-column none" in run("import", "data.csv", cwd=place.folder, code=1).stderr


def test_repeats_are_said_to_be_kept(place):
    said = run("import", place.file("customer,item\na,x\na,x\n"), "--db", place.db.path).stdout
    assert "read as purchases" in said
    assert "Added 1 repeat purchase as well." in said


def test_evaluate_has_only_the_options_for_reading_a_file():
    said = run("evaluate", "--help").stdout
    assert "--separator" in said
    assert not any(option in said for option in ("--items", "--users", "--replace"))


def test_matrix_options(place):
    options = ["--layout", "matrix", "--missing", "99", "--ignore-column", "1", "--scale", "-10:10"]
    run("import", place.file("1,99,-2.5\n2,4,0\n"), *options, "--db", place.db.path)
    assert place.ratings() == [("1", "2", -2.5), ("2", "1", 4), ("2", "2", 0)]
