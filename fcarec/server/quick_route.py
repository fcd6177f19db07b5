"""A route class for the one route that a shop calls on every page."""

from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError


class QuickRoute(APIRoute):
    """Hands the query to the endpoint's model `asked` in one step.

    FastAPI would inspect the type of each of the model's fields for every request, given or not,
    which takes longer than the recommendation and costs a third of the server's throughput.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        model = get_type_hints(self.endpoint)["asked"]
        fields = model.model_json_schema()["properties"].items()
        lists = {
            name for name, field in fields if field.get("anyOf", [field])[0]["type"] == "array"
        }

        async def handle(request: Request) -> Response:
            query = request.query_params
            given = {name: query.getlist(name) for name in query}
            single = {n: v[0] for n, v in given.items() if len(v) == 1 and n not in lists}
            try:
                asked = model.model_validate(given | single)
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from None
            response: Response = await self.endpoint(asked)
            return response

        return handle
