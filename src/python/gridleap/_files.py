"""Boards from files."""

import os
import warnings
from collections.abc import Mapping
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from . import _input, _native
from ._board import Board, HexLayout, Wrap
from ._input import Cell


class BoardFile(Board):
    """A board as `read` found it.

    Attributes:
        starts: The file's own starts: the one that it states, else the cells marked ``S``.
        goals: The file's own goals: the one that it states, else the cells marked ``E``.
        marks: The cells of each mark that occurs.
    """

    starts: list[Cell]
    goals: list[Cell]
    marks: dict[str, list[Cell]]


def read(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    format: str | None = None,
    open: str | None = None,
    blocked: str | None = None,
    marks: str = "",
    numbers_as_costs: bool = False,
    costs: Mapping[str, float] | None = None,
    layered: bool = False,
    skip_lines: int | None = None,
    threshold: int | None = None,
    wrap: Wrap | None = None,
    hex: HexLayout | None = None,
) -> BoardFile:
    """Read a board from text or a PNG image. What was skipped or guessed becomes a warning.

    Args:
        file: A path, or an open file such as ``io.StringIO(text)``.
        format: ``list``, ``table``, ``packed``, ``maze``, ``map``, ``png`` or ``fen``, in place of
            a guess.
        open: The symbols that are open; all others are then blocked.
        blocked: The symbols that are blocked; all others are then open.
        marks: Symbols of open cells to list in `BoardFile.marks`, beside ``S`` and ``E``.
        numbers_as_costs: Whether each cell's number is its cost.
        costs: The costs of some symbols. Other open cells cost 1.
        layered: Whether the board is 3D.
        skip_lines: How many lines come before the board. Even 0 settles a doubt about whether the
            first line is a heading or a row.
        threshold: In an image, the pixels darker than this, of 255, are blocked.
        wrap: As for `Board`.
        hex: As for `Board`.

    Raises:
        OSError: If the file cannot be read.
        ValueError: If it holds no board, or could hold two different ones.
    """
    if open is not None and blocked is not None:
        raise ValueError("give `open` or `blocked`, not both: each decides about every symbol")
    skip_lines = None if skip_lines is None else _input.whole("skip_lines", skip_lines)
    if threshold is not None and _input.whole("threshold", threshold) > 255:
        raise ValueError("threshold is over 255; use a brightness from 0 to 255")
    found = _native.read(
        _source(file),
        {
            "format": format,
            "open": open,
            "blocked": blocked,
            "marks": "".join(marks),
            "numbers_as_costs": numbers_as_costs,
            "costs": dict(costs or {}),
            "layered": layered,
            "skip_lines": skip_lines,
            "threshold": threshold,
        },
    )
    for note in found["notes"]:
        warnings.warn(note, stacklevel=2)
    shape = found["shape"]
    prices = None if found["costs"] is None else _whole_if_exact(found["costs"]).reshape(shape)
    board = BoardFile(found["obstacles"].reshape(shape), costs=prices, wrap=wrap, hex=hex)
    board.starts, board.goals, board.marks = found["starts"], found["goals"], found["marks"]
    return board


def _source(file: str | os.PathLike[str] | IO[str] | IO[bytes]) -> str | bytes:
    """A path as a string, or a file's contents as bytes."""
    if isinstance(file, str | os.PathLike):
        return os.fsdecode(file)
    if not hasattr(file, "read"):
        raise TypeError(f"file is of type {type(file).__name__}; use a path or an open file")
    contents = file.read()
    return contents.encode() if isinstance(contents, str) else contents


def _whole_if_exact(costs: NDArray[np.float64]) -> NDArray[Any]:
    whole = costs.astype(np.int64)
    return whole if (whole == costs).all() else costs
