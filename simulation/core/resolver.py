"""The one place where the world changes.

Within a batch, the first `set` of a cell replaces its value and further ones combine with it by the column's merge
rule. `inc` and `append` build on the value that is there. A cell that is both set and built on has no answer that is
independent of order, so the later change is rejected as a conflict.
"""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from simulation.core.cells import Rejection, cell, cells, frozen
from simulation.core.draws import Ids
from simulation.core.effects import Append, Change, Create, Delete, Effect, EnvSet, Inc, Set, SetColumn
from simulation.core.world import Array, Column, World

_SET, _BUILT_ON = 1, 2


def resolve(world: World, changes: Sequence[Change]) -> list[Rejection | None]:
    """Apply a batch of changes in order. The answer says, for each, why it was rejected, if it was."""
    deleting: list[int] = []
    for place, change in enumerate(changes):
        deletes = False
        for effect in change.effects:
            if isinstance(effect, Delete):
                deletes = True
            elif isinstance(effect, SetColumn):
                effect.ids, effect.values = _detached(effect.ids), _detached(effect.values)
            elif isinstance(effect, Create) and effect.count:
                effect.values = {name: _detached(values) for name, values in effect.values.items()}
        if deletes and _Batch(world, {}).attempt(change, keep=False) is None:
            deleting.append(place)
    if deleting:
        return _with_deletions(world, changes, deleting)
    batch = _Batch(world, {})
    return [batch.attempt(change) for change in changes]


def _with_deletions(world: World, changes: Sequence[Change], deleting: list[int]) -> list[Rejection | None]:
    """Deletions are found first, so that a write to a doomed row is rejected whichever of the two comes first.

    A change that deletes may itself be rejected. Its rows are then not doomed after all, and the batch starts again.
    """
    settled: dict[int, Rejection | None] = {}
    places = {id(changes[place]): place for place in deleting}
    while True:
        doomed: dict[str, dict[int, Change]] = {}
        for change in (changes[place] for place in deleting if place not in settled):
            for effect in change.effects:
                if isinstance(effect, Delete):
                    doomed.setdefault(effect.entity, {}).setdefault(effect.id, change)
        dooming = {places[id(change)] for rows in doomed.values() for change in rows.values()}
        batch, undo = _Batch(world, doomed), []
        # For each rejected change that doomed a row: the place of the deletion that stopped it, if one did.
        stopped: dict[int, int | None] = {}
        rejections = [settled.get(place) for place in range(len(changes))]
        for place, change in enumerate(changes):
            if place not in settled:
                rejections[place] = batch.attempt(change)
                if not rejections[place]:
                    undo += batch.undo
                elif place in dooming:
                    stopped[place] = None if batch.stopped_by is None else places[id(batch.stopped_by)]
        if not stopped:
            return rejections
        for step in reversed(undo):
            step()
        # One that was stopped by a rejected deletion has another chance. In a ring of them, the later gives way.
        lost = [place for place, by in stopped.items() if by not in stopped]
        lost = lost or [place for place, by in stopped.items() if by is not None and by <= place]
        settled |= {place: rejections[place] for place in lost}


def _detached(values: Any) -> Any:
    """A column read through a view is the world's own memory, which this very batch may be about to change."""
    return values.copy() if isinstance(values, np.ndarray) and not values.flags.writeable else values


