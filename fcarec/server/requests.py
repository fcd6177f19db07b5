"""What a request may ask, and its limits. The descriptions end up in the OpenAPI document."""

from functools import cache
from typing import Annotated, Any, Self
from urllib.parse import parse_qs

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field

from fcarec.methods.registry import MethodName

MAX_ROWS = 1_000
MAX_BASKET = 1_000
MAX_LISTED = 100_000
MAX_CONDITIONS = 100
MAX_ID_LENGTH = 1_000
MAX_QUERY_BYTES = 16_384
MAX_BODY_BYTES = 2**20

LIMITS = (
    f"Limits: {MAX_ROWS:,} rows in an answer, {MAX_BASKET:,} ids in a basket or a concept, "
    f"{MAX_LISTED:,} in an allow or deny list, {MAX_CONDITIONS} conditions, "
    f"{MAX_ID_LENGTH:,} characters in an id, {MAX_QUERY_BYTES:,} bytes in a query string "
    f"and {MAX_BODY_BYTES:,} in a body."
)

Text = Annotated[str, Field(max_length=MAX_ID_LENGTH)]
Basket = Annotated[list[Text], Field(max_length=MAX_BASKET)]
Listed = Annotated[list[Text], Field(max_length=MAX_LISTED)]
Conditions = Annotated[list[Text], Field(max_length=MAX_CONDITIONS)]
Rows = Annotated[int, Field(ge=1, le=MAX_ROWS)]


class _Request(BaseModel):
    # A misspelt filter must not be ignored.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @classmethod
    def of(cls, request: Request) -> Self:
        """From the query string. FastAPI would take as long over this as over a recommendation."""
        given = parse_qs(request.scope["query_string"].decode("latin-1"), keep_blank_values=True)
        single = {n: v[0] for n, v in given.items() if len(v) == 1 and n not in _lists(cls)}
        return cls.model_validate(given | single)

    @classmethod
    def openapi(cls) -> dict[str, Any]:
        """The fields as query parameters."""
        schema = cls.model_json_schema()
        parameters = [
            {
                "name": name,
                "in": "query",
                "required": name in schema.get("required", ()),
                "description": field.get("description", ""),
                "schema": field.get("anyOf", [field])[0],  # a query string has no null
            }
            for name, field in schema["properties"].items()
        ]
        return {"parameters": parameters}


@cache
def _lists(kind: type[_Request]) -> set[str]:
    parameters = kind.openapi()["parameters"]
    return {each["name"] for each in parameters if each["schema"]["type"] == "array"}


class _Filtered(_Request):
    n: Rows = Field(10, description="How many rows.")
    where: Conditions = Field([], description="NAME=VALUE: any value of a name, and every name.")
    genre: Conditions = Field([], description="Short for where=genre=VALUE.")
    allow: Listed | None = Field(None, description="Only these items.")
    deny: Listed | None = Field(None, description="Never these items.")

    def filters(self) -> dict[str, Any]:
        where = [*self.where, *(f"genre={value}" for value in self.genre)]
        return {"where": where, "allow": self.allow, "deny": self.deny}


class _History(_Request):
    user: Text | None = Field(None, description="Whose history to start from.")
    method: MethodName = "auto"
    include_seen: bool = Field(False, description="Also rank what they already have.")


class Recommend(_Filtered, _History):
    item: Basket | None = Field(None, description="A basket of ids or titles.")
    min_score: float | None = Field(None, description="End the list under this score.")


class Explain(_History):
    item: Text = Field(description="The id or title of the item to explain.")
    basket: Basket = Field([], description="The basket that it was recommended for.")


class Similar(_Filtered):
    item: Text = Field(description="An id or a title.")


class FindConcept(_Request):
    item: Basket = Field([], description="The items that generate it.")
    user: Basket = Field([], description="Or the users; with neither, it is the top.")
    n: Rows = Field(10, description="How many covers each way.")
