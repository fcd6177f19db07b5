"""Loading and compiling ahead of the requests, at the start and after each write to the file."""

import gc
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from fcarec.api.database import Database
from fcarec.errors import FcarecError

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25


class Warmer:
    """Requests never wait for it: the database follows its file by itself, only more slowly."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._warmed: object = None

    def is_warm(self) -> bool:
        return self._warmed == self._db.version()

    def _warm(self) -> None:
        """What is loaded is then frozen, or each search for garbage would stall the requests."""
        version = self._db.version()
        self._db.snapshot()  # fails here while the file is missing or damaged
        gc.unfreeze()  # so that the last version can go
        gc.collect()
        self._db.warm()
        gc.freeze()
        self._warmed = version

    @contextmanager
    def following(self) -> Iterator[None]:
        """Warm now, and again whenever the file changes."""
        self._warm()
        stop = threading.Event()
        threading.Thread(target=self._follow, args=[stop], name="fcarec-warm", daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def _follow(self, stop: threading.Event) -> None:
        trouble = ""
        while not stop.wait(_POLL_SECONDS):
            try:
                if not self.is_warm():
                    self._warm()
                    log.info("Picked up a new version of the database.")
                trouble = ""
            except FcarecError as error:
                if error.cause != trouble:
                    log.warning("%s", trouble := error.cause)
