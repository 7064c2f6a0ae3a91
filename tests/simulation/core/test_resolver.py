import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.core.effects import Append, Change, Create, Delete, EnvSet, Inc, Set, SetColumn
from simulation.core.errors import PluginError
from simulation.core.resolver import resolve
from simulation.core.world import Column, View, World

COLUMNS = [
    Column("agent", "last", "int", 10),
    Column("agent", "sum", "int", 10, "sum"),
    Column("agent", "max", "float", 10, "max"),
    Column("agent", "notes", "list", merge="append"),
    Column("agent", "label", "str"),
    Column("agent", "private", "bool"),
]
WRITES = frozenset({column.key for column in COLUMNS[:-1]} | {"agent", "env.topic"})


def fresh():
    world = World([0], 3)
    for column in COLUMNS:
        world.declare(column, "test")
    return world


def apply(world, *changes):
    return [rejection and rejection.reason for rejection in resolve(world, [Change(c, WRITES) for c in changes])]


@pytest.mark.parametrize(
    ("column", "values", "merged"),
    [("last", [3, 2], 2), ("sum", [3, 2], 5), ("max", [3, 2], 3.0), ("notes", [["a"], ["b"]], ("a", "b"))],
)
def test_writes_to_one_cell_merge_by_its_rule_one_by_one_or_as_a_column(column, values, merged):
    key, singly, together = f"agent.{column}", fresh(), fresh()
    assert apply(singly, *([Set(key, 1, value)] for value in values)) == [None, None]
    assert apply(together, [SetColumn(key, np.array([1, 1]), values)]) == [None]
    assert singly.data[key][1] == merged
    assert singly.hash() == together.hash()


def test_rows_are_created_built_on_and_deleted():
    world = fresh()
    effects = [Create("agent", {"label": "new"}), Inc("agent.last", 3, 5), Append("agent.notes", 3, "x")]
    assert apply(world, [*effects, Delete("agent", 0), EnvSet("topic", [1])]) == [None]
    view = View(world, "test", ["agent.last", "agent.label", "agent.notes"])
    assert (view.ids("agent").tolist(), view.count("agent"), view.env("topic")) == ([1, 2, 3], 3, [1])
    assert (view.row("agent", 0), view.row("agent", 3)) == (None, {"last": 15, "label": "new", "notes": ("x",)})


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (Inc("agent.last", 9, 1), "unknown_target"),
        (Set("agent.sum", -1, 1), "unknown_target"),
        (Set("agent.sum", 1, 1.5), "wrong_type"),
        (Set("agent.label", 1, 7), "wrong_type"),
        (SetColumn("agent.sum", np.array([0, 1]), [1]), "wrong_type"),
        (Inc("agent.last", 1, 2**63 - 5), "overflow"),
        (SetColumn("agent.sum", np.array([1, 1]), [2**62, 2**62]), "overflow"),
        (Set("agent.max", 1, float("inf")), "overflow"),
        (Set("agent.private", 1, True), "undeclared_column"),
        (EnvSet("other", 1), "undeclared_column"),
        (Set("agent.last", 0, 1), "conflict"),
    ],
)
def test_one_bad_effect_undoes_its_whole_change(bad, reason):
    world = fresh()
    assert apply(world, [Inc("agent.last", 0, -1), Create("agent"), EnvSet("topic", 1), bad]) == [reason]
    assert world.hash() == fresh().hash()


def test_a_write_to_a_row_deleted_in_the_batch_is_rejected_in_either_order():
    write, delete = [Inc("agent.last", 1, 1)], [Delete("agent", 1)]
    assert apply(fresh(), write, delete) == ["conflict", None]
    assert apply(fresh(), delete, write) == [None, "conflict"]


IDS, KEYS = st.integers(-1, 4), st.sampled_from(["agent.last", "agent.sum", "agent.max"])
VALUES = st.sampled_from([1, 2, 2**62, 0.5, "x"])
EFFECTS = st.builds(Set, KEYS, IDS, VALUES) | st.builds(Inc, KEYS, IDS, VALUES) | st.just(Create("agent", {"last": 1}))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(EFFECTS, max_size=3), max_size=6))
def test_rejected_changes_leave_no_trace(changes):
    world, clean = fresh(), fresh()
    kept = [change for change, reason in zip(changes, apply(world, *changes), strict=True) if reason is None]
    assert not any(apply(clean, *kept))
    assert world.hash() == clean.hash()


DELETING = EFFECTS | st.builds(Delete, st.just("agent"), st.integers(0, 2))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(DELETING, max_size=3), max_size=6))
def test_the_changes_that_are_kept_give_the_same_world_as_one_change_which_is_how_they_are_replayed(changes):
    world, replayed = fresh(), fresh()
    kept = [change for change, reason in zip(changes, apply(world, *changes), strict=True) if reason is None]
    assert apply(replayed, [effect for change in kept for effect in change]) == [None]
    assert world.hash() == replayed.hash()


def test_a_deletion_that_is_rejected_costs_the_row_nothing():
    world, clashing = fresh(), [Delete("agent", 1), Inc("agent.last", 0, 1)]
    assert apply(world, [Set("agent.last", 0, 1)], clashing, [Inc("agent.last", 1, 1)]) == [None, "conflict", None]
    assert world.data["agent.last"].tolist() == [1, 11, 10]


def test_a_view_refuses_writes_and_undeclared_reads():
    view = View(fresh(), "reader", ["agent.last"])
    with pytest.raises(ValueError, match="read-only"):
        view.column("agent.last")[0] = 1
    with pytest.raises(PluginError, match="reader reads .*agent.sum"):
        view.column("agent.sum")