class _Batch:
    def __init__(self, world: World, doomed: dict[str, dict[int, Change]]) -> None:
        self.world, self.doomed = world, doomed
        self.undo: list[Callable[[], object]] = []
        # Most columns are written once in a batch, so a mark for each cell is made only at the second write.
        self.first_write: dict[str, Ids] = {}
        self.marks: dict[str, Array] = {}
        # Several columns are often written for the same ids, which need checking only once.
        self.in_range: tuple[Ids | None, int] = None, 0
        self.stopped_by: Change | None = None

    def attempt(self, change: Change, keep: bool = True) -> Rejection | None:
        self.change, self.undo, self.stopped_by, rejection = change, [], None, None
        try:
            for effect in change.effects:
                self.apply(effect)
        except Rejection as error:
            rejection = error
        if rejection or not keep:
            for step in reversed(self.undo):
                step()
        return rejection

    def apply(self, effect: Effect) -> None:
        match effect:
            case SetColumn():
                self.set(self.column(effect.column), effect.ids, effect.values)
            case Set():
                self.set_one(self.column(effect.column), effect)
            case Inc() | Append():
                self.build_on(self.column(effect.column), effect)
            case Create():
                self.create(effect)
            case Delete():
                self.row(self.entity(effect.entity), effect.id)
                deleted = self.world.tables[effect.entity].deleted
                deleted.add(int(effect.id))
                self.undo.append(partial(deleted.remove, effect.id))
            case EnvSet():
                self.env_set(effect)
            case _:
                raise Rejection("wrong_type", f"{type(effect).__name__} is not an effect")

    def declared(self, target: str) -> None:
        if target not in self.change.writes:
            raise Rejection("undeclared_column", f"{target} is not among the writes that were declared")

    def column(self, key: str) -> Column:
        if key not in self.world.columns:
            raise Rejection("undeclared_column", f"no module declares {key}")
        self.declared(key)
        return self.world.columns[key]

    def entity(self, name: str) -> str:
        if name not in self.world.tables:
            raise Rejection("unknown_target", f"no module declares the entity {name}")
        self.declared(name)
        return name

    def rows(self, entity: str, ids: Any) -> Ids:
        table, rows = self.world.tables[entity], np.asarray(ids)
        if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "iu"):
            raise Rejection("unknown_target", f"the id of {entity} is a whole number")
        rows = rows.astype(np.int64, copy=False)
        # Read as unsigned, a negative id is a huge one, so one pass checks both ends.
        if rows is not self.in_range[0] or table.size != self.in_range[1]:
            if np.count_nonzero(outside := rows.view(np.uint64) >= table.size):
                raise Rejection("unknown_target", f"there is no {entity} {rows[outside][0]}")
            self.in_range = rows, table.size
        doomed = self.doomed.get(entity, {})
        if doomed or table.deleted:
            for row in rows[np.isin(rows, [*doomed, *table.deleted])].tolist():
                self.row(entity, row)
        return rows

    def row(self, entity: str, id: Any) -> int:
        table = self.world.tables[entity]
        if type(id) is not int and not isinstance(id, np.integer):
            raise Rejection("unknown_target", f"the id of {entity} is a whole number")
        if not 0 <= id < table.size:
            raise Rejection("unknown_target", f"there is no {entity} {id}")
        deleter = self.doomed[entity].get(int(id)) if entity in self.doomed else None
        if deleter and (deleter is not self.change or id in table.deleted):
            self.stopped_by = deleter
            raise Rejection("conflict", f"{entity} {id} is deleted in this tick")
        if id in table.deleted:
            raise Rejection("unknown_target", f"{entity} {id} was deleted")
        return int(id)

    def marks_of(self, key: str) -> Array:
        """How this batch has written each cell of a column so far."""
        size = len(self.world.data[key])
        if key not in self.marks:
            self.marks[key] = np.zeros(size, np.int8)
            if key in self.first_write:
                self.marks[key][self.first_write[key]] = _SET
        elif grown := size - len(self.marks[key]):
            self.marks[key] = np.pad(self.marks[key], (0, grown))
        return self.marks[key]

    def claim(self, key: str, rows: Ids) -> Array | None:
        """Note that these cells are set, and return which of them this batch has set before (None for none)."""
        if key not in self.first_write and key not in self.marks:
            self.first_write[key] = rows
            self.undo.append(lambda: (self.first_write.pop(key), self.marks.pop(key, None)))
            return None
        marks = self.marks_of(key)
        before = marks[rows]
        if (before == _BUILT_ON).any():
            raise Rejection("conflict", f"a cell of {key} is both set and built on")
        marks[rows] = _SET
        self.undo.append(lambda: self.marks[key].put(rows, before))
        return before != 0

    def store_one(self, key: str, row: int, value: Any, mark: int) -> None:
        marks, values = self.marks_of(key), self.world.data[key]
        marked, before = marks.item(row), values[row]
        if marked and marked != mark:
            raise Rejection("conflict", f"a cell of {key} is both set and built on")
        marks[row], values[row] = mark, value
        self.undo.append(partial(self.put_back, key, row, marked, before))

    def put_back(self, key: str, row: int, marked: int, before: Any) -> None:
        self.marks[key][row], self.world.data[key][row] = marked, before

    def store(self, key: str, rows: Ids, values: Array) -> None:
        data = self.world.data
        before = data[key].take(rows)
        data[key][rows] = values
        self.undo.append(lambda: data[key].put(rows, before))

    def set(self, column: Column, ids: Any, values: Any) -> None:
        rows, stored = self.rows(column.entity, ids), cells(column, values)
        if stored.shape != rows.shape:
            raise Rejection("wrong_type", f"{column.key} needs one value for each of {len(rows)} ids")
        again = self.claim(column.key, rows)
        # NumPy keeps the last value given for a repeated index, which is the rule `last`.
        if column.merge != "last" and len(rows):
            if again is not None:
                earlier = np.unique(rows[again])
                rows = np.concatenate([earlier, rows])
                stored = np.concatenate([self.world.data[column.key][earlier], stored])
            rows, stored = _merged(column, rows, stored)
        self.store(column.key, rows, stored)

    def set_one(self, column: Column, effect: Set) -> None:
        row = self.row(column.entity, effect.id)
        if column.merge == "last":
            self.store_one(column.key, row, cell(column, effect.value), _SET)
        else:
            self.set(column, [row], [effect.value])

    def build_on(self, column: Column, effect: Inc | Append) -> None:
        row = self.row(column.entity, effect.id)
        if column.dtype not in (("int", "float") if isinstance(effect, Inc) else ("list",)):
            raise Rejection("wrong_type", f"{effect.op} does not apply to {column.key}, which holds {column.dtype}")
        before = self.world.data[column.key].item(row)
        if isinstance(effect, Inc):
            total = cell(column, before + cell(column, effect.value))
        else:
            total = (*before, frozen(effect.value))
        self.store_one(column.key, row, total, _BUILT_ON)

    def create(self, effect: Create) -> None:
        self.entity(effect.entity)
        count = 1 if effect.count is None else effect.count
        if not isinstance(count, int | np.integer) or count < 0:
            raise Rejection("wrong_type", "the count of new rows is a whole number")
        first = self.world.add_rows(effect.entity, int(count))
        self.undo.append(partial(self.uncreate, effect.entity, first))
        for name, value in effect.values.items():
            column = self.world.columns.get(f"{effect.entity}.{name}")
            if column is None:
                raise Rejection("undeclared_column", f"no module declares {effect.entity}.{name}")
            if effect.count is None:
                self.world.data[column.key][first] = cell(column, value)
            elif (stored := cells(column, value)).shape == (count,):
                self.world.data[column.key][first : first + count] = stored
            else:
                raise Rejection("wrong_type", f"{column.key} needs one value for each of {count} new rows")

    def uncreate(self, entity: str, first: int) -> None:
        table = self.world.tables[entity]
        for key, column in self.world.columns.items():
            if column.entity == entity:
                self.world.data[key][first : table.size] = column.filled(table.size - first)
        table.size = first

    def env_set(self, effect: EnvSet) -> None:
        self.declared(f"env.{effect.key}")
        try:
            value = json.loads(json.dumps(effect.value, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise Rejection("wrong_type", f"env.{effect.key} holds JSON values") from error
        self.undo.append(partial(setattr, self.world, "env", self.world.env))
        self.world.env = self.world.env | {effect.key: value}


def _merged(column: Column, rows: Ids, stored: Array) -> tuple[Ids, Array]:
    """One value for each distinct row, combined in the order given."""
    order = np.argsort(rows, kind="stable")
    distinct, starts = np.unique(rows[order], return_index=True)
    stored = stored[order]
    if column.merge == "max":
        return distinct, np.maximum.reduceat(stored, starts)
    with np.errstate(over="ignore"):
        totals = np.add.reduceat(stored, starts)
    # An integer sum wraps silently, and then lies 2**64 from the same sum in floating point.
    if column.dtype == "int" and (abs(np.add.reduceat(stored.astype(float), starts) - totals) > 2.0**63).any():
        raise Rejection("overflow", f"{column.key} holds 64-bit integers")
    return distinct, cells(column, totals)
