"""Edits, files, pictures, threads and processes."""

import io
import math
import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

import gridleap
from gridleap import Board, Search


def test_arrays_are_copied_and_boards_shared():
    walls, costs = np.zeros((1, 3), bool), np.ones((1, 3))
    search = Search(walls, "wazir", costs=costs)
    other = Search(search.board, "rook")
    walls[0, 1], costs[0, 2] = True, 9
    assert search.cost((0, 0), (0, 2)) == 2
    search.board.block((0, 1))
    assert other.distance((0, 0), (0, 2)) is None
    with pytest.raises(ValueError, match="read-only"):
        search.board.obstacles[0, 1] = False


@pytest.mark.parametrize("start", [(0, 0), (0, 0, 0)])
def test_each_edit_is_seen_by_the_next_question(start):
    board = Board(costs=np.ones((1, 1, 3)[-len(start) :], int))
    search, middle, goal = Search(board, "wazir"), (*start[1:], 1), (*start[1:], 2)
    edits = [
        (lambda: board.set_cost([middle, goal], 4), 8),
        (lambda: board.block(middle), None),
        (lambda: board.unblock(middle), 8),
        (lambda: board.set_cost(middle, math.inf), None),
        (lambda: board.set_cost(middle, 2.0), 6),
    ]
    for edit, cost in edits:
        edit()
        assert search.cost(start, goal) == cost
    with pytest.raises(IndexError):
        board.block([middle, (*start[1:], 3)])
    assert not board.obstacles.any()


def test_a_file_gives_its_board_ends_and_marks(tmp_path):
    (path := tmp_path / "level.txt").write_text("Level one\nS.#K\n...E\n")
    with pytest.warns(UserWarning, match="Level one"):
        level = gridleap.read(path, marks="K", wrap="cylinder")
    assert (level.starts, level.goals, level.marks["K"]) == ([(0, 0)], [(1, 3)], [(0, 3)])
    assert np.argwhere(level.obstacles).tolist() == [[0, 2]]
    assert Search(level, "wazir").distance(level.starts, level.goals) == 2
    assert pickle.loads(pickle.dumps(level)).marks == level.marks


def test_a_file_may_have_costs_or_layers():
    tolls = gridleap.read(io.StringIO("[[5, 2], [3, inf]]"), numbers_as_costs=True)
    assert (tolls.costs.tolist(), tolls.costs.dtype) == ([[5, 2], [3, 1]], np.int64)
    assert gridleap.read(io.StringIO(".~."), costs={"~": 3}).costs.tolist() == [[1, 3, 1]]
    assert gridleap.read(io.BytesIO(b"[[1,2.5]]"), numbers_as_costs=True).costs.tolist() == [
        [1, 2.5]
    ]
    cubes = gridleap.read(io.StringIO("S..\n.#.\n\n...\n..E\n"), layered=True)
    assert (cubes.shape, cubes.goals, cubes.obstacles[0, 1, 1]) == ((2, 2, 3), [(1, 1, 2)], True)


def test_skip_lines_settles_a_doubtful_first_line():
    def read(**options):
        text = io.StringIO("0,1,2,3\n5,2,9,1\n1,8,9,3\n")
        return gridleap.read(text, numbers_as_costs=True, **options)

    with pytest.raises(ValueError, match="a header or a row"):
        read()
    assert (read(skip_lines=0).shape, read(skip_lines=1).shape) == ((3, 4), (2, 4))


def test_a_threshold_blocks_the_dark_pixels():
    image = gridleap.Board([[0, 1]]).png()
    blocked = [gridleap.read(io.BytesIO(image), threshold=it).obstacles.sum() for it in (0, 200)]
    assert blocked[0] == 0 < blocked[1]
    with pytest.raises(ValueError, match="from 0 to 255"):
        gridleap.read(io.BytesIO(image), threshold=256)


def test_a_bad_file_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing\.txt"):
        gridleap.read(tmp_path / "missing.txt")
    with pytest.raises(ValueError, match="line 2, column 2"):
        gridleap.read(io.StringIO("...\n.~.\n...\n"))
    with pytest.raises(ValueError, match="unknown format"):
        gridleap.read(io.StringIO(".."), format="docx")
    with pytest.raises(TypeError, match="a path or an open file"):
        gridleap.read(7)


@pytest.mark.parametrize("shape", [{}, {"hex": "odd-r", "wrap": "torus"}])
def test_a_notebook_gets_pictures(shape):
    search = Search(piece="wazir", costs=np.arange(16).reshape(4, 4), **shape)
    route = search.path((0, 0), (2, 2))
    for drawn in (search.board, route):
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")
        assert drawn._repr_png_().startswith(b"\x89PNG")
    assert "terrain" in search.board.svg()
    assert f"{route.distance} moves" in route.svg()


def test_a_board_too_large_for_svg_is_still_shown():
    board = Board(np.zeros((300, 300)))
    assert (board._repr_svg_(), board._repr_png_()[1:4]) == (None, b"PNG")
    assert repr(Search(board)) == "<Search by knight on <Board 300 x 300>>"


def test_a_pickle_loses_nothing():
    search = Search(piece=[(1, 0), (0, 1)], costs=np.ones((3, 3)), hex="axial", max_moves=3)
    search.board.block((1, 1))
    route = search.path((0, 0), (1, 2))
    copy, route_copy = pickle.loads(pickle.dumps((search, route)))
    assert copy.field((0, 0)).tolist() == [[0, 1, 2], [1, -1, 3], [2, 3, -1]]
    assert (route_copy, route_copy.cost, route_copy.svg()) == (route, 3, route.svg())


def test_threads_may_ask_and_edit_at_once():
    search = Search(np.zeros((200, 200)), "wazir")

    def job(col):
        search.board.block((100, col))
        return search.field((0, 0))[199, 199]

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(job, range(20))) == {398}


def test_a_search_releases_the_interpreter():
    search, gate, ran = Search(np.zeros((1000, 1000)), "wazir"), threading.Event(), []
    start = np.zeros((1, 2), np.int64)
    thread = threading.Thread(target=lambda: ran.append(gate.wait()))
    interval = sys.getswitchinterval()
    # With no forced switches, the other thread can run only during a search.
    sys.setswitchinterval(1000)
    try:
        thread.start()
        gate.set()
        assert any(search._native.count(start, start + 50) and ran for _ in range(2000))
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_batch_works_after_a_fork():
    search, pairs = Search(np.zeros((8, 8))), [((0, 0), (7, 7))] * 100
    assert search.distances(pairs).sum() == 600
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(search.distances, [pairs]).get(60).sum() == 600
