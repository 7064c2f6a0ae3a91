"""Who acts in a tick."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from pydantic import Field, NonNegativeInt

from simulation.core.actions import Call
from simulation.core.components import Policy, Selection
from simulation.core.draws import Draws, Ids
from simulation.core.errors import ScenarioError, unknown
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import ManualCall, Options, checked
from simulation.core.world import View


class ModeOptions(Options):
    # The chance that a selected agent's mode is `rule` and not `llm`.
    rule_share: float = Field(0, ge=0, le=1)


class Everyone(Policy):
    stackable = needs_executor = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.rule_share = spec.parsed(ModeOptions).rule_share

    def select(self, view: View, t: int, rng: Draws) -> Selection:
        return self.in_modes(view.members(view.live), rng)

    def in_modes(self, agents: Ids, rng: Draws) -> Selection:
        return Selection(agents, by_rule=agents[rng.uniform(agents, 1) < self.rule_share] if self.rule_share else None)


class BernoulliOptions(ModeOptions):
    p: float = Field(ge=0, le=1)


class Bernoulli(Everyone):
    """Each agent by itself, with probability `p`."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        options = spec.parsed(BernoulliOptions)
        self.p, self.rule_share = options.p, options.rule_share

    def select(self, view: View, t: int, rng: Draws) -> Selection:
        agents = view.members(view.live)
        return self.in_modes(agents[rng.uniform(agents) < self.p], rng)


def _changed_population(view: View) -> Ids | None:
    """The agents there are now, if any has joined or left."""
    unchanged = view.count("agent") == view.next_id("agent") == view.population * len(view.seeds)
    return None if unchanged else view.ids("agent")


class RandomPair(Policy):
    """Two different agents of each run, every pair equally likely."""

    stackable = needs_executor = True
    group_size = 2

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        spec.parsed(Options)
        self.ticks_per_round = ctx.scenario.population.n
        if ctx.scenario.population.n < 2:
            raise ScenarioError("population.n", "a pair needs at least 2 agents")

    def select(self, view: View, t: int, rng: Draws) -> Selection:
        present = _changed_population(view)
        n, runs = view.population if present is None else len(present), view.live
        if n < 2:
            return Selection(np.arange(0))
        pair = (rng.for_runs(runs) * (n * (n - 1))).astype(np.int64)
        first = pair // (n - 1)
        second = pair - first * (n - 1)
        second += second >= first
        start = runs * n
        agents = np.empty(2 * len(runs), np.int64)
        agents[0::2], agents[1::2] = start + first, start + second
        return Selection(agents if present is None else present[agents])


class PerfectMatching(Policy):
    """Every agent at once, each with one partner."""

    stackable = needs_executor = True
    group_size = 2
    ticks_per_round = 2

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        spec.parsed(Options)
        if ctx.scenario.population.n % 2:
            raise ScenarioError("population.n", "a perfect matching needs an even number of agents")

    def select(self, view: View, t: int, rng: Draws) -> Selection:
        if (present := _changed_population(view)) is not None:
            return Selection(present[rng.uniform(present).argsort()][: len(present) // 2 * 2])
        agents = view.agents_of(view.live)
        order = rng.uniform(agents.ravel()).reshape(agents.shape).argsort(axis=1)
        return Selection((agents[:, :1] + order).ravel())


class ScriptedCall(ManualCall):
    tick: NonNegativeInt


class Activation(Options):
    tick: NonNegativeInt
    agents: list[NonNegativeInt]
    mode: Literal["llm", "rule", "interview"] = "llm"
    instrument: str = ""


class ExplicitOptions(Options):
    calls: list[ScriptedCall] = []
    activations: list[Activation] = []


class Explicit(Policy):
    """Written out in the scenario: `activations` observe and decide, and `calls` just go out."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        options, instruments = spec.parsed(ExplicitOptions), [each.label for each in ctx.scenario.instruments]
        self.calls: dict[int, list[Call]] = {}
        self.activations: dict[int, list[Activation]] = {}
        for index, call in enumerate(options.calls):
            path = f"{spec.path}.options.calls.{index}"
            checked(ctx.action(call.action, f"{path}.action").params, call.args, f"{path}.args")
            self.calls.setdefault(call.tick, []).append(Call(call.agent, call.action, call.args))
        for index, each in enumerate(options.activations):
            if each.mode == "interview" and each.instrument not in instruments:
                raise spec.error(f"activations.{index}.instrument", unknown("instrument", each.instrument, instruments))
            self.activations.setdefault(each.tick, []).append(each)

    def select(self, view: View, t: int, rng: Draws) -> Selection:
        now = self.activations.get(t, [])

        def agents(wanted: Iterable[Activation]) -> Ids:
            return np.array([agent for each in wanted for agent in each.agents], np.int64)

        asked = [each for each in now if each.mode == "interview"]
        return Selection(
            agents(each for each in now if each.mode != "interview"),
            self.calls.get(t, ()),
            agents(each for each in now if each.mode == "rule"),
            {a.instrument: np.unique(agents(b for b in asked if b.instrument == a.instrument)) for a in asked},
        )


def register(registry: Registry) -> None:
    registry.policies.add("all", Everyone)
    registry.policies.add("bernoulli", Bernoulli)
    registry.policies.add("random_pair", RandomPair)
    registry.policies.add("perfect_matching", PerfectMatching)
    registry.policies.add("explicit", Explicit)
