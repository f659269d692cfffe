"""The forms that input may take, and what is refused."""

import math
import re

import numpy as np
import pytest

from gridleap import Board, Search, shortest_path

WALLS = np.array([[0, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]])
OPEN = [[0, 0], [0, 0]]


def unaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", ">i4", "i8", "u8", "f2", "f4", ">f8", "g", "O"])
@pytest.mark.parametrize(
    "view",
    [np.asarray, np.transpose, np.flipud, np.ndarray.tolist, lambda it: it[::2, ::-1], np.ma.array],
)
def test_any_dtype_and_any_strides(dtype, view):
    array, expected = view(WALLS.astype(dtype)), np.asarray(view(WALLS)).tolist()
    assert Board(array).obstacles.tolist() == Board(costs=array).costs.tolist() == expected


def test_odd_memory_is_read_rightly():
    assert (Board(costs=unaligned(WALLS)).costs == WALLS).all()
    assert Board(costs=np.broadcast_to([1.5, 2], (2, 2))).costs.tolist() == [[1.5, 2]] * 2
    cubes = np.arange(24).reshape(2, 3, 4).transpose(2, 0, 1)
    assert (Board(cubes % 5 == 0, costs=cubes).costs == cubes).all()


def test_the_ways_to_write_cells():
    search = Search(WALLS, "wazir")
    ways = [
        [0, 2],
        np.array([0, 2], np.uint64),
        (np.uint64(0), np.int8(2)),
        map(int, "02"),
        {(0, 2)},
        (it for it in [(0, 2), (0, 1)]),
        np.argwhere(np.eye(3, 4, 2)),
    ]
    assert [search.distance((0, 0), goal) for goal in ways] == [8, 8, 8, 8, 8, 8, 6]
    assert (search.distance([], (0, 0)), search.field([]).max()) == (None, -1)
    assert search.distances(zip([(0, 0)], [(0, 2)], strict=True)).tolist() == [8]
    assert search.distances([]).shape == (0,)


def test_infinity_blocks_and_blocked_cells_need_no_cost():
    raster = np.array([[1, math.nan, 1], [2, math.inf, 2], [1, 1, 1]])
    search = Search(np.isnan(raster), "rook", costs=raster)
    assert (search.distance((1, 0), (1, 2)), search.cost((0, 0), (0, 2))) == (3, 3)
    assert Board([[0, 1]], costs=[[3, -9999]]).costs.tolist() == [[3, 1]]


