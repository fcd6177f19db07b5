"""What a request may ask, and its limits. The descriptions end up in the OpenAPI document."""

from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, create_model

from fcarec.methods.registry import MethodName
from fcarec.model.options import About, options_of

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
Rows = Annotated[int, Field(ge=1, le=MAX_ROWS, description="How many rows.")]


class Asked(BaseModel):
    # A misspelt filter must not be ignored.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)
    option_names: ClassVar[frozenset[str]] = frozenset()

    def options(self) -> dict[str, Any]:
        """Those of the verb's options that the request gives."""
        given = vars(self).items()
        return {n: value for n, value in given if value is not None and n in self.option_names}


def _with_options(verb: str) -> Any:
    """A model with a verb's options as fields. No request may name a file on the server."""
    offered: dict[str, Any] = {
        name: (_type(name, about) | None, Field(None, description=about.help))
        for name, about in options_of(verb).items()
        if about.kind not in (None, Path)
    }
    model = create_model(f"{verb}_options", __base__=Asked, **offered)
    model.option_names = frozenset(offered)
    return model


def _type(name: str, about: About) -> Any:
    if about.kind is list:
        return Listed if about.metavar == "ITEM" else Conditions
    if about.kind is int:
        return Annotated[int, Field(ge=about.least, le=MAX_LISTED)]
    return MethodName if name == "method" else Text if about.kind is str else about.kind


User = Annotated[Text | None, Field(description="Whose history to start from.")]
Item = Annotated[Text, Field(description="An item's id or title.")]
Unknowns = Annotated[bool, Field(description="If false, an unknown user or item is a 404.")]


class Recommend(_with_options("recommend")):  # type: ignore[misc]
    user: User = None
    item: Basket | None = Field(None, description="A basket of ids or titles.")
    n: Rows = 10
    allow_unknown: Unknowns = True


class Explain(_with_options("explain")):  # type: ignore[misc]
    item: Item
    user: User = None
    basket: Basket | None = Field(None, description="The basket that it was recommended for.")


class Similar(_with_options("similar")):  # type: ignore[misc]
    item: Item
    n: Rows = 10


class Audience(_with_options("audience")):  # type: ignore[misc]
    item: Item
    n: Rows = 10


class Due(_with_options("due")):  # type: ignore[misc]
    user: Text
    n: Rows = MAX_ROWS
    allow_unknown: Unknowns = True


class FindConcept(Asked):
    item: Basket = Field([], description="The items that generate it.")
    user: Basket = Field([], description="Or the users; with neither, it is the top.")
    n: Rows = Field(10, description="How many covers each way, and related items.")
