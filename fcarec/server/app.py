"""The routes: each one calls a verb of the Python API."""

from collections.abc import Callable, Collection
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from fcarec.api.database import Database
from fcarec.errors import FcarecError, UsageError
from fcarec.model.concepts import Concept
from fcarec.model.recommendations import Explanation, Recommendation, SimilarItem
from fcarec.server.answers import Health, Problem, answer, refusal
from fcarec.server.guard import Guard
from fcarec.server.requests import LIMITS, Explain, FindConcept, Recommend, Similar


def create_app(db: Database, hosts: Collection[str] | None, is_warm: Callable[[], bool]) -> FastAPI:
    """Ids travel as parameters, never in the path, so that they may hold any text."""
    app = FastAPI(
        title="fcarec",
        version=version("fcarec"),
        summary="Recommendations, and the reasons for them.",
        description=LIMITS,
        redoc_url=None,
        responses={"4XX": {"model": Problem}, 503: {"model": Problem}},
        exception_handlers=dict.fromkeys(
            (HTTPException, RequestValidationError, ValidationError, FcarecError, Exception),
            refusal,
        ),
    )
    app.add_middleware(Guard, hosts=hosts)

    @app.get("/recommend", response_model=list[Recommendation], openapi_extra=Recommend.openapi())
    async def recommend(request: Request) -> Response:
        """Ranked items for a user, for a basket, or for both."""
        return await recommend_from_json(Recommend.of(request))

    @app.post("/recommend", response_model=list[Recommendation])
    async def recommend_from_json(asked: Recommend) -> Response:
        """The same, for baskets and lists that are too long for a URL. Nothing is stored."""
        if is_warm() and _is_quick(db, asked):
            return _recommend(db, asked)
        return await run_in_threadpool(_recommend, db, asked)

    @app.get("/explain", response_model=Explanation, openapi_extra=Explain.openapi())
    def explain(request: Request) -> Response:
        """Why an item scores as it does, in parts that add up."""
        asked = Explain.of(request)
        if asked.user is None and not asked.basket:
            raise UsageError("Explain for whom?", "Give a user, or a basket.")
        options = asked.model_dump(include={"method", "include_seen"})
        return answer(db.explain(asked.user, asked.item, items=asked.basket, **options))

    @app.get("/similar", response_model=list[SimilarItem], openapi_extra=Similar.openapi())
    def similar(request: Request) -> Response:
        """The items that go with an item."""
        asked = Similar.of(request)
        return answer(db.similar(asked.item, asked.n, **asked.filters()))

    @app.get("/concept", response_model=Concept, openapi_extra=FindConcept.openapi())
    def concept(request: Request) -> Response:
        """The concept that some items or users generate, with its covers and themes."""
        asked = FindConcept.of(request)
        return answer(db.concept(asked.item, asked.user, asked.n))

    @app.get("/health", response_model=Health)
    def health() -> Response:
        """What is being served. The status code is 503 until there is a model."""
        return _health(db)

    @app.get("/", include_in_schema=False)
    def home() -> Response:
        return RedirectResponse("docs")

    return app


def _recommend(db: Database, asked: Recommend) -> Response:
    rows = db.recommend(
        asked.user,
        asked.n,
        items=asked.item,
        method=asked.method,
        min_score=asked.min_score,
        include_seen=asked.include_seen,
        **asked.filters(),
    )
    return answer(rows)


def _is_quick(db: Database, asked: Recommend) -> bool:
    """Whether the answer takes less time than handing it to a thread, so may hold up the loop.

    A title or a near miss means a search, and another method may have to be loaded.
    """
    snapshot = db.snapshot()
    return (
        not (asked.allow or asked.deny)
        and asked.method == "auto"
        and (asked.user is None or snapshot.users.exactly(asked.user) is not None)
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