REFUSALS = [
    (lambda: Search(), TypeError, "needs an array"),
    (lambda: Search([[0, 0], [0]]), ValueError, "item 1 has 1 values but item 0 has 2"),
    (lambda: Search([[[0], [0, 0]]]), ValueError, "ragged"),
    (lambda: Search([]), ValueError, "shape (0,)"),
    (lambda: Search([[]]), ValueError, "at least one cell"),
    (lambda: Search([0, 1]), ValueError, "shape (2,)"),
    (lambda: Search([[0, 2]]), ValueError, "cell (0, 1) is 2"),
    (lambda: Search([[0, math.nan]]), ValueError, "cell (0, 1) is nan"),
    (lambda: Search(["..", ".#"]), TypeError, "gridleap.read"),
    (lambda: Search([[0, None]]), TypeError, "use booleans"),
    (lambda: Search([[1j]]), TypeError, "use booleans"),
    (lambda: Search(np.ma.masked_equal(WALLS, 1)), ValueError, "masked"),
    (lambda: Search(np.broadcast_to(False, (10**6, 10**6))), ValueError, "the limit is"),
    (lambda: Search(costs=[[1, -1]]), ValueError, "cell (0, 1) is -1"),
    (lambda: Search(costs=[[1, -math.inf]]), ValueError, "cell (0, 1) is -inf"),
    (lambda: Search(costs=[[math.nan, 1]]), ValueError, "cell (0, 0) is nan"),
    (lambda: Search(costs=np.array([[2**63]], np.uint64)), ValueError, "is 9223372036854775808"),
    (lambda: Search(costs=[[2**64]]), TypeError, "64 bits"),
    (lambda: Search(OPEN, costs=[[1, 1]]), ValueError, "(2, 2) but costs has (1, 2)"),
    (lambda: Search(Board(OPEN), wrap="torus"), ValueError, "its own"),
    (lambda: Search(OPEN, wrap="sphere"), ValueError, '"torus"'),
    (lambda: Search(OPEN, hex="odd-r", wrap="mobius"), ValueError, "mirrored"),
    (lambda: Search([OPEN], wrap="torus"), ValueError, "3D"),
    (lambda: Search(OPEN, "knigt"), ValueError, "did you mean `knight`"),
    (lambda: Search(OPEN, "camel", hex="axial"), ValueError, "hex board"),
    (lambda: Search(OPEN, []), ValueError, "no move"),
    (lambda: Search(OPEN, [(0, 0)]), ValueError, "zero offset"),
    (lambda: Search(OPEN, [(0, 0, 1)]), ValueError, "(row, col)"),
    (lambda: Search(OPEN, len), TypeError, "piece is"),
    (lambda: Search(OPEN, max_moves=-1), ValueError, "max_moves is -1"),
    (lambda: Search(OPEN, budget=1.5), TypeError, "budget is 1.5"),
    (lambda: Search(OPEN, max_cost=1), ValueError, "max_cost needs"),
    (lambda: Search(costs=OPEN, max_cost=math.nan), ValueError, "max_cost is nan"),
    (lambda: Search(OPEN).distance((0, 0), (-1, 0)), IndexError, "(-1,0) is off the board"),
    (lambda: Search(costs=OPEN).field((2, 0)), IndexError, "2 x 2"),
    (lambda: Search([OPEN]).path((0, 0, 0), (1, 0, 0)), IndexError, "1 x 2 x 2"),
    (lambda: Search(OPEN).field((2**70, 0)), IndexError, "64 bits"),
    (lambda: Search(OPEN).field((2**63, -1)), IndexError, "64 bits"),
    (lambda: Search(OPEN).field((0.5, 0)), TypeError, "whole numbers"),
    (lambda: Search(OPEN).field("a1"), TypeError, "start is 'a1'"),
    (lambda: Search(OPEN).field(np.eye(2, dtype=bool)), TypeError, "whole numbers"),
    (lambda: Search(OPEN).field((0, 0, 0)), ValueError, "(row, col)"),
    (lambda: Search(OPEN).field(0), ValueError, "(row, col)"),
    (lambda: Search(OPEN).distances([(0, 0), (1, 1)]), ValueError, "(start, goal)"),
    (lambda: Search(OPEN).distances([((0, 0), (1, 2))]), IndexError, "(1,2)"),
    (lambda: Search(costs=OPEN, piece="W").count((0, 0), (1, 1)), ValueError, "0"),
    (lambda: Board(OPEN).set_cost((0, 0), 1), ValueError, "no costs"),
    (lambda: Board(costs=OPEN).set_cost((0, 0), 1.5), ValueError, "make them floats"),
    (lambda: Board(costs=OPEN).set_cost((0, 0), -1), ValueError, "zero or more"),
    (lambda: shortest_path([[0, 0], [0]], (0, 0), (0, 1)), ValueError, "row 1 has 1"),
    (lambda: shortest_path([[0, -1]], (0, 0), (0, 1)), ValueError, "cell (0, 1) is -1"),
    (lambda: shortest_path([], (0, 0), (0, 1)), ValueError, "empty"),
    (lambda: shortest_path(OPEN, (0, 0), (0, -1)), IndexError, "off the board"),
    (lambda: shortest_path([[0] * 10**5] * 10**5, (0, 0), (0, 1)), ValueError, "the limit is"),
]


@pytest.mark.parametrize(("call", "error", "words"), REFUSALS)
def test_bad_input_is_refused_in_our_words(call, error, words):
    with pytest.raises(error, match=re.escape(words)):
        call()
