"""Every method by name, over one model, whether that is stored or has just been fitted."""

from fcarec.methods.base import Method
from fcarec.methods.chain import Chain
from fcarec.methods.crosses import OnCrosses
from fcarec.methods.neighbours import Neighbours
from fcarec.methods.registry import Model, entry


class Suite:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._chains: dict[str, Chain] = {}
        self._methods: dict[str, Method] = {}

    def method(self, name: str) -> Chain:
        if name not in self._chains:
            self._chains[name] = self._chain(name)
        return self._chains[name]

    @property
    def neighbours(self) -> Neighbours:
        method = self._link("neighbours")
        assert isinstance(method, Neighbours)
        return method

    def _chain(self, name: str) -> Chain:
        if name != "auto":
            return Chain(name, entry(name).links or (name,), (), self._link)
        links = self.method(self._model.chosen).links
        weighted = ("weighted",) if self._model.settings.rules and "weighted" not in links else ()
        popular = () if "popular" in links else ("popular",)
        # Only `weighted` knows what sells among people like a newcomer, and lets a basket lead.
        is_personal = entry(self._model.chosen).is_personal
        return Chain(name, links, weighted + popular, self._link, weighted, is_personal)

    def _link(self, name: str) -> Method:
        if name not in self._methods:
            listed, min_rating = entry(name), self._model.settings.min_rating
            assert listed.make is not None
            method = listed.make(self._model)
            if listed.reads_crosses and min_rating is not None:
                method = OnCrosses(method, min_rating)
            self._methods[name] = method
        return self._methods[name]
