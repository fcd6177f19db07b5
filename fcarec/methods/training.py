"""A model fitted in memory, part by part: what `build` stores and what evaluation tries out."""

from functools import cached_property

from fcarec.arrays import Events, Lattice, Offsets, RuleLibrary
from fcarec.arrays.weights import Weights
from fcarec.jobs import Job
from fcarec.lattice import closed, rule_library
from fcarec.lattice.context import Context
from fcarec.methods import scope
from fcarec.methods.suite import Suite
from fcarec.methods.weighted import Weighted, WeightedSettings
from fcarec.methods.weighted.fitting import fit
from fcarec.model.settings import BuildSettings


class Training:
    """It sees only the events that it is given."""

    def __init__(
        self,
        events: Events,
        settings: BuildSettings,
        job: Job,
        weighted_settings: WeightedSettings | None = None,
        method: str = "cascade",
    ) -> None:
        self.recent = scope.recent(events, settings)
        self.settings = settings
        self.chosen = method
        self.scale: tuple[float, float] | None = None
        self.weighted_settings = weighted_settings or WeightedSettings()
        self.suite = Suite(self)
        self._job = job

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
        settings, mine = self.settings, closed.mine
        if settings.concepts == "pairwise":
            from fcarec.lattice.pairwise import mine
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
    def weights(self) -> Weights:
        return fit(self.recent, self.weighted_settings, self._job)

    @property
    def weighted(self) -> Weighted:
        return Weighted.of(self.weights, self.weighted_settings)
