"""The world as typed columns, and the read-only view that plugins get of it.

A row's id is its position and is never reused. Every world has a `run` row for each seed that it holds, and
`population` rows of `agent` for each run, run after run. A single run is a stack of one.
"""

import json
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from simulation.core.draws import Ids
from simulation.core.errors import PluginError, unknown

Array = NDArray[Any]
DType = Literal["bool", "int", "float", "str", "list"]
Merge = Literal["last", "sum", "max", "append"]

STORAGE: dict[DType, type] = {"bool": np.bool_, "int": np.int64, "float": np.float64, "str": object, "list": object}
_BLANK: dict[DType, Any] = {"bool": False, "int": 0, "float": 0.0, "str": "", "list": ()}
_MERGEABLE = {"last": tuple(STORAGE), "sum": ("int", "float"), "max": ("int", "float"), "append": ("list",)}


@dataclass(frozen=True)
class Column:
    """`merge` says how two writes to one cell in one batch combine. A list cell is a tuple of plain values."""

    entity: str
    name: str
    dtype: DType
    default: Any = None
    merge: Merge = "last"
    owner: str = ""

    @cached_property
    def key(self) -> str:
        return f"{self.entity}.{self.name}"

    def filled(self, rows: int) -> Array:
        values: Array = np.empty(rows, STORAGE[self.dtype])
        values.fill(_BLANK[self.dtype] if self.default is None else self.default)
        return values


@dataclass
class Table:
    """An entity's rows. The arrays may be longer than `size`, so that adding a row seldom copies them."""

    size: int = 0
    capacity: int = 0
    deleted: set[int] = field(default_factory=set)


class World:
    def __init__(self, seeds: Sequence[int] | Ids, population: int) -> None:
        self.seeds: Ids = np.array(seeds, dtype=np.int64)
        self.population = population
        runs = len(self.seeds)
        self.tables = {"run": Table(runs, runs), "agent": Table(runs * population, runs * population)}
        self.columns: dict[str, Column] = {}
        self.data: dict[str, Array] = {}
        self.env: dict[str, Any] = {}
        self.live: Ids = np.arange(runs)
        self.selected: Ids = np.arange(0)

    def declare(self, column: Column, owner: str) -> None:
        if column.key in self.columns:
            raise PluginError(f"{owner} declares {column.key}, which belongs to {self.columns[column.key].owner}")
        if column.dtype not in _MERGEABLE[column.merge]:
            raise PluginError(f"{owner} declares {column.key} as {column.dtype}, which cannot merge by {column.merge}")
        self.columns[column.key] = replace(column, owner=owner)
        self.data[column.key] = column.filled(self.tables.setdefault(column.entity, Table()).capacity)

    def add_rows(self, entity: str, count: int) -> int:
        """The first of the new ids."""
        table = self.tables[entity]
        if table.size + count > table.capacity:
            extra = max(table.capacity, count, 16)
            table.capacity += extra
            for key, column in self.columns.items():
                if column.entity == entity:
                    self.data[key] = np.concatenate([self.data[key], column.filled(extra)])
        table.size += count
        return table.size - count

    def ids(self, entity: str) -> Ids:
        table = self.tables[entity]
        return np.delete(np.arange(table.size), list(table.deleted)) if table.deleted else np.arange(table.size)

    def hash(self) -> str:
        state = sha256(json.dumps(self.env, sort_keys=True).encode())
        for entity, table in sorted(self.tables.items()):
            state.update(f"{entity}:{table.size}:{sorted(table.deleted)}".encode())
        for key, column in sorted(self.columns.items()):
            table = self.tables[column.entity]
            values = self.data[key][self.ids(column.entity) if table.deleted else slice(table.size)]
            state.update(key.encode())
            state.update(json.dumps(values.tolist()).encode() if values.dtype == object else values.data)
        return state.hexdigest()


def read_only(values: Array) -> Array:
    view = values.view()
    view.setflags(write=False)
    return view


class View:
    """What one component may see of the world: the columns that it declared, and no way to write them."""

    def __init__(self, world: World, reader: str, reads: Iterable[str]) -> None:
        self._world, self._reader = world, reader
        self._tables = {key: world.tables[world.columns[key].entity] for key in reads if key in world.columns}
        self.population = world.population
        self.seeds: Ids = read_only(world.seeds)

    @property
    def live(self) -> Ids:
        """The runs that have not finished, in order."""
        return read_only(self._world.live)

    @property
    def selected(self) -> Ids:
        """The agents that the policy chose this tick, run after run, with partners side by side."""
        return read_only(self._world.selected)

    def agents_of(self, runs: Ids) -> Ids:
        """The starting population of these runs: a row of agent ids for each."""
        return runs[:, None] * self.population + np.arange(self.population)

    def members(self, runs: Ids) -> Ids:
        """The agents of these runs now. Only a run that has the world to itself can gain or lose any."""
        return self.ids("agent") if len(self.seeds) == 1 else self.agents_of(runs).ravel()

    def ids(self, entity: str) -> Ids:
        return self._world.ids(entity)

    def count(self, entity: str) -> int:
        table = self._world.tables[entity]
        return table.size - len(table.deleted)

    def next_id(self, entity: str) -> int:
        """The id that the next new row will get."""
        return self._world.tables[entity].size

    def columns(self) -> list[Column]:
        return list(self._world.columns.values())

    def column(self, key: str) -> Array:
        """The column `entity.name`, indexed by id."""
        if key not in self._tables:
            raise PluginError(f"{self._reader} reads an {unknown('or undeclared column', key, self._tables)}")
        return read_only(self._world.data[key][: self._tables[key].size])

    def row(self, entity: str, id: int) -> dict[str, Any] | None:
        """The readable cells of one row, or None where there is no such row."""
        if not self.has(entity, id):
            return None
        table = self._world.tables[entity]
        keys = [key for key, owner in self._tables.items() if owner is table]
        return {self._world.columns[key].name: self._world.data[key].item(id) for key in keys}

    def env(self, key: str, default: Any = None) -> Any:
        return deepcopy(self._world.env.get(key, default))

    def has(self, entity: str, id: int) -> bool:
        table = self._world.tables[entity]
        return 0 <= id < table.size and id not in table.deleted

    def cell(self, key: str, id: int) -> Any:
        """One value, as plain Python. The row must exist."""
        if key not in self._tables or not 0 <= id < self._tables[key].size:
            self.column(key)
            raise PluginError(f"{self._reader} reads {key} of {id}, and there is no such row")
        return self._world.data[key].item(id)

    def hash(self) -> str:
        return self._world.hash()
