"""Every question on every shape of board, against a plain Dijkstra search."""

import heapq
import itertools
import math

import numpy as np
import pytest

import gridleap
from gridleap import Board, Search

SHAPES = [
    ((5, 7), {}),
    ((5, 7), {"wrap": "cylinder"}),
    ((5, 7), {"wrap": "klein"}),
    ((5, 7), {"hex": "axial"}),
    ((5, 7), {"hex": "axial", "wrap": "torus"}),
    ((3, 4, 5), {}),
]


def moves(blocked, shape, offsets, costs, lengths):
    """The cost of each move from each cell."""
    graph = {at: {} for at in np.ndindex(blocked.shape)}
    wrap, (rows, cols) = shape.get("wrap"), blocked.shape[-2:]
    for at, by in itertools.product(graph, offsets):
        *layer, row, col = (a + b for a, b in zip(at, by, strict=True))
        if wrap == "klein" and col // cols % 2:
            row = rows - 1 - row
        to = (
            *layer,
            row % rows if wrap in ("torus", "klein") else row,
            col % cols if wrap else col,
        )
        if to in graph and to != at and not blocked[to]:
            length = math.sqrt(sum(it * it for it in by) + ("hex" in shape) * by[0] * by[1])
            cost = (1 if costs is None else costs[to].item()) * (length if lengths else 1)
            graph[at][to] = min(cost, graph[at].get(to, math.inf))
    return graph


def dijkstra(graph, starts):
    """The least cost of each cell, and its number of routes."""
    best, counts = dict.fromkeys(starts, 0), dict.fromkeys(starts, 1)
    queue = sorted((0, start) for start in best)
    while queue:
        cost, at = heapq.heappop(queue)
        for to, step in graph[at].items() if cost == best[at] else ():
            if cost + step < best.get(to, math.inf):
                best[to], counts[to] = cost + step, 0
                heapq.heappush(queue, (cost + step, to))
            counts[to] += counts[at] * (cost + step == best[to])
    return best, counts


@pytest.mark.parametrize("lengths", [False, True])
@pytest.mark.parametrize("dtype", [None, np.int16, np.float32])
@pytest.mark.parametrize(("size", "shape"), SHAPES)
def test_answers_equal_a_plain_search(size, shape, dtype, lengths):
    rng = np.random.default_rng(1)
    for _ in range(5):
        blocked = rng.random(size) < 0.2
        costs = dtype and (1 + 5 * rng.random(size)).astype(dtype)
        offsets = [by for by in rng.integers(-2, 3, (8, len(size))).tolist() if any(by)]
        search = Search(blocked, offsets, costs=costs, lengths=lengths, **shape)
        graph = moves(blocked, shape, offsets, costs, lengths)
        steps = moves(blocked, shape, offsets, None, False)
        cells = [at for at in graph if not blocked[at]]
        starts, goal = [cells[0], cells[9]], cells[-1]
        best, counts = dijkstra(graph, starts)
        is_whole = not lengths and dtype != np.float32

        field = search.field(starts)
        assert (field.shape, field.dtype) == (size, np.int64 if is_whole else np.float64)
        assert field.ravel().tolist() == pytest.approx([best.get(at, -1) for at in graph])
        assert search.distance(starts, goal) == dijkstra(steps, starts)[0].get(goal)
        assert search.cost(starts, goal) == pytest.approx(best.get(goal))
        assert not is_whole or search.count(starts, goal) == counts.get(goal, 0)

        route = search.path(starts, goal)
        assert (route is None) == (goal not in best)
        if route is not None:
            paid = sum(graph[at][to] for at, to in itertools.pairwise(route))
            assert (route[0] in starts, route[-1]) == (True, goal)
            assert (paid, route.cost) == pytest.approx((best[goal], best[goal]))

        pairs = [(at, goal) for at in cells]
        to_goal = pytest.approx([dijkstra(graph, [at])[0].get(goal, -1) for at in cells])
        assert search.field_to(goal)[~blocked].tolist() == to_goal
        assert search.costs(pairs).tolist() == to_goal
        reach = {at: dijkstra(steps, [at])[0] for at in cells}
        assert search.distances(pairs).tolist() == [reach[at].get(goal, -1) for at in cells]
        regions = search.regions()
        assert ((regions == -1) == blocked).all()
        for at in cells:
            assert (regions[at] == regions[goal]) == (goal in reach[at] and at in reach[goal])


