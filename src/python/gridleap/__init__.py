"""Shortest routes of any piece on any board.

>>> import gridleap
>>> gridleap.shortest_path([[0, 0, 0], [0, 0, 0], [0, 0, 0]], [2, 0], [2, 2])
2
>>> gridleap.Search([[0, 1], [0, 0]], "wazir").path((0, 0), (1, 1))
[(0, 0), (1, 0), (1, 1)]

Cells are ``(row, col)``, from 0, with row 0 on top. In 3D they are ``(layer, row, col)``.
"""

from ._board import Board
from ._files import BoardFile, read
from ._native import VERSION as _VERSION
from ._native import BudgetSpentError, pieces
from ._search import Route, Search, shortest_path

__version__ = _VERSION

__all__ = [
    "Board",
    "BoardFile",
    "BudgetSpentError",
    "Route",
    "Search",
    "pieces",
    "read",
    "shortest_path",
]
