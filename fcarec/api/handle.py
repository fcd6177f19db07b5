"""A path to a database, which follows the file as writers replace it."""

import gc
import os
import threading
from pathlib import Path
from weakref import WeakSet

from fcarec.api.snapshot import Snapshot
from fcarec.store.file import Store, version_of


class Handle:
    """Each verb takes one snapshot, so it sees one version of the file from start to end."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().absolute()
        self._opened: tuple[object, Snapshot] | None = None
        self._stores = WeakSet[Store]()  # of earlier versions too, while anything still uses them
        self._lock = threading.Lock()
        _HANDLES.add(self)

    def version(self) -> object:
        """A value that changes whenever the file does."""
        return version_of(self.path)

    def snapshot(self) -> Snapshot:
        with self._lock:
            if self._opened and self._opened[1].store.is_inherited:
                self._opened[1].store.reopen()  # what was loaded before the fork stays shared
            version = self.version()
            if self._opened is None or self._opened[0] != version:
                replaced = self._opened is not None
                self._opened = version, Snapshot(self.path)
                self._stores.add(self._opened[1].store)
                if replaced:
                    # A snapshot and its methods refer to each other, so without this a server would
                    # hold several versions of the arrays until Python next looked for cycles.
                    gc.collect()
            return self._opened[1]

    def close(self) -> None:
        """Let go of the file and of what was loaded from it. A later call opens it again."""
        with self._lock:
            while self._stores:
                self._stores.pop().close()
            self._opened = None


_HANDLES = WeakSet[Handle]()


def _unlock_all() -> None:
    """A thread that held a lock at a fork is not there to release it."""
    for handle in _HANDLES:
        handle._lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_all)