@pytest.mark.parametrize("convert", [list, tuple, np.array, lambda rows: np.array(rows, float)])
def test_the_classic_problem(convert):
    assert gridleap.shortest_path(convert([[0, 0, 0]] * 3), [2, 0], [2, 2]) == 2
    assert gridleap.shortest_path(convert([[0, 1, 0], [0, 0, 1], [0, 0, 0]]), (2, 0), (2, 2)) == -1


def test_pieces_by_name_and_notation():
    chess = Board(np.zeros((8, 8)))
    assert [Search(chess, it).distance((0, 0), (7, 7)) for it in ("Queen", "R4", "fW")] == [
        1,
        4,
        None,
    ]
    assert {"knight", "octile", "xiangqi-cannon"} < set(gridleap.pieces())
    assert np.bincount(Search(np.zeros((5, 5, 5))).field((2, 2, 2)).ravel()).tolist() == [
        1,
        24,
        62,
        38,
    ]
    rows = [Search(np.zeros((2, 2)), "wazir", hex=it).field((0, 0)) for it in ("odd-r", "even-r")]
    assert [it[1, 1] for it in rows] == [2, 1]


def test_a_count_is_exact_however_large():
    assert Search(np.zeros((100, 100)), "wazir").count((0, 0), (99, 99)) == math.comb(198, 99)


def test_limits_are_part_of_the_question():
    lane = Board(costs=[[1, 2, 3, 4]])

    def field(**limits):
        return Search(lane, "wazir", **limits).field((0, 0)).tolist()

    assert field(max_moves=1) == field(max_cost=4.9) == [[0, 2, -1, -1]]
    assert field(max_cost=np.int8(5)) == field(max_cost=5, lengths=True) == [[0, 2, 5, -1]]
    assert field(max_cost=math.inf, max_moves=10**30) == field(max_cost=10**400) == [[0, 2, 5, 9]]
    ends = (0, 0), (0, 1)
    assert [Search([[0, 1]], "W", occupied_goal=it).distance(*ends) for it in (False, True)] == [
        None,
        1,
    ]


def test_a_spent_budget_is_no_answer():
    with pytest.raises(gridleap.BudgetSpentError, match="`budget=`"):
        Search(np.zeros((300, 300)), "wazir", budget=100).field((0, 0))


def test_whole_costs_are_exact_or_overflow():
    lane = Search(piece="wazir", costs=[[0, 2**62, 1, 2**62]])
    assert lane.cost((0, 0), (0, 2)) == 2**62 + 1
    with pytest.raises(OverflowError):
        lane.cost((0, 0), (0, 3))


def test_walks_add_up_over_starts_and_goals():
    lane = Search([[0, 0, 0, 1]], "wazir", max_moves=1)
    assert [lane.walks((0, 0), length) for length in range(5)] == [1, 1, 2, 2, 4]
    assert lane.walks([(0, 0), (0, 2)], 2, [(0, 0), (0, 0), (0, 3)]) == 2
    assert lane.walks((0, 0), 2, []) == 0
    assert Search(np.zeros((5, 5)), wrap="torus").walks((0, 0), 100) == 8**100
    assert Search(np.zeros((2, 2, 2)), "wazir").walks((0, 0, 0), 3, (1, 1, 1)) == 6


def test_walks_that_cannot_be_counted_are_refused():
    knight = Search(np.zeros((8, 8)))
    with pytest.raises(gridleap.BudgetSpentError, match=r"50000000000 additions.*`budget=`"):
        knight.walks((0, 0), 10**7)
    with pytest.raises(IndexError):
        knight.walks((0, 0), 2, (8, 0))
    with pytest.raises(ValueError, match="length is -1"):
        knight.walks((0, 0), -1)
    with pytest.raises(TypeError, match="whole number"):
        knight.walks((0, 0), 1.5)
