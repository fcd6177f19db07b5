"""A model fitted in memory, part by part: what `build` stores and what evaluation tries out."""

import math
from functools import cached_property

from fcarec.arrays import Events, Lattice, Offsets, RuleLibrary
from fcarec.arrays.weights import Weights
from fcarec.jobs import Job
from fcarec.lattice import closed, pairwise, rule_library
from fcarec.lattice.context import Context
from fcarec.methods import scope
from fcarec.methods.suite import Suite
from fcarec.methods.trending import HALF_LIFE
from fcarec.methods.weighted import Weighted
from fcarec.methods.weighted.catalogue import Catalogue
from fcarec.methods.weighted.factors import disliked_among, disliked_up_to
from fcarec.methods.weighted.fitting import Fitter, Learned
from fcarec.methods.weighted.item_statistics import ItemStatistics
from fcarec.model.settings import BuildSettings


class Training:
    """It sees only the events that it is given."""

    def __init__(
        self,
        events: Events,
        settings: BuildSettings,
        job: Job,
        catalogue: Catalogue | None = None,
        scale: tuple[float, float] | None = None,
    ) -> None:
        self.recent = scope.recent(events, settings)
        self.settings = settings
        self.catalogue = (catalogue or Catalogue.blank()).sized(len(events), events.rows.width)
        self.scale = scale
        self.chosen = "cascade"  # these three are for validation to settle
        self.learned = Learned()
        self.half_life = HALF_LIFE
        self.suite = Suite(self)
        self._events = events
        self._job = job
        self._fitter: Fitter | None = None

    @cached_property
    def crosses(self) -> scope.Crosses:
        return scope.crosses(self.recent, self.settings)

    @property
    def context(self) -> Context:
        return self.crosses.context

    @property
    def popularity(self) -> tuple[Offsets, int]:
        return self.context.rows.column_counts(), self.context.users

    @cached_property
    def lattice(self) -> Lattice:
        settings = self.settings
        mine = pairwise.mine if settings.concepts == "pairwise" else closed.mine
        support = settings.support_count(self.context.users)
        try:
            return mine(self.context, support, settings.concept_budget(), self._job)
        except closed.OverrunError as overrun:
            if not settings.rules:
                raise
            budgets = settings.concept_budget(), settings.confidence(), settings.rule_budget()
            raise rule_library.with_room_for_rules(
                overrun, self.context, *budgets, self._job
            ) from None

    @cached_property
    def rules(self) -> RuleLibrary:
        settings = self.settings
        confidence, budget = settings.confidence(), settings.rule_budget()
        may_raise = settings.min_support is None
        return rule_library.mine(
            self.context, self.lattice, confidence, budget, may_raise, self._job
        )

    @cached_property
    def disliked(self) -> float:
        if self.scale:
            return disliked_up_to(*self.scale, declared=True)
        ratings = self._events.ratings
        return -math.inf if ratings is None else disliked_among(ratings)

    @property
    def inputs(self) -> list[str]:
        """The kinds of input that there are to learn from."""
        events, catalogue = self.recent, self.catalogue
        arrays = ("ratings", "times", "orders", "interest")
        named = {name for name, _ in catalogue.terms.labels + catalogue.traits.labels}
        return [name for name in arrays if getattr(events, name) is not None] + sorted(named)

    def count_rules(self, job: Job) -> Fitter:
        """The part of fitting that needs nothing learned, and so can run beside validation."""
        if self._fitter is None:
            users = self.context.users
            self._fitter = Fitter(
                ItemStatistics(self.recent, self.catalogue, users, self.disliked), job
            )
        return self._fitter

    @cached_property
    def weights(self) -> Weights:
        """An item whose events are all from before `since` is not taken for a new one."""
        fitter, self._fitter = self.count_rules(self._job), None  # its memory is freed after this
        retired = (fitter.items.counts == 0) & (self._events.rows.column_counts() > 0)
        return fitter.fit(self.learned, retired, self._job)

    @property
    def weighted(self) -> Weighted:
        return Weighted(self.weights, self.recent.calendar)
