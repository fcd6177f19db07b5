"""The routes: each one calls a verb of the Python API."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

from fastapi import FastAPI, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from fcarec.api.database import Database
from fcarec.errors import FcarecError
from fcarec.model.concepts import Concept
from fcarec.model.recommendations import (
    Explanation,
    Prospect,
    Recommendation,
    Reminder,
    SimilarItem,
)
from fcarec.server.answers import Health, Problem, answer, listed, refusal
from fcarec.server.cache import AnswerCache
from fcarec.server.privacy import WithheldError, private_concept
from fcarec.server.quick_route import QuickRoute
from fcarec.server.requests import LIMITS, Audience, Due, Explain, FindConcept, Recommend, Similar

_QUICK_OPTIONS = frozenset(("allow_unknown", "include_seen", "min_score"))
_QUICK_ROWS = 100


def create_app(db: Database, is_warm: Callable[[], bool], private: bool = True) -> FastAPI:
    """Ids travel as parameters, never in the path, so that they may hold any text.

    A `private` app tells nothing of any user but the one asked about.
    """
    app = FastAPI(
        title="fcarec",
        version=version("fcarec"),
        summary="Recommendations, and the reasons for them.",
        description=LIMITS,
        redoc_url=None,
        responses={"4XX": {"model": Problem}, 503: {"model": Problem}},
        exception_handlers=dict.fromkeys(
            (HTTPException, RequestValidationError, FcarecError, Exception), refusal
        ),
    )

    cache = AnswerCache()

    def ranked(asked: Recommend) -> Response:
        options = asked.options()
        return listed(
            db.recommend(asked.user, asked.n, items=asked.item, private=private, **options)
        )

    async def recommend(asked: Annotated[Recommend, Query()]) -> Response:
        """Ranked items for a user, a basket, both or neither.

        What is not known is passed over, and named in the header `Fcarec-Unknown`.
        """
        return await recommend_from_json(asked)

    app.router.add_api_route(
        "/recommend",
        recommend,
        response_model=list[Recommendation],
        route_class_override=QuickRoute,
    )

    @app.post("/recommend", response_model=list[Recommendation])
    async def recommend_from_json(asked: Recommend | None = None) -> Response:
        """The same, for baskets and lists that are too long for a URL. Nothing is stored."""
        asked = asked or Recommend()
        version, request = db.version(), asked.model_dump_json(exclude_unset=True)
        if (response := cache.get(version, request)) is None:
            is_quick = is_warm() and _is_quick(db, asked)
            response = ranked(asked) if is_quick else await run_in_threadpool(ranked, asked)
            cache.keep(version, request, response)
        return response

    @app.get("/explain", response_model=Explanation)
    def explain(asked: Annotated[Explain, Query()]) -> Response:
        """Why an item scores as it does, in parts that add up."""
        options = asked.options() | {"items": asked.basket, "private": private}
        return answer(db.explain(asked.user, asked.item, **options))

    @app.get("/similar", response_model=list[SimilarItem])
    def similar(asked: Annotated[Similar, Query()]) -> Response:
        """The items that go with an item."""
        return answer(db.similar(asked.item, asked.n, **asked.options()))

    @app.get("/due", response_model=list[Reminder])
    def due(asked: Annotated[Due, Query()]) -> Response:
        """What a user buys regularly and is due to buy again."""
        return listed(db.due(asked.user, asked.n, private=private, **asked.options()))

    @app.get("/audience", response_model=list[Prospect])
    def audience(asked: Annotated[Audience, Query()]) -> Response:
        """The users most likely to want an item. Only with `--show-users`."""
        if private:
            raise WithheldError("An audience is a list of users.")
        return answer(db.audience(asked.item, asked.n, **asked.options()))

    @app.get("/concept", response_model=Concept)
    def concept(asked: Annotated[FindConcept, Query()]) -> Response:
        """The concept that some items or users generate, with its covers and themes."""
        find = private_concept if private else Database.concept
        return answer(find(db, asked.item, asked.user, asked.n))

    @app.get("/health", response_model=Health)
    def health() -> Response:
        """What is being served. The status code is 503 until there is a model."""
        return _health(db)

    @app.get("/", include_in_schema=False)
    def home() -> Response:
        return RedirectResponse("docs")

    return app


def _is_quick(db: Database, asked: Recommend) -> bool:
    """Whether the answer takes less time than handing it to a thread, so may hold up the loop.

    A title or a near miss means a search, and an option may load a method or a column.
    """
    snapshot = db.snapshot()
    return (
        asked.options().keys() <= _QUICK_OPTIONS
        and asked.n <= _QUICK_ROWS
        and (asked.allow_unknown or snapshot.users.exactly(asked.user or "") is not None)
        and all(snapshot.items.exactly(item) is not None for item in asked.item or ())
    )


def _health(db: Database) -> Response:
    info = db.info()
    health = Health(
        status="ok" if info.built else "not built",
        users=info.users,
        items=info.items,
        ratings=info.ratings,
        concepts=info.concepts,
        rules=info.rules,
        method=info.method,
        stale=info.stale,
        built_at=info.builds[0].time if info.built and info.builds else None,
    )
    return answer(health, 200 if info.built else 503)
