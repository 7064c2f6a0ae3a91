"""Metrics that suit any model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulation.core.components import Metric
from simulation.core.draws import Ids
from simulation.core.log import EventLog
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.core.world import Array, View
from simulation.plugins.graph import graph_of
from simulation.plugins.observing import check_agent_columns


class ColumnOptions(Options):
    column: str


class RunValue(Metric):
    """A run's own cell in a column of runs."""

    stackable = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.reads = (spec.parsed(ColumnOptions).column,)
        if not self.reads[0].startswith("run."):
            raise spec.error("column", "name a column of runs, as run.NAME")

    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Array:
        return view.column(self.reads[0])[runs]


class ColumnMean(Metric):
    """The mean of a column over a run's agents."""

    stackable = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.reads = (spec.parsed(ColumnOptions).column,)
        if not self.reads[0].startswith("agent."):
            raise spec.error("column", "name a column of agents, as agent.NAME")
        check_agent_columns(spec, ctx, "column", self.reads, numbers=True)

    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Array:
        # Only a run that has the world to itself can gain or lose agents.
        agents = view.ids("agent")[None] if len(view.seeds) == 1 else view.agents_of(runs)
        return view.column(self.reads[0])[agents].mean(axis=1)


class ShareOptions(Options):
    action: str


class ActionShare(Metric):
    """The share of an action among all decisions so far. Fallbacks and interviews are not decisions to act."""

    taken = total = read_to = 0

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.action = ctx.action(spec.parsed(ShareOptions).action, f"{spec.path}.options.action").name

    def counts(self, choice: dict[str, Any]) -> bool:
        return choice["action"] == self.action

    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Sequence[Any]:
        assert log
        fallen: dict[int | None, Any] = {
            event.cause: event.data["agents"]
            for event in log.where("+kind = 'fallback' AND agent IS NULL AND id > ?", [self.read_to])
        }
        for event in log.where("+kind = 'decision' AND id > ?", [self.read_to]):
            if "choices" in event.data:
                chosen = event.data["choices"][~np.isin(event.data["agents"], fallen.get(event.id, ()))]
                self.taken += int(np.array([self.counts(c) for c in event.data["action_space"]])[chosen].sum())
                self.total += len(chosen)
            elif event.data["provenance"] != "interview":
                self.taken += self.counts(event.data)
                self.total += 1
        self.read_to = log.count
        return [self.taken / self.total if self.total else np.nan]

    def get_state(self) -> Any:
        return [self.taken, self.total, self.read_to]

    def set_state(self, state: Any) -> None:
        self.taken, self.total, self.read_to = state


class CooperationOptions(Options):
    move: str = "cooperate"


class CooperationRate(ActionShare):
    """The share of decisions that were to cooperate, be that an action or the `move` of a matrix game."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.action = spec.parsed(CooperationOptions).move
        if not any(self.action in getattr(module, "moves", ()) for module in ctx.modules.values()):
            ctx.action(self.action, f"{spec.path}.options.move")

    def counts(self, choice: dict[str, Any]) -> bool:
        return self.action in (choice["action"], choice["args"].get("move"))


class Assortativity(Metric):
    """The correlation of a column between the two ends of an edge (Newman 2003). Undefined where nothing varies."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.reads, self.graph = (spec.parsed(ColumnOptions).column,), graph_of(spec, ctx)
        check_agent_columns(spec, ctx, "column", self.reads, numbers=True)

    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Sequence[Any]:
        a, b = (view.column(self.reads[0])[end].astype(float) for end in self.graph.adjacency().tocoo().coords)
        return [np.corrcoef(a, b)[0, 1] if len(a) and np.ptp(a) and np.ptp(b) else np.nan]


def register(registry: Registry) -> None:
    registry.metrics.add("run_value", RunValue)
    registry.metrics.add("column_mean", ColumnMean)
    registry.metrics.add("action_share", ActionShare)
    registry.metrics.add("cooperation_rate", CooperationRate)
    registry.metrics.add("assortativity", Assortativity)
