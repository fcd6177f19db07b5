"""Weighted rules: the score is a sum over the user's concepts, so the explanation is the score.

    score(item) = sum over the user's premises of strength(premise) * weight(premise -> item)

Answering: `grading` and `firing` give the strengths, `scoring` the sums, `reasons` the words.
Fitting: `item_rules` and `attribute_rules` count candidates, and `fitting` weighs them by what
`learning` found. Those need numba, so they are not imported here.
"""

from fcarec.methods.weighted.method import Weighted

__all__ = ["Weighted"]
