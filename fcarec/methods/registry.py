"""The one list of methods. Every command, route and screen takes its choices from here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

from fcarec.arrays import Events, Lattice, Offsets, RuleLibrary
from fcarec.errors import UsageError
from fcarec.lattice.context import Context
from fcarec.methods.base import Method
from fcarec.methods.confidence import Confidence
from fcarec.methods.neighbours import Neighbours
from fcarec.methods.patterns import Patterns
from fcarec.methods.popular import Popular
from fcarec.methods.rules import Rules
from fcarec.methods.trending import Trending
from fcarec.model.settings import BuildSettings


class Model(Protocol):
    """What the methods rest on. Each part is costly, and is asked for only when needed."""

    @property
    def settings(self) -> BuildSettings: ...
    @property
    def chosen(self) -> str: ...
    @property
    def half_life(self) -> float: ...
    @property
    def recent(self) -> Events: ...
    @property
    def scale(self) -> tuple[float, float] | None: ...
    @property
    def context(self) -> Context: ...
    @property
    def popularity(self) -> tuple[Offsets, int]: ...
    @property
    def lattice(self) -> Lattice: ...
    @property
    def rules(self) -> RuleLibrary: ...
    @property
    def weighted(self) -> Method: ...


@dataclass(frozen=True)
class Entry:
    """A method has `make`. A sequence of other methods has `links`, and `auto` has neither."""

    summary: str
    make: Callable[[Model], Method] | None = None
    links: tuple[str, ...] = ()  # each is asked only where those before it gave nothing
    options: tuple[str, ...] = ()  # the recommend options that only it reads
    is_built: bool = False  # it answers from the last build, not from the current ratings
    reads_crosses: bool = True  # its counts follow `min_rating`
    is_candidate: bool = False  # validation may choose it for `auto`
    is_personal: bool = True  # it reads the history
    needs_dates: bool = False


METHODS = {
    "auto": Entry("The method that did best when the model was built"),
    "weighted": Entry(
        "A sum of weighted rules",
        lambda model: model.weighted,
        is_built=True,
        reads_crosses=False,
        is_candidate=True,
    ),
    "cascade": Entry(
        "Rules, and neighbours where no rule fires",
        links=("rules", "neighbours"),
        options=("neighbours",),
        is_candidate=True,
    ),
    "rules": Entry(
        "The most confident rule that fires",
        lambda model: Rules(model.rules),
        is_built=True,
        is_candidate=True,
    ),
    "neighbours": Entry(
        "What the most similar users liked",
        lambda model: Neighbours(model.recent, model.scale),
        options=("neighbours",),
        reads_crosses=False,
        is_candidate=True,
    ),
    "patterns": Entry(
        "The stored concepts that match the most items",
        lambda model: Patterns(model.lattice),
        options=("min_match", "min_new"),
        is_built=True,
    ),
    "confidence": Entry(
        "What most of those with the same items have", lambda model: Confidence(model.context)
    ),
    "popular": Entry(
        "What most users have",
        lambda model: Popular(*model.popularity),
        is_candidate=True,
        is_personal=False,
    ),
    "trending": Entry(
        "What most users have had lately",
        lambda m: Trending(m.recent, m.settings.min_rating, m.popularity[1], m.half_life),
        is_candidate=True,
        is_personal=False,
        needs_dates=True,
    ),
}

if TYPE_CHECKING:
    MethodName = str
else:  # Typer and FastAPI offer the values of a Literal as choices
    MethodName = Literal[tuple(METHODS)]


def entry(name: str) -> Entry:
    if name not in METHODS:
        raise UsageError(f"There is no method {name!r}.", f"Use one of {', '.join(METHODS)}.")
    return METHODS[name]
