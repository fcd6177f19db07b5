from tests.fixtures import database, tastes, write_csv
from tests.support import run, run_json

QUICK = {"methods": ("weighted", "neighbours")}


def without_timings(rows):
    return [vars(row) | {"query_ms": None} for row in rows]


def test_a_test_file_scores_the_same_whether_or_not_it_was_imported(tmp_path):
    rows = tastes(100)
    held_out = [*rows[::5], ("a stranger", "i1", 5, 1_600_000_000), ("u1", "new", 5, 1_600_000_000)]
    test = write_csv(tmp_path / "held.csv", held_out)
    apart = database(tmp_path, [row for row in rows if row not in held_out], "apart")
    scores = apart.evaluate(test=test, **QUICK)
    assert scores[0].users == 101
    assert scores[0].ndcg > 2 * scores[-1].ndcg
    together = database(tmp_path, rows, "together")
    assert without_timings(together.evaluate(test=test, **QUICK)) == without_timings(scores)


def test_the_command_leaves_the_file_alone(shelves):
    before = shelves.path.read_bytes()
    rows = run_json("evaluate", "--db", shelves.path, "--split", "random", "--max-users", "40")
    assert {"auto", "weighted", "rules", "patterns", "popular"} <= {row["method"] for row in rows}
    assert all(0 <= row[name] <= 1 for row in rows for name in ("ndcg", "precision", "recall"))
    assert "RMSE" in run("evaluate", "--db", shelves.path, "--method", "neighbours").stdout
    assert shelves.path.read_bytes() == before
