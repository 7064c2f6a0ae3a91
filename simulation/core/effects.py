"""The seven ways to change the world. A column is named `entity.name`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from simulation.core.draws import Ids


@dataclass
class Effect:
    op: ClassVar[str]
    # The event that this effect came from. The kernel fills it in.
    cause: int | None = field(default=None, kw_only=True)


@dataclass
class Set(Effect):
    op = "set"
    column: str
    id: int
    value: Any


@dataclass
class Inc(Effect):
    op = "inc"
    column: str
    id: int
    value: float


@dataclass
class Append(Effect):
    op = "append"
    column: str
    id: int
    value: Any


@dataclass
class Create(Effect):
    """Add a row with the entity's next id. `values` is keyed by the columns' own names.

    With `count` it adds that many rows, and each of `values` holds one value for each.
    """

    op = "create"
    entity: str
    values: Mapping[str, Any] = field(default_factory=dict)
    count: int | None = None


@dataclass
class Delete(Effect):
    op = "delete"
    entity: str
    id: int


@dataclass
class EnvSet(Effect):
    op = "env_set"
    key: str
    value: Any


@dataclass
class SetColumn(Effect):
    """`Set` for many rows at once. `values` holds one value for each id."""

    op = "set_column"
    column: str
    ids: Ids
    values: Any


@dataclass
class Change:
    """Effects that apply together or not at all, and what their author declared that it writes."""

    effects: Sequence[Effect]
    writes: frozenset[str]
    cause: int | None = None
    agent: int | None = None
