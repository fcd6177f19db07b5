"""A folder with a database, to write files into, import them and read the tables back."""

from contextlib import closing

import pytest

import fcarec
from fcarec.errors import InputError
from fcarec.store.file import Store


class Place:
    def __init__(self, folder):
        self.folder = folder
        self.db = fcarec.open(folder / "test.duckdb")

    def file(self, content, name="data.csv"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def take(self, content, name="data.csv", **options):
        return self.db.import_(self.file(content, name), **options)

    def rehearse(self, content, name="data.csv", **options):
        return self.take(content, name, dry_run=True, **options)

    def refusal(self, content, name="data.csv", **options):
        """The message with which a file is refused, which must leave the database as it was."""
        before = self.db.path.exists() and self.db.path.read_bytes()
        with pytest.raises(InputError) as refused:
            self.take(content, name, **options)
        assert (self.db.path.exists() and self.db.path.read_bytes()) == before
        return str(refused.value)

    def sql(self, text):
        with closing(Store(self.db.path)) as store:
            return store.duck.execute(text).fetchall()

    def ratings(self):
        return self.sql('SELECT "user", item, rating FROM ratings ORDER BY ALL')

    def events(self, columns='"user", item, kind'):
        return self.sql(f"SELECT {columns} FROM events ORDER BY ALL")

    def times(self):
        return [time for (time,) in self.sql("SELECT time::VARCHAR FROM events ORDER BY item")]

    def baskets(self):
        return dict(self.sql('SELECT "user", list(item ORDER BY item) FROM ratings GROUP BY ALL'))

    def titles(self):
        return dict(self.sql("FROM titles"))

    def attributes(self, kind):
        query = f"SELECT id, name, value FROM attributes WHERE kind = '{kind}' ORDER BY ALL"
        return self.sql(query)
