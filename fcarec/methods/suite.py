"""Every method by name, over one model, whether that is stored or has just been fitted."""

from functools import cached_property
from typing import Protocol

from fcarec.arrays import Events, Lattice, Offsets, RuleLibrary
from fcarec.errors import UsageError
from fcarec.lattice.context import Context
from fcarec.methods.base import Method
from fcarec.methods.chain import Chain
from fcarec.methods.confidence import Confidence
from fcarec.methods.crosses import OnCrosses
from fcarec.methods.neighbours import Neighbours
from fcarec.methods.patterns import Patterns
from fcarec.methods.popular import Popular
from fcarec.methods.rules import Rules
from fcarec.model.recommendations import METHODS
from fcarec.model.settings import BuildSettings

FITTED = ("weighted", "rules", "patterns")
"""The methods that answer from the built model. The others read the current ratings."""


class Model(Protocol):
    """What the methods rest on. Each part is costly, and is asked for only when needed."""

    @property
    def settings(self) -> BuildSettings: ...
    @property
    def chosen(self) -> str: ...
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


class Suite:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._methods: dict[tuple[str, int | None, int | None], Method] = {}

    def method(self, name: str, min_match: int | None = None, min_new: int | None = None) -> Chain:
        """`min_match` and `min_new` tune `patterns`."""
        if name not in METHODS:
            raise UsageError(f"There is no method {name!r}.", f"Use one of {', '.join(METHODS)}.")
        if min_match is not None or min_new is not None:
            if name != "patterns":
                raise UsageError("--min-match and --min-new need --method patterns.")
            return Chain(name, (name,), (), lambda _: self._link(name, min_match, min_new))
        if name != "auto":
            return Chain(name, _links(name), (), self._link)
        return self._auto

    @cached_property
    def _auto(self) -> Chain:
        links = _links(self._model.chosen)
        fillers = ("weighted", "popular") if self._model.settings.rules else ("popular",)
        return Chain("auto", links, tuple(f for f in fillers if f not in links), self._link)

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self._model.recent, self._model.scale)

    def _link(self, name: str, min_match: int | None = None, min_new: int | None = None) -> Method:
        key = name, min_match, min_new
        if key not in self._methods:
            self._methods[key] = self._make(name, min_match, min_new)
        return self._methods[key]

    def _make(self, name: str, min_match: int | None, min_new: int | None) -> Method:
        model = self._model
        method: Method
        match name:
            case "weighted":
                return model.weighted
            case "neighbours":
                return self.neighbours
            case "rules":
                method = Rules(model.rules)
            case "patterns":
                method = Patterns(model.lattice, min_match, min_new)
            case "confidence":
                method = Confidence(model.context)
            case _:
                method = Popular(*model.popularity)
        min_rating = model.settings.min_rating
        return method if min_rating is None else OnCrosses(method, min_rating)


def reads_crosses(name: str) -> bool:
    """Whether a method's counts are those of the lattice's context, or of all the ratings."""
    return name not in ("weighted", "neighbours")


def _links(name: str) -> tuple[str, ...]:
    return ("rules", "neighbours") if name == "cascade" else (name,)
