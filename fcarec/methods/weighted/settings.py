"""What validation chooses for `weighted`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WeightedSettings:
    """The defaults are a cautious model that ignores times."""

    # These shape the regressions.
    ridge: float = 70.0  # how hard weights are drawn towards 0, in users
    activity: float = 0.4  # a user counts `their number of items ** -activity`
    rating: float = 0.2  # strength gained by a rating one spread above its user's mean
    prune: bool = True  # drop the premises that get a negative weight, and fit the rest again
    horizon: float | None = None  # steps apart at which a pair counts half; None ignores times
    backward: float = 0.0  # with a horizon, what a pair counts where the item came first

    # These rescale fitted weights.
    item_power: float = 0.0  # by the item's `count ** item_power`
    premise_power: float = 0.0  # by the premise's `count ** premise_power`
    turing: float = 0.5  # by `(the item's Good-Turing count / its count) ** turing`
    trend: float = 0.0  # by `(the item's share of late events / of all events) ** trend`
    popularity: float = 0.12  # the empty premise gives this times the item's share of users

    # This applies to a query.
    fade: float | None = None  # steps ago at which an event counts half; None ignores times
