"""The routes: each one calls a verb of the Python API."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

from fastapi import FastAPI, Query, Response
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
from fcarec.server.lists import Lists
from fcarec.server.privacy import WithheldError, private_concept
from fcarec.server.quick_route import QuickRoute
from fcarec.server.requests import LIMITS, Audience, Due, Explain, FindConcept, Recommend, Similar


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

    lists = Lists(db, is_warm, private)

    async def recommend(asked: Annotated[Recommend, Query()]) -> Response:
        """Ranked items for a user, a basket, both or neither.

        What is not known is passed over, and named in the header `Fcarec-Unknown`.
        """
        return await lists.answer(asked)

    app.router.add_api_route(
        "/recommend",
        recommend,
        response_model=list[Recommendation],
        route_class_override=QuickRoute,
    )

    @app.post("/recommend", response_model=list[Recommendation])
    async def recommend_from_json(asked: Recommend | None = None) -> Response:
        """The same, for baskets and lists that are too long for a URL. Nothing is stored."""
        return await lists.answer(asked or Recommend())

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
