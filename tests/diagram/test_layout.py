from itertools import combinations, pairwise, permutations, product

from hypothesis import given

from fcarec.diagram.labels import own_items
from fcarec.diagram.layout import centres, layout
from tests.diagram.shapes import WORKED_EXAMPLE, lattice_of, tables


def crossings_in(layers, routes):
    at = {p: (depth, x) for depth, layer in enumerate(layers) for x, p in enumerate(layer)}
    segments = [(at[a], at[b]) for route in routes for a, b in pairwise(route)]
    return sum(
        a[0] == c[0] and (a[1] - c[1]) * (b[1] - d[1]) < 0
        for (a, b), (c, d) in combinations(segments, 2)
    )


@given(tables)
def test_edges_descend_a_layer_at_a_time_and_crossings_are_counted_truly(table):
    hasse = lattice_of(table)
    laid = layout(hasse)
    depth = {point: depth for depth, layer in enumerate(laid.layers) for point in layer}
    assert sorted(depth) == list(range(laid.points))
    assert tuple((route[0], route[-1]) for route in laid.routes) == hasse.edges
    assert all(depth[b] == depth[a] + 1 for route in laid.routes for a, b in pairwise(route))
    assert laid.crossings == crossings_in(laid.layers, laid.routes)


def test_the_cube_gets_the_fewest_crossings_possible():
    laid = layout(lattice_of(["ab", "bc", "ac"]))
    orders = product(*map(permutations, laid.layers))
    assert laid.crossings == min(crossings_in(order, laid.routes) for order in orders)


def test_a_planar_lattice_is_drawn_without_crossings():
    path = "dagcfbe"
    assert layout(lattice_of(pairwise(path))).crossings == 0


def test_the_worked_example_is_untangled():
    laid = layout(lattice_of(WORKED_EXAMPLE))
    assert laid.crossings <= 24 < crossings_in(map(sorted, laid.layers), laid.routes)


@given(tables)
def test_points_keep_their_order_their_width_and_the_span(table):
    laid = layout(lattice_of(table))
    widths = [1 + point % 5 for point in range(laid.points)]
    span = max(sum(widths[point] for point in layer) for layer in laid.layers)
    xs = centres(laid, widths, span)
    for layer in laid.layers:
        assert all(xs[b] - xs[a] > (widths[a] + widths[b]) / 2 - 1e-9 for a, b in pairwise(layer))
    assert all(abs(x) + width / 2 < span / 2 + 1e-9 for x, width in zip(xs, widths, strict=True))


@given(tables)
def test_reduced_labels_name_each_item_once_and_give_back_every_intent(table):
    hasse = lattice_of(table)
    own = [items for _, items in own_items(hasse)]
    assert sorted(item for items in own for item in items) == list(hasse.intents[-1])
    for intent in hasse.intents:
        above = (c for c, other in enumerate(hasse.intents) if set(other) <= set(intent))
        assert {item for concept in above for item in own[concept]} == set(intent)
