"""The evidence for each ranked item's largest part, and its words."""

import math
from collections.abc import Sequence

from fcarec.arrays import Codes
from fcarec.arrays.events import DAY, date_of
from fcarec.arrays.weights import Label, Tables
from fcarec.jit import tiered
from fcarec.methods.evidence import Evidence, Premise, Reason, Records
from fcarec.methods.phrases import Phrases, reason
from fcarec.methods.weighted.firing import Fired
from fcarec.methods.weighted.grading import INTEREST, Graded
from fcarec.methods.weighted.scoring import largest_parts
from fcarec.model.text import some

UNKNOWN = -(2**31)
"""The `key` of the user's own event with an item, where nothing says when it was."""

INTEREST_VERBS = ("", "viewed", "put in the cart", "put on the wish list")
"""By an event's level of interest."""

_EVERYONE, _ITEMS, _ATTRIBUTES, _OWN, _INTEREST = map(
    int, (Premise.EVERYONE, Premise.ITEMS, Premise.ATTRIBUTES, Premise.OWN, Premise.INTEREST)
)


@tiered
def note_evidence(
    graded: Graded,
    fired: Fired,
    tables: Tables,
    items: Codes,
    calendar: bool,
    evidence: Records,
) -> None:
    """Fill `evidence` for each ranked item. Its `size` and `key` depend on the kind of premise:

    EVERYONE     the item's recent users, and the days that "recent" means
    INTEREST     1, and the level of interest
    ATTRIBUTES   the user's items that have them, and their label
    OWN          the level of interest, and the day or else the steps ago. It counts the user's
                 occasions with the item, of all their steps
    """
    log, steps, levels = graded
    width, parts = len(tables.by_base), largest_parts(fired, tables, items)
    counts, premise_counts = tables.counts, tables.premise_counts
    for history in range(len(items)):
        all_steps = 0
        for event in range(log.starts[history], log.starts[history + 1]):
            all_steps = max(all_steps, steps[event] + 1)
        for place in range(items.shape[1]):
            item, slot = items[history, place], parts[history, place, 0]
            if item < 0:
                break
            noted = evidence[history, place]
            premise, event = fired.premises[slot], fired.events[slot]
            noted["count"] = counts[parts[history, place, 1]]
            noted["premise_count"], noted["size"] = premise_counts[premise], fired.sizes[slot]
            noted["item"] = log.items[event] if event < len(steps) else -1
            if slot == fired.starts[history]:
                noted["kind"], noted["size"] = _EVERYONE, tables.recent_counts[item]
                noted["key"] = tables.recent_days
            elif premise >= 3 * width:
                noted["kind"], noted["key"] = _ATTRIBUTES, premise - 3 * width
            elif premise < width:
                noted["kind"] = _INTEREST if levels[event, INTEREST] else _ITEMS
                noted["key"] = levels[event, INTEREST]
            else:
                noted["kind"], noted["size"], noted["key"] = _OWN, levels[event, INTEREST], UNKNOWN
                noted["count"] = fired.sizes[slot]
                noted["premise_count"] = max(all_steps, fired.sizes[slot])
                if len(log.times) and not math.isnan(log.times[event]):
                    noted["key"] = int(log.times[event] // DAY) if calendar else steps[event]


def reason_for(
    evidence: Evidence, phrases: Phrases, labels: Sequence[Label], calendar: bool
) -> Reason:
    if evidence.kind == Premise.ITEMS:
        return phrases.rule(evidence)
    if evidence.kind == Premise.ATTRIBUTES:
        label = labels[evidence.key]
        return reason(_by_attributes(evidence, phrases, label.phrase), evidence, label.attribute)
    if evidence.kind == Premise.OWN:
        return reason(_by_own_events(evidence, phrases, calendar), evidence)
    if evidence.kind == Premise.INTEREST:
        looked = f"{phrases.titles[evidence.item]} was {INTEREST_VERBS[evidence.key]}"
        counted = phrases.counted(evidence.count, evidence.premise_count, "that")
        return reason(f"{looked}; {counted}", evidence)
    if not evidence.count:
        return reason(f"New: nobody has {phrases.words.verb} it yet", evidence)
    return phrases.lately(evidence)


def _by_attributes(evidence: Evidence, phrases: Phrases, phrase: str) -> str:
    words = phrases.words
    counted = f"{evidence.count:,} of the {evidence.premise_count:,} {words.people}"
    if evidence.item < 0:
        return f"{counted} with {phrase} {words.verb} it"
    shares = f"Shares {phrase} with {phrases.listed([evidence.item], evidence.size)}"
    if not evidence.count:
        return f"{shares}; this one is new"
    return f"{shares}; {counted} {words.who} {words.verb} such items chose this one"


def _by_own_events(evidence: Evidence, phrases: Phrases, calendar: bool) -> str:
    if evidence.key == UNKNOWN:
        when = ""
    elif calendar:
        when = f" on {date_of(evidence.key)}"
    else:
        when = f" {some(evidence.key, 'step')} ago" if evidence.key else " in the latest step"
    if evidence.size:
        return f"{INTEREST_VERBS[evidence.size].capitalize()}{when or ' before'}"
    verb = phrases.words.verb.capitalize()
    if evidence.count == 1:
        return f"{verb} once before{when and ','}{when}"
    return f"{verb} {evidence.count:,} times before{when and ', last'}{when}"
