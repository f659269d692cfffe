from os import PathLike
from typing import Any, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "MAX_CELLS",
    "VERSION",
    "Board",
    "BudgetSpentError",
    "Search",
    "pieces",
    "read",
    "shortest_path",
]

_Cells: TypeAlias = NDArray[np.int64]
_Cell: TypeAlias = tuple[int, ...]

MAX_CELLS: int
VERSION: str

class BudgetSpentError(RuntimeError): ...

@final
class Board:
    def __new__(
        cls,
        obstacles: NDArray[np.uint8],
        layers: int | None,
        costs: NDArray[np.int64] | NDArray[np.float64] | None,
        wrap: str | None,
        hex: str | None,
    ) -> Board: ...
    def obstacles(self) -> NDArray[np.bool_]: ...
    def costs(self) -> NDArray[Any] | None: ...
    def edit(self, cells: _Cells, is_blocked: bool, cost: float | None) -> None: ...
    def draw(self, is_png: bool) -> bytes: ...

@final
class Search:
    def __new__(
        cls,
        board: Board,
        piece: str | _Cells,
        lengths: bool,
        occupied_goal: bool,
        limits: tuple[int | None, float | None, int | None],
    ) -> Search: ...
    def piece(self) -> str: ...
    def total(self, starts: _Cells, goals: _Cells, by_costs: bool) -> float | None: ...
    def totals(self, starts: _Cells, goals: _Cells, by_costs: bool) -> NDArray[Any]: ...
    def route(self, starts: _Cells, goals: _Cells) -> tuple[list[_Cell], float] | None: ...
    def count(self, starts: _Cells, goals: _Cells) -> bytes: ...
    def walks(self, starts: _Cells, length: int, goals: _Cells | None) -> bytes: ...
    def field(self, starts: _Cells) -> NDArray[Any]: ...
    def field_to(self, goals: _Cells) -> NDArray[Any]: ...
    def regions(self) -> NDArray[np.int64]: ...
    def draw(self, route: _Cells, is_png: bool) -> bytes: ...

@type_check_only
class _Options(TypedDict):
    format: str | None
    open: str | None
    blocked: str | None
    marks: str
    numbers_as_costs: bool
    costs: dict[str, float]
    layered: bool
    skip_lines: int | None
    threshold: int | None

@type_check_only
class _Contents(TypedDict):
    shape: list[int]
    obstacles: NDArray[np.bool_]
    costs: NDArray[np.float64] | None
    starts: list[_Cell]
    goals: list[_Cell]
    marks: dict[str, list[_Cell]]
    notes: list[str]

def pieces() -> list[str]: ...
def read(source: bytes | str | PathLike[str], options: _Options) -> _Contents: ...
def shortest_path(grid: object, source: object, destination: object) -> int | None: ...
