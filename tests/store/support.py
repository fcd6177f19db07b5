import duckdb


def client(db, script):
    """Run SQL as the file's owner would, in a client of their own."""
    db.close()
    with duckdb.connect(db.path) as connection:
        return connection.execute(script).fetchall()
