"""A board: its obstacles, its costs and its shape."""

import math
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _input, _native
from ._input import Cells
from ._pictures import Drawable

Wrap: TypeAlias = Literal["cylinder", "torus", "mobius", "klein"]
HexLayout: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q", "axial"]


class Board(Drawable):
    """Obstacles and costs, which many searches may share and which may be edited between queries.

    The arrays are copied, so a later change to them does not reach the board.

    Args:
        obstacles: An array or nested lists, 2D or 3D. True or 1 is blocked; false or 0 is open.
        costs: What a move pays to land on each cell. Infinity is an obstacle. Under an obstacle, a
            cost that is infinite, negative or NaN becomes 1.
        wrap: How the edges are glued.
        hex: How the cells are laid out as hexagons.

    Raises:
        TypeError: If there is neither array, or one holds no numbers.
        ValueError: If an array is empty, ragged or holds a wrong value, if the shapes differ, or
            if the board cannot be glued or laid out so.
    """

    def __init__(
        self,
        obstacles: ArrayLike | None = None,
        *,
        costs: ArrayLike | None = None,
        wrap: Wrap | None = None,
        hex: HexLayout | None = None,
    ) -> None:
        blocked = None if obstacles is None else _input.obstacles(obstacles)
        prices = None
        if costs is not None:
            blocked, prices = _input.costs(costs, blocked)
        if blocked is None:
            raise TypeError("a board needs an array of obstacles, `costs=`, or both")
        self._shape: tuple[int, ...] = blocked.shape
        self._cost_kind = None if prices is None else prices.dtype.kind
        self._wrap, self._hex = wrap, hex
        self._native = _native.Board(
            np.ascontiguousarray(blocked).view(np.uint8).reshape(-1, blocked.shape[-1]),
            blocked.shape[0] if blocked.ndim == 3 else None,
            None if prices is None else prices.ravel(),
            wrap,
            hex,
        )

    @property
    def shape(self) -> tuple[int, ...]:
        """``(rows, cols)``, or ``(layers, rows, cols)``."""
        return self._shape

    @property
    def obstacles(self) -> NDArray[np.bool_]:
        """A read-only copy of the obstacles."""
        return self._snapshot(self._native.obstacles())

    @property
    def costs(self) -> NDArray[Any] | None:
        """A read-only copy of the costs, if the board has any."""
        costs = self._native.costs()
        return None if costs is None else self._snapshot(costs)

    def block(self, cells: Cells) -> None:
        """Put an obstacle on a cell, or on several.

        Raises:
            IndexError: If a cell is off the board. None is then changed.
        """
        self._native.edit(self._cells("cells", cells), True, None)

    def unblock(self, cells: Cells) -> None:
        """Take any obstacle off a cell, or off several.

        Raises:
            IndexError: If a cell is off the board. None is then changed.
        """
        self._native.edit(self._cells("cells", cells), False, None)

    def set_cost(self, cells: Cells, cost: float) -> None:
        """Open a cell, or several, at a cost. Infinity blocks them instead.

        Raises:
            IndexError: If a cell is off the board. None is then changed.
            ValueError: If the board has no costs, or this is negative, NaN or not of their type.
        """
        cost = _input.amount("cost", cost)
        if self._cost_kind is None:
            raise ValueError("this board has no costs; make it with `costs=`")
        if cost == math.inf:
            self.block(cells)
        elif self._cost_kind == "i" and (cost % 1 or cost > _input.MAX_WHOLE):
            raise ValueError(f"cost is {cost}, but this board's costs are int64; make them floats")
        else:
            cost = int(cost) if self._cost_kind == "i" else float(cost)
            self._native.edit(self._cells("cells", cells), False, cost)

    def __repr__(self) -> str:
        costs = [] if self._cost_kind is None else ["with costs"]
        parts = [" x ".join(map(str, self._shape)), self._hex, self._wrap, *costs]
        return f"<{type(self).__name__} {', '.join(filter(None, parts))}>"

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(type(self), costs=self.costs, wrap=self._wrap, hex=self._hex)
        state = {name: value for name, value in vars(self).items() if name != "_native"}
        return make, (self.obstacles,), state

    def _cells(self, name: str, cells: Cells) -> NDArray[np.int64]:
        return _input.cells(name, cells, len(self._shape))

    def _snapshot(self, flat: NDArray[Any]) -> NDArray[Any]:
        # A write to the copy would look like an edit, and be none.
        flat.flags.writeable = False
        return flat.reshape(self._shape)

    def _draw(self, is_png: bool) -> bytes:
        return self._native.draw(is_png)
