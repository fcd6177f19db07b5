"""The fitting kernels: choose each item's premises, then solve its ridge regression.

Items are numbered by popularity here, 0 the most popular. With `x` an event's strength and `gap`
the steps from the premise's event to the other's, both sums running over users:

    gram[a, b]  = sum of x[a] * x[b] * overlap[gap]
    cross[a, t] = sum of x[a] * x[t] * lead[gap]

Item `t`, with premises `P`, gets the weights `(gram[P, P] + ridge)^-1 cross[P, t]`.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Offsets
from fcarec.arrays.weights import Singles, Unsigned
from fcarec.jit import inline, kernel

OWN_RIDGE = 0.4  # a premise's ridge grows by this share of its own count, as dropout would
_TOLERANCE = 1e-7  # of the squared residual
_MOST_STEPS = 40
_AHEAD = 32
_LANES = 32  # systems are padded to a multiple of this, so that their loops run whole vectors

Halves = NDArray[np.uint16]
"""The upper halves of singles. The ridge keeps their rounding small, and it halves the memory."""


class Crosses(NamedTuple):
    """Each user's items in ascending order, and each item's entries among them."""

    starts: Offsets
    items: Unsigned
    strengths: Singles
    steps: Codes
    tallies: Singles  # what each user adds to a count: 0 for a piece of a history
    column_starts: Offsets
    column_users: Codes
    column_entries: Offsets
    overlap: Singles  # by gap; gap 0 is the middle
    lead: Singles


@kernel
def choose_premises(
    crosses: Crosses,
    first: int,
    last: int,
    scales: Singles,
    starts: Offsets,
    premises: Codes,
    cross: Singles,
    counts: Codes,
    stop: NDArray[np.uint8],
) -> None:
    """Fill the slots of items `first` to `last` with the premises of highest `cross * scale`.

    Premises ascend, and spare slots are left alone.
    """
    middle = len(crosses.lead) // 2
    sums = np.zeros((len(scales), 2), np.float32)  # cross and count, side by side
    met = np.zeros(len(scales) + 1, np.uint32)
    merits = np.zeros(len(scales), np.float32)
    for target in range(first, last):
        if stop[0]:
            return
        size = 0
        for at in range(crosses.column_starts[target], crosses.column_starts[target + 1]):
            user, entry = crosses.column_users[at], crosses.column_entries[at]
            own, shift = crosses.strengths[entry], middle - crosses.steps[entry]
            tally = crosses.tallies[user]
            for other in range(
                np.uint64(crosses.starts[user]), np.uint64(crosses.starts[user + 1])
            ):
                item, gap = crosses.items[other], np.uint64(crosses.steps[other] + shift)
                met[np.uint64(size)] = item
                size += sums[item, 0] == 0
                sums[item, 0] += own * crosses.strengths[other] * crosses.lead[gap]
                sums[item, 1] += tally

        sums[target, 0] = 0
        for at in range(size):
            merits[at] = sums[met[at], 0] * scales[met[at]]
        start, room = starts[target], starts[target + 1] - starts[target]
        low, high, spare = _cutoffs(merits[:size], room)
        filled = start
        for at in range(size):
            if merits[at] > low and (merits[at] > high or spare > 0):
                spare -= merits[at] <= high
                slot = filled
                while slot > start and premises[slot - 1] > met[at]:
                    premises[slot] = premises[slot - 1]
                    slot -= 1
                premises[slot] = met[at]
                filled += 1
        for slot in range(start, filled):
            cross[slot], counts[slot] = sums[premises[slot], 0], sums[premises[slot], 1]

        for item in met[:size]:
            sums[item, 0] = sums[item, 1] = 0


@inline
def _cutoffs(merits: Singles, room: int) -> tuple[np.float32, np.float32, int]:
    """Bounds such that all above `high` fit in `room`, with `spare` left for those above `low`.

    Counting runs in vectors, so bisection beats a heap.
    """
    low, high, spare = np.float32(0), np.float32(0), room
    for at in range(len(merits)):
        high = max(high, merits[at])
    for _ in range(24 if len(merits) > room else 0):
        middle = (low + high) * np.float32(0.5)
        above = 0
        for at in range(len(merits)):
            above += merits[at] > middle
        if above > room:
            low = middle
        else:
            high, spare = middle, room - above
        if spare == 0:
            break
    return low, high, spare


@kernel
def gather_grams(
    crosses: Crosses,
    slots: Offsets,
    starts: Offsets,
    premises: Unsigned,
    owners: Codes,
    gram_starts: Offsets,
    grams: Halves,
    stop: NDArray[np.uint8],
) -> None:
    """Write each system's lower triangle, row after row, into `grams`.

    `slots` are positions in `premises`, grouped by premise, so each gram row is summed only once.
    """
    middle = len(crosses.overlap) // 2
    row = np.zeros(len(crosses.column_starts), np.float32)
    bits, places = row.view(np.uint32), np.zeros((_AHEAD, 4), np.uint64)
    current = -1
    for begin in range(0, len(slots), _AHEAD):
        # Slots lie far apart in memory. A loop without branches lets their fetches overlap.
        count = min(_AHEAD, len(slots) - begin)
        for ahead in range(count):
            slot = slots[begin + ahead]
            source = starts[owners[slot]]
            place = slot - source
            target = gram_starts[owners[slot]] + place * (place + 1) // 2
            places[ahead, 0], places[ahead, 1], places[ahead, 2] = premises[slot], source, place + 1
            places[ahead, 3], grams[target], grams[target + place] = target, premises[source], 0
        for ahead in range(count):
            premise = int(np.int64(places[ahead, 0]))
            if premise != current:
                if stop[0]:
                    return
                current = premise
                row[: premise + 1] = 0
                for at in range(crosses.column_starts[premise], crosses.column_starts[premise + 1]):
                    user, entry = crosses.column_users[at], crosses.column_entries[at]
                    own, shift = crosses.strengths[entry], middle - crosses.steps[entry]
                    for other in range(np.uint64(crosses.starts[user]), np.uint64(entry + 1)):
                        overlap = crosses.overlap[np.uint64(crosses.steps[other] + shift)]
                        row[crosses.items[other]] += own * crosses.strengths[other] * overlap
            read, write = places[ahead, 1], places[ahead, 3]
            for column in range(places[ahead, 2]):
                grams[write + column] = (bits[premises[read + column]] + 0x8000) >> 16


@partial(kernel, fastmath=True)
def solve_systems(
    first: int,
    last: int,
    starts: Offsets,
    gram_starts: Offsets,
    grams: Halves,
    cross: Singles,
    ridges: Singles,
    rounds: int,
    weights: Singles,
    stop: NDArray[np.uint8],
) -> None:
    """Fill a row of `weights` for each ridge. Each further round drops the negative premises."""
    for system in range(first, last):
        if stop[0]:
            return
        start, size = starts[system], starts[system + 1] - starts[system]
        padded = -(-size // _LANES) * _LANES
        gram = np.zeros((padded, padded), np.float32)
        bits, at = gram.view(np.uint32), np.uint64(gram_starts[system])
        for a in range(np.uint64(size)):
            for b in range(a + np.uint64(1)):
                bits[a, b] = bits[b, a] = np.uint32(grams[at + b]) << 16
            at += a + np.uint64(1)
        work = np.zeros((6, padded), np.float32)
        penalty, scale, residual, solution = work[0], work[1], work[2], work[3]
        for choice in range(len(ridges)):
            for a in range(size):
                penalty[a] = ridges[choice] + OWN_RIDGE * gram[a, a]
                scale[a] = 1 / (gram[a, a] + penalty[a])
            for _ in range(rounds):
                for a in range(size):
                    solution[a], residual[a] = 0, cross[start + a]
                _conjugate_gradients(gram, size, work)
                negatives = 0
                for a in range(size):
                    weights[choice, start + a] = solution[a]
                    if solution[a] < 0:
                        scale[a] = 0
                        negatives += 1
                if not negatives:
                    break


@inline
def _conjugate_gradients(gram: Singles, size: int, work: Singles) -> None:
    """Solve `(gram + penalty) solution = residual`, leaving out the unknowns of scale 0."""
    penalty, scale, residual, solution = work[0], work[1], work[2], work[3]
    direction, image = work[4], work[5]
    error = np.float32(0)
    for a in range(len(gram)):
        direction[a] = residual[a] * scale[a]
        error += residual[a] * direction[a]
    goal = error * _TOLERANCE
    for _ in range(_MOST_STEPS):
        if error <= goal:
            break
        _multiply(gram, direction, size, image)
        curvature = np.float32(0)
        for a in range(len(gram)):
            image[a] += penalty[a] * direction[a]
            curvature += image[a] * direction[a]
        step, previous, error = error / curvature, error, np.float32(0)
        for a in range(len(gram)):
            solution[a] += step * direction[a]
            residual[a] -= step * image[a]
            error += residual[a] * residual[a] * scale[a]
        for a in range(len(gram)):
            direction[a] = residual[a] * scale[a] + error / previous * direction[a]


@inline
def _multiply(gram: Singles, vector: Singles, size: int, product: Singles) -> None:
    """Four rows at a time, which share each load of the vector."""
    for a in range(0, size, 4):
        first = second = third = fourth = np.float32(0)
        rows = gram[a : a + 4]
        for b in range(len(vector)):
            first += rows[0, b] * vector[b]
            second += rows[1, b] * vector[b]
            third += rows[2, b] * vector[b]
            fourth += rows[3, b] * vector[b]
        product[a], product[a + 1], product[a + 2], product[a + 3] = first, second, third, fourth
