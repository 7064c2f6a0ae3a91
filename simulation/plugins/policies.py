"""Who acts in a tick."""

from typing import Any

import numpy as np
from pydantic import NonNegativeInt

from simulation.core.actions import Call
from simulation.core.components import Policy, Selection
from simulation.core.draws import Draws
from simulation.core.errors import ScenarioError
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options, checked
from simulation.core.world import View


class Everyone(Policy):
    stackable = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        spec.parsed(Options)

    def select(self, view: View, t: int, rng: Draws) -> Selection:
        return Selection(view.members(view.live))


class RandomPair(Policy):
    """Two different agents of each run, every pair equally likely."""

    stackable = True
    group_size = 2

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        spec.parsed(Options)
        self.ticks_per_round = ctx.scenario.population.n
        if ctx.scenario.population.n < 2:
            raise ScenarioError("population.n", "a pair needs at least 2 agents")

    def select(self, view: View, t: int, rng: Draws) -> Selection:
        n, runs = view.population, view.live
        pair = (rng.for_runs(runs) * (n * (n - 1))).astype(np.int64)
        first = pair // (n - 1)
        second = pair - first * (n - 1)
        second += second >= first
        start = runs * n
        agents = np.empty(2 * len(runs), np.int64)
        agents[0::2], agents[1::2] = start + first, start + second
        return Selection(agents)


class PerfectMatching(Policy):
    """Every agent at once, each with one partner."""

    stackable = True
    group_size = 2
    ticks_per_round = 2

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        spec.parsed(Options)
        if ctx.scenario.population.n % 2:
            raise ScenarioError("population.n", "a perfect matching needs an even number of agents")

    def select(self, view: View, t: int, rng: Draws) -> Selection:
        agents = view.agents_of(view.live)
        order = rng.uniform(agents.ravel()).reshape(agents.shape).argsort(axis=1)
        return Selection((agents[:, :1] + order).ravel())


class ScriptedCall(Options):
    tick: NonNegativeInt
    agent: NonNegativeInt
    action: str
    args: dict[str, Any] = {}


class ExplicitOptions(Options):
    calls: list[ScriptedCall]


class Explicit(Policy):
    """Calls written out in the scenario. Nobody observes or decides."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.calls: dict[int, list[Call]] = {}
        for index, call in enumerate(spec.parsed(ExplicitOptions).calls):
            path = f"{spec.path}.options.calls.{index}"
            checked(ctx.action(call.action, f"{path}.action").params, call.args, f"{path}.args")
            self.calls.setdefault(call.tick, []).append(Call(call.agent, call.action, call.args))

    def select(self, view: View, t: int, rng: Draws) -> Selection:
        return Selection(np.arange(0), self.calls.get(t, ()))


def register(registry: Registry) -> None:
    registry.policies.add("all", Everyone)
    registry.policies.add("random_pair", RandomPair)
    registry.policies.add("perfect_matching", PerfectMatching)
    registry.policies.add("explicit", Explicit)
