"""Opinion dynamics on a graph, for a cohort."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field

from simulation.core.actions import Action, ActionContext, Call, Choice
from simulation.core.components import Module, Transition
from simulation.core.draws import Ids
from simulation.core.effects import Effect, SetColumn
from simulation.core.errors import Refused, ScenarioError
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.core.world import Column, View
from simulation.plugins.graph import graph_of


class Opinions(Module):
    concurrency_safe = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        spec.parsed(Options)

    def declare(self) -> Sequence[Column]:
        return [Column("agent", "stance", "float"), Column("agent", "stubbornness", "float")]

    def actions(self) -> Sequence[Action]:
        def alone(call: Call, ctx: ActionContext) -> Sequence[Effect]:
            raise Refused("a stance reaches others only through a cohort's opinion_dynamics")

        return [
            Action("post_stance", "Tell your neighbours where you stand.", alone),
            Action("keep_quiet", "Say nothing.", lambda call, ctx: (), fallback=True),
        ]


class DynamicsOptions(Options):
    rate: float = Field(0.2, ge=0, le=1)


class OpinionDynamics(Transition):
    """Everyone with a posting neighbour moves by rate x (1 - stubbornness) x (their mean stance - its own)."""

    reads = ("agent.stance", "agent.stubbornness")
    writes = ("agent.stance",)

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.rate, self.graph = spec.parsed(DynamicsOptions).rate, graph_of(spec, ctx)
        if sum(e.options.get("transition", {}).get("kind") == spec.kind for e in ctx.scenario.executors) > 1:
            # Each would hear only its own cohort, and the later would overwrite the earlier.
            raise ScenarioError(spec.path, "only one executor can use opinion_dynamics")

    def apply(self, view: View, agents: Ids, choices: Ids, action_space: Sequence[Choice]) -> Sequence[Effect]:
        stance = view.column("agent.stance")
        posted = np.array([choice.action == "post_stance" for choice in action_space]).take(choices)
        posters, follows = agents.compress(posted), self.graph.adjacency()
        # Only the posters' rows are walked, and one complex product gives both the sum and the count.
        audiences = (follows.T.tocsr() if self.graph.directed else follows)[posters]
        heard = np.asarray(audiences.T @ (stance.take(posters) + 1j))
        pull = (heard.real - heard.imag * stance) / np.maximum(heard.imag, 1)
        moved = stance + self.rate * (1 - view.column("agent.stubbornness")) * pull
        present = view.ids("agent")
        return [SetColumn("agent.stance", present, moved if len(present) == len(moved) else moved[present])]


def register(registry: Registry) -> None:
    registry.modules.add("opinions", Opinions)
    registry.transitions.add("opinion_dynamics", OpinionDynamics)
