"""The sparse half of the Close-by-One walk: counting a concept's items row by row, as LCM does."""

from fcarec.lattice.bits import Ranks, helper, popcount, prefetch, signed, unsigned
from fcarec.lattice.walk_state import GAINS_END, NO_ROOM, STEPS_END, Rows, Scratch, Tree

_WORDS_PER_ENTRY = 5  # how many words of a bit matrix cost as much as one entry of a row
_AHEAD = 6  # rows


@helper
def close_by_rows(
    rows: Rows,
    tree: Tree,
    scratch: Scratch,
    support: int,
    step: int,
    new: int,
    extent: Ranks,
) -> int:
    """Write the new node's gains and steps from its users' rows; return a witness, else -1."""
    nodes, gains, steps, counts, leads = tree
    tally, touched, marks = scratch.tally, scratch.touched, scratch.marks
    for at in range(_tally(rows, scratch, support, extent)):
        item = touched[at]
        frequent = signed(tally[item] >= support)
        marks[item >> 6] |= frequent << (item & 63)  # read back in order, which saves a sort
        tally[item] *= frequent
    end, gained, witness = nodes[new - 1, STEPS_END], nodes[new - 1, GAINS_END], -1
    for spot in range(len(marks)):
        word, marks[spot] = marks[spot], 0
        while word:
            rank = 64 * spot + popcount(~word & (word - 1))
            word &= word - 1
            if tally[rank] < len(extent):
                steps[end], counts[end], leads[end] = rank, tally[rank], 0
                end += 1
            elif not scratch.held[rank]:
                gains[gained] = rank
                gained += 1
                witness = rank if rank > steps[step] else witness
            tally[rank] = 0
    nodes[new, STEPS_END], nodes[new, GAINS_END] = end, gained
    return witness


@helper
def _tally(rows: Rows, scratch: Scratch, support: int, extent: Ranks) -> int:
    """Count the users of each item that could pass the support; return how many were touched."""
    indptr, items, long_size, long_places, long_bits = rows
    tally, touched, long_users = scratch.tally, scratch.touched, scratch.long_users
    longs = long_entries = entries = 0
    if len(long_users):
        for user in extent:
            size = indptr[user + 1] - indptr[user]
            entries += size
            longs += size >= long_size
            long_entries += size * (size >= long_size)
    # Too few long rows to pass the support alone matter only to the items of the short ones.
    probes = len(tally) if longs >= support else entries - long_entries
    by_bits = probes * (len(long_users) + _WORDS_PER_ENTRY) < _WORDS_PER_ENTRY * long_entries
    distinct = unsigned(0)
    for place in range(unsigned(len(extent))):
        user = _reach(rows, extent, place)
        if by_bits and indptr[user + 1] - indptr[user] >= long_size:
            long_users[long_places[user] >> 6] |= 1 << (long_places[user] & 63)
            continue
        for entry in range(unsigned(indptr[user]), unsigned(indptr[user + 1])):
            item = items[entry]
            seen = tally[item]
            tally[item], touched[distinct] = seen + 1, item
            distinct += unsigned(seen == 0)
    if by_bits:
        if longs >= support:
            distinct = unsigned(len(tally))
            for at in range(distinct):
                touched[at] = at
        for at in range(distinct):
            item, count = touched[at], 0
            for word in range(unsigned(len(long_users))):
                count += popcount(long_users[word] & long_bits[item, word])
            tally[item] += count
        for word in range(len(long_users)):
            long_users[word] = 0
    return distinct


@helper
def _reach(rows: Rows, extent: Ranks, place: int) -> int:
    """The user at this place. Rows lie far apart, so those of the next users are sent for now."""
    last = unsigned(len(extent) - 1)
    prefetch(rows.indptr, extent[min(place + unsigned(2 * _AHEAD), last)])
    prefetch(rows.items, rows.indptr[extent[min(place + unsigned(_AHEAD), last)]])
    user: int = extent[place]
    return user


@helper
def _steps_of_long_row(rows: Rows, user: int, steps: Ranks, found: Ranks) -> int:
    """Write the steps that the user has, and return how many."""
    place, end = rows.long_places[user], 0
    for item in steps:
        found[end] = item
        end += rows.long_bits[item, place >> 6] >> (place & 63) & 1
    return end


@helper
def hand_down(
    rows: Rows,
    tree: Tree,
    scratch: Scratch,
    core: int,
    new: int,
    extent: Ranks,
    top: int,
) -> tuple[int, int, int]:
    """Lay out a node's users for its children, as a bit matrix or as a list for each child.

    Returns whether it is the matrix, and the span of the node's words or of the lists.
    """
    steps, users, words, cursors = tree.steps, scratch.users, scratch.words, scratch.tally
    first, last = tree.nodes[new - 1, STEPS_END], tree.nodes[new, STEPS_END]
    children = listed = entries = 0
    while first + children < last and steps[first + children] < core:
        listed += tree.counts[first + children]
        children += 1
    if not children:
        return 0, top, top
    longest = max(rows.long_size, 2 * (last - first))  # a longer row is probed, and not read
    for user in extent:
        entries += min(rows.indptr[user + 1] - rows.indptr[user], longest)
    width = (len(extent) + 63) >> 6
    size = (last - first + 1) * width  # row 0 takes the items that are not steps
    dense = children * size <= _WORDS_PER_ENTRY * listed * (entries / len(extent))
    low, high = (size, size + width) if dense else (top, top + listed)
    if high > len(users):
        return 0, top, NO_ROOM

    if dense:
        for at in range(size):
            words[at] = 0
        for spot in range(width):  # every step's row will clear the bits past the last user
            words[low + spot], scratch.spots[low + spot] = -1, spot
        for slot in range(first, last):
            cursors[steps[slot]] = scratch.places[steps[slot]] = (slot - first + 1) * width
    else:
        for slot in range(first, first + children):
            cursors[steps[slot]] = top
            top += tree.counts[slot]
    for bit in range(unsigned(len(extent))):
        user = _reach(rows, extent, bit)
        row = rows.items[rows.indptr[user] : rows.indptr[user + 1]]
        if len(row) >= longest:
            end = _steps_of_long_row(rows, user, steps[first:last], scratch.touched)
            row = scratch.touched[:end]
        if dense:
            for at in range(unsigned(len(row))):
                words[cursors[row[at]] + (bit >> unsigned(6))] |= 1 << (signed(bit) & 63)
        else:
            for at in range(unsigned(len(row))):
                cursor = cursors[row[at]]
                users[cursor], cursors[row[at]] = user, cursor + (cursor > 0)
    for slot in range(first, last):
        cursors[steps[slot]] = 0
    return int(dense), low, high
