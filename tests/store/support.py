from datetime import datetime, timedelta

import duckdb

from fcarec.jobs import Job
from fcarec.store.descriptions import describe
from fcarec.store.merge import merge
from fcarec.store.write import write


def client(db, script):
    """Run SQL as the file's owner would, in a client of their own."""
    db.close()
    with duckdb.connect(db.path) as connection:
        return connection.execute(script).fetchall()


TYPES = {"rating": "DOUBLE", "time": "TIMESTAMP", "step": "BIGINT", "quantity": "DOUBLE"}


def stage(draft, name, columns, rows):
    """Make a scratch table, as a reader would."""
    columns = columns.split()
    listed = ", ".join(f'"{column}" {TYPES.get(column, "VARCHAR")}' for column in columns)
    draft.execute(f"CREATE TEMP TABLE {name} ({listed})")
    draft.duck.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})", rows)
    return name


def merge_rows(draft, columns, *files):
    """Merge files of rows. Without a column `row_status`, all are kept."""
    if "row_status" not in columns:
        columns, files = f"{columns} row_status", [[(*r, "kept") for r in f] for f in files]
    tables = [stage(draft, f"file_{at}", columns, rows) for at, rows in enumerate(files)]
    return merge(draft, tables, [], Job())


def take(db, columns, *files):
    with write(db.path, create=True) as draft:
        return merge_rows(draft, columns, *files)


def feed(db, headings, *rows):
    """Import a catalogue whose first column is the id, with every other column as an attribute."""
    cells = [(row[0], *cell) for row in rows for cell in zip(headings, row[1:], strict=True)]
    facts = [("item", item, None if name == "title" else name, text) for item, name, text in cells]
    with write(db.path, create=True) as draft:
        described = stage(draft, "facts", "kind id name value", facts)
        return describe(draft, [described], [stage(draft, "cells", "id name value", cells)])


def query(db, text):
    return db.snapshot().store.duck.sql(text).fetchall()


def day(number):
    return datetime(2024, 1, 1) + timedelta(number)
