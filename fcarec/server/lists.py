"""How `/recommend` is answered: from the cache or in a batch, on the event loop or in a thread."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fastapi import Response
from fastapi.concurrency import run_in_threadpool

from fcarec.api.database import Database
from fcarec.api.recommend import recommend_each
from fcarec.server.answers import listed
from fcarec.server.batches import Batches
from fcarec.server.cache import AnswerCache
from fcarec.server.requests import Recommend

T = TypeVar("T")

_QUICK_OPTIONS = frozenset(("allow_unknown", "include_seen", "min_score"))
_QUICK_ROWS = 100


class Lists:
    def __init__(self, db: Database, is_warm: Callable[[], bool], private: bool) -> None:
        self._db, self._is_warm, self._private = db, is_warm, private
        self._cache = AnswerCache()
        self._batches = Batches[str, Response]()

    async def answer(self, asked: Recommend) -> Response:
        version, kind = (
            self._db.version(),
            asked.model_dump_json(exclude_unset=True, exclude={"user"}),
        )
        request = f"{asked.user!r} {kind}"
        if (response := self._cache.get(version, request)) is None:
            if asked.user is None or asked.item or not asked.allow_unknown:
                response = await self._run(asked, partial(self._one, asked))
            else:  # no error can be about one user alone
                response = await self._batches.ask(
                    kind,
                    asked.user,
                    lambda users: self._run(asked, partial(self._each, asked, users)),
                )
            self._cache.keep(version, request, response)
        return response

    def _one(self, asked: Recommend) -> Response:
        options = asked.options() | {"items": asked.item, "private": self._private}
        return listed(self._db.recommend(asked.user, asked.n, **options))

    def _each(self, asked: Recommend, users: list[str]) -> list[Response]:
        lists = recommend_each(self._db, users, asked.n, private=self._private, **asked.options())
        return list(map(listed, lists))

    async def _run(self, asked: Recommend, work: Callable[[], T]) -> T:
        is_quick = self._is_warm() and self._is_quick(asked)
        return work() if is_quick else await run_in_threadpool(work)

    def _is_quick(self, asked: Recommend) -> bool:
        """Whether the answer takes less time than handing it to a thread, so may hold up the loop.

        A title or a near miss means a search, and an option may load a method or a column.
        """
        snapshot = self._db.snapshot()
        return (
            asked.options().keys() <= _QUICK_OPTIONS
            and asked.n <= _QUICK_ROWS
            and (asked.allow_unknown or snapshot.users.exactly(asked.user or "") is not None)
            and all(snapshot.items.exactly(item) is not None for item in asked.item or ())
        )
