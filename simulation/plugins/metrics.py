"""Metrics that suit any model."""

from simulation.core.components import Metric
from simulation.core.draws import Ids
from simulation.core.log import EventLog
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.core.world import Array, View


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

    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Array:
        # Only a run that has the world to itself can gain or lose agents.
        agents = view.ids("agent")[None] if len(view.seeds) == 1 else view.agents_of(runs)
        return view.column(self.reads[0])[agents].mean(axis=1)


def register(registry: Registry) -> None:
    registry.metrics.add("run_value", RunValue)
    registry.metrics.add("column_mean", ColumnMean)
