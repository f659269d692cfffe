"""Users' input, checked and in the forms that the compiled half takes."""

import math
import numbers
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import MAX_CELLS

Cell: TypeAlias = tuple[int, ...]
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
#: One cell, or several.
Cells: TypeAlias = CellLike | Iterable[CellLike]
#: A start and a goal in each item.
Pairs: TypeAlias = Iterable[Sequence[CellLike]] | NDArray[np.integer[Any]]

MAX_WHOLE = 2**63 - 1


def obstacles(value: ArrayLike) -> NDArray[np.bool_]:
    """True where a board is blocked. It may be the caller's own array."""
    array = _board_array("the board", value)
    blocked: NDArray[np.bool_] = array.astype(np.bool_, copy=False)
    if blocked is not array:
        fix = "use 0 (open) or 1 (blocked), as in `array != 0`, or pass it as `costs=`"
        _refuse("cell", array, array != blocked, fix)
    return blocked


def costs(
    value: ArrayLike, blocked: NDArray[np.bool_] | None
) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """The obstacles, to which infinite costs add, and the costs as int64 or float64."""
    array = _board_array("costs", value)
    if blocked is None:
        blocked = np.zeros(array.shape, np.bool_)
    elif blocked.shape != array.shape:
        raise ValueError(
            f"the board has shape {blocked.shape} but costs has {array.shape}; make them the same"
        )
    is_real = array.dtype.kind == "f"
    most = np.finfo(np.float64).max if is_real else np.uint64(MAX_WHOLE)
    # Two quick passes clear most arrays. A NaN fails both.
    if not (array.min() >= 0 and array.max() <= most):
        blocked = blocked | np.isposinf(array)
        is_valid = (array >= 0) & (array <= most)
        fix = f"a cost is from 0 to {most}; for an obstacle use inf, or block the cell"
        _refuse("the cost of cell", array, ~(is_valid | blocked), fix)
        array = np.where(is_valid, array, 1)
    return blocked, np.require(array, np.float64 if is_real else np.int64, ["C", "A"])


def cells(name: str, value: Cells, axes: int) -> NDArray[np.int64]:
    """A row for each cell, from one cell or several."""
    # The checks below would take longer than a short search.
    if type(value) is tuple and len(value) == axes and all(map(_is_plain, value)):
        return np.array([value], np.int64)
    form = "(row, col)" if axes == 2 else "(layer, row, col)"
    return _coordinates(name, value, [(axes,), (-1, axes)], f"{form} or a list of those")


def pairs(value: Pairs, axes: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The starts and the goals of some pairs."""
    form = f"a list of (start, goal), with {axes} numbers in a cell"
    ends = _coordinates("pairs", value, [(-1, 2, axes)], form)
    return ends[0::2], ends[1::2]


def whole(name: str, value: object) -> int:
    """A count. One that is too large to matter is cut down."""
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} is {reprlib.repr(value)}; use a whole number")
    return int(min(amount(name, value), MAX_WHOLE))


def amount(name: str, value: object) -> float:
    """A number from 0 to infinity, as Python's own int or float."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} is {reprlib.repr(value)}; use a number")
    number = int(value) if isinstance(value, numbers.Integral) else float(value)
    if not number >= 0:
        raise ValueError(f"{name} is {reprlib.repr(number)}; it must be zero or more")
    return number


def _is_plain(coordinate: object) -> bool:
    return type(coordinate) is int and 0 <= coordinate <= MAX_WHOLE


def _board_array(name: str, value: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(value):
        raise ValueError(
            f"{name} has masked cells; to block them, pass `array.filled(True)` as the board "
            "or `array.astype(float).filled(np.inf)` as the costs"
        )
    if _first_size(value) > MAX_CELLS:
        raise ValueError(f"{name} is too large: the limit is {MAX_CELLS} cells")
    array = _array(name, value)
    if array.dtype.kind not in "biuf":
        raise TypeError(
            f"{name} is {reprlib.repr(value)}; use booleans, floats or integers of up to 64 bits, "
            "or for text `gridleap.read`"
        )
    if array.ndim not in (2, 3) or array.size == 0:
        raise ValueError(
            f"{name} has shape {array.shape}; use (rows, cols) or (layers, rows, cols), "
            "with at least one cell"
        )
    return array


def _first_size(value: object, depth: int = 3) -> int:
    """The size that the first row implies. Lists and views may repeat a row without end."""
    if isinstance(value, list | tuple) and value and depth:
        return len(value) * _first_size(value[0], depth - 1)
    return math.prod(value.shape) if isinstance(value, np.ndarray) else 1


def _array(name: str, value: Any) -> NDArray[Any]:
    try:
        array = np.asarray(value)
        # An array of objects may hold plain numbers.
        return np.asarray(array.tolist()) if array.dtype == object else array
    except ValueError:
        raise ValueError(f"{name} is ragged: {_raggedness(value)}") from None


def _raggedness(rows: Any) -> str:
    lengths = [len(row) if hasattr(row, "__len__") else 0 for row in rows]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            return f"item {index} has {length} values but item 0 has {lengths[0]}; make them agree"
    return "make every row the same length"


def _coordinates(
    name: str, value: Any, shapes: list[tuple[int, ...]], form: str
) -> NDArray[np.int64]:
    """A row for each cell in an array of one of some shapes, where -1 is any length."""
    is_lazy = isinstance(value, Iterable) and not (
        isinstance(value, Sequence) or hasattr(value, "__array__")
    )
    value = list(value) if is_lazy else value
    array, axes = _array(name, value), shapes[0][-1]
    if array.shape == (0,):
        return np.empty((0, axes), np.int64)
    if not np.can_cast(array.dtype, np.int64) or array.dtype == np.bool_:
        # Numpy turns some mixtures of integers into floats, so look at the values themselves.
        array = np.asarray(value, object)
        if not all(type(at) is not bool and isinstance(at, numbers.Integral) for at in array.flat):
            raise TypeError(f"{name} is {reprlib.repr(value)}; use {form}, in whole numbers")
        if any(abs(int(at)) > MAX_WHOLE for at in array.flat):
            raise IndexError(f"{name} has a coordinate that does not fit in 64 bits")
    if array.shape not in shapes and (-1, *array.shape[1:]) not in shapes:
        raise ValueError(f"{name} is {reprlib.repr(value)}; use {form}")
    return array.astype(np.int64).reshape(-1, axes)


def _refuse(what: str, array: NDArray[Any], is_wrong: NDArray[np.bool_], fix: str) -> None:
    if is_wrong.any():
        cell = tuple(map(int, np.unravel_index(is_wrong.argmax(), array.shape)))
        raise ValueError(f"{what} {cell} is {array[cell]}; {fix}")
