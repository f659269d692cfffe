"""A piece on a board, its questions, and the routes that it finds."""

import sys
from collections.abc import Iterable
from functools import partial
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _input, _native
from ._board import Board, HexLayout, Wrap
from ._input import Cell, Cells, Pairs
from ._pictures import Drawable


class Search:
    """A piece on a board, ready for questions. Many threads may ask at once.

    Wherever a start or a goal is asked for, a list of cells gives several, and the nearest counts.
    A piece may leave a blocked start. A blocked goal has no route.

    Args:
        board: An array or nested lists in which true is an obstacle, which is copied; or a `Board`,
            which is shared.
        piece: A name from `pieces`, Betza notation, moves in words, or a list of offsets.
        costs: As for `Board`.
        wrap: As for `Board`.
        hex: As for `Board`.
        lengths: Whether a move costs its length, times the cost of its landing if there are costs.
        max_moves: Only routes of at most so many moves count.
        max_cost: Only routes that cost at most so much count, in the questions that use costs.
        budget: About how many cells a question may visit before it raises `BudgetSpentError`.
        occupied_goal: Whether a move may land on a goal that is blocked.

    Raises:
        TypeError: If an argument has the wrong type.
        ValueError: As for `Board`; if the piece is unknown or cannot move on this board; or if a
            limit is negative.

    A question raises `IndexError` for a cell off the board, `ValueError` or `TypeError` for what is
    no cell, and `OverflowError` for a total past int64 or float64. It may also raise
    `BudgetSpentError` or `MemoryError`.
    """

    def __init__(
        self,
        board: Board | ArrayLike | None = None,
        piece: str | Cells = "knight",
        *,
        costs: ArrayLike | None = None,
        wrap: Wrap | None = None,
        hex: HexLayout | None = None,
        lengths: bool = False,
        max_moves: int | None = None,
        max_cost: float | None = None,
        budget: int | None = None,
        occupied_goal: bool = False,
    ) -> None:
        if not isinstance(board, Board):
            board = Board(board, costs=costs, wrap=wrap, hex=hex)
        elif not (costs is None and wrap is None and hex is None):
            raise ValueError("a Board has its own costs, wrap and hex; give them when you make it")
        if max_cost is not None:
            if board._cost_kind is None and not lengths:
                raise ValueError("max_cost needs `costs=` or `lengths=True`; else use max_moves")
            max_cost = min(_input.amount("max_cost", max_cost), sys.float_info.max)
        max_moves = None if max_moves is None else _input.whole("max_moves", max_moves)
        budget = None if budget is None else _input.whole("budget", budget)
        self._board = board
        self._options: dict[str, Any] = {
            "lengths": lengths,
            "max_moves": max_moves,
            "max_cost": max_cost,
            "budget": budget,
            "occupied_goal": occupied_goal,
        }
        self._native = _native.Search(
            board._native,
            piece if isinstance(piece, str) else board._cells("piece", piece),
            lengths,
            occupied_goal,
            (max_moves, max_cost, budget),
        )

    @property
    def board(self) -> Board:
        """The board. The next question sees any edit to it."""
        return self._board

    @property
    def piece(self) -> str:
        """The piece, as text."""
        return self._native.piece()

    def distance(self, start: Cells, goal: Cells) -> int | None:
        """The fewest moves from a start to a goal, whatever they cost; None with no route."""
        return cast("int | None", self._native.total(*self._ends(start, goal), False))

    def cost(self, start: Cells, goal: Cells) -> float | None:
        """The least cost from a start to a goal; None if there is no route.

        It is an int if the costs are integers. With no costs and no lengths, each move costs 1.
        """
        return self._native.total(*self._ends(start, goal), True)

    def path(self, start: Cells, goal: Cells) -> "Route | None":
        """One route of the least `cost`; None if there is none."""
        found = self._native.route(*self._ends(start, goal))
        return None if found is None else Route(*found, self)

    def count(self, start: Cells, goal: Cells) -> int:
        """The exact number of routes of the least `cost`.

        Raises:
            ValueError: If a move costs 0 or a fraction.
        """
        return int.from_bytes(self._native.count(*self._ends(start, goal)), "little")

    def walks(self, start: Cells, length: int, goal: Cells | None = None) -> int:
        """The exact number of walks of `length` moves that end on a goal, or anywhere.

        A walk may visit a cell many times. The walks of all starts and all goals add up. Costs,
        limits on routes and `occupied_goal` do not apply.

        Raises:
            BudgetSpentError: Before any counting, if that would take more additions than the
                budget, which is 5 * 10**10 by default. One of big integers counts as 32 or more.
        """
        starts = self._board._cells("start", start)
        goals = None if goal is None else self._board._cells("goal", goal)
        count = self._native.walks(starts, _input.whole("length", length), goals)
        return int.from_bytes(count, "little")

    def field(self, start: Cells) -> NDArray[Any]:
        """The `cost` from the nearest start to every cell, and -1 where there is no route."""
        return self._native.field(self._board._cells("start", start)).reshape(self._board.shape)

    def field_to(self, goal: Cells) -> NDArray[Any]:
        """The `cost` from every open cell to the nearest goal, and -1 where there is no route."""
        return self._native.field_to(self._board._cells("goal", goal)).reshape(self._board.shape)

    def regions(self) -> NDArray[np.int64]:
        """The number of each cell's region, from 0 for the largest, and -1 where it is blocked.

        Within a region, every cell has a route to every other. Limits on routes do not apply.
        """
        return self._native.regions().reshape(self._board.shape)

    def distances(self, pairs: Pairs) -> NDArray[np.int64]:
        """The `distance` of each ``(start, goal)``, on all cores, and -1 for no route."""
        return self._native.totals(*_input.pairs(pairs, len(self._board.shape)), False)

    def costs(self, pairs: Pairs) -> NDArray[Any]:
        """The `cost` of each ``(start, goal)``, on all cores, and -1 for no route."""
        return self._native.totals(*_input.pairs(pairs, len(self._board.shape)), True)

    def __repr__(self) -> str:
        return f"<Search by {self.piece:.60} on {self._board!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Search, **self._options), (self._board, self.piece)

    def _ends(self, start: Cells, goal: Cells) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        return self._board._cells("start", start), self._board._cells("goal", goal)


class Route(list[Cell], Drawable):
    """The list of cells from a start to a goal, both included.

    Its picture shows it on the board as that is now.

    Attributes:
        cost: Its total, as `Search.cost` gives it.
    """

    def __init__(self, cells: Iterable[Cell], cost: float, search: Search) -> None:
        super().__init__(cells)
        self.cost = cost
        self._search = search

    @property
    def distance(self) -> int:
        """The number of moves, which is one less than the number of cells."""
        return len(self) - 1

    def _draw(self, is_png: bool) -> bytes:
        return self._search._native.draw(self._search.board._cells("the route", self), is_png)


def shortest_path(grid: ArrayLike, source: Cells, destination: Cells) -> int:
    """The fewest knight moves on a grid of 0 (empty) and 1 (obstacle), or -1 if there is no route.

    Raises:
        IndexError: If the source or the destination is off the board.
        TypeError: If the grid or a cell holds no numbers.
        ValueError: If the grid is empty, ragged or holds another value.
    """
    distance = _native.shortest_path(grid, source, destination)
    if distance is None:
        distance = Search(grid).distance(source, destination)
    return -1 if distance is None else distance
