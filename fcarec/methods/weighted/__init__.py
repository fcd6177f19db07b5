"""Weighted rules: the score is a sum over the user's concepts, so the explanation is the score.

    score(item) = sum over the user's premises of strength(premise) * weight(premise -> item)

The premises are the empty one, which stands for popularity, and each item of the history.
`fitting` finds the weights. It needs numba, so it is not imported here.
"""

from fcarec.methods.weighted.method import Weighted
from fcarec.methods.weighted.settings import WeightedSettings

__all__ = ["Weighted", "WeightedSettings"]
