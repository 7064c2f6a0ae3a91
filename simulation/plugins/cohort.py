"""The cohort executor: columns in, columns out, and no object for each agent."""

from typing import Any

import numpy as np

from simulation.core.actions import Choice
from simulation.core.components import FAILED, CohortProvider, CohortRequest, Executor, Turn
from simulation.core.draws import Draws, Ids
from simulation.core.effects import Change
from simulation.core.errors import PluginError
from simulation.core.log import EventLog
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options, Spec
from simulation.core.world import Array, View


class CohortOptions(Options):
    provider: str
    actions: list[str]
    transition: Spec


class Cohort(Executor):
    """Agents choose from every valid way to take their actions, so arguments are checked once and not per agent."""

    stackable = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        options, path = spec.parsed(CohortOptions), f"{spec.path}.options"
        self.modules = list(ctx.modules.values())
        provider = ctx.any_provider(options.provider, f"{path}.provider")
        assert isinstance(provider, CohortProvider)
        self.provider = provider
        self.transition = ctx.transition(options.transition, f"{path}.transition")
        self.may_write = frozenset(self.transition.writes)
        actions = [ctx.action(name, f"{path}.actions") for name in options.actions]
        fallbacks = [choice for action in actions if action.fallback for choice in action.choices()]
        if len(fallbacks) != 1:
            raise spec.error(
                "actions", "exactly one action must be the fallback, and it can have no choice of arguments"
            )
        self.action_space = [choice for action in actions for choice in action.choices()]
        self.fallback = self.action_space.index(fallbacks[0])

    def act(self, agents: Ids, t: int, log: EventLog | None) -> Turn:
        observation: dict[str, Array] = {}
        for module in self.modules:
            observation.update(module.observe(module.view, agents, t))
        provider = self.provider
        answers = provider.decide(CohortRequest(agents, observation, self.action_space), provider.view, provider.rng)
        if answers.shape != agents.shape or answers.dtype.kind != "i":
            raise PluginError(f"{provider.name} must answer with one whole number for each agent")
        choices, failed = answers.astype(np.int64, copy=False), agents[:0]
        # Read as unsigned, FAILED is out of range like any other answer that cannot be honoured.
        invalid = choices.view(np.uint64) >= len(self.action_space)
        if np.count_nonzero(invalid):
            choices, failed = np.where(invalid, self.fallback, choices), agents[invalid]
        cause = None
        if log:
            observed = {f"observed.{name}": values for name, values in observation.items()}
            seen = log.add(t, "observation", {"executor": self.name, "agents": agents, **observed})
            decision = {"agents": agents, "choices": choices, "action_space": [vars(c) for c in self.action_space]}
            cause = log.add(t, "decision", decision | {"provenance": provider.provenance}, cause=seen)
            if len(failed):
                log.add(t, "fallback", {"agents": failed, "answers": answers[invalid]}, cause=cause)
        effects = self.transition.apply(self.transition.view, agents, choices, self.action_space)
        return Turn(agents, failed, [Change(effects, self.may_write, cause)])


class ConstantOptions(Options):
    action: str
    args: dict[str, Any] = {}


class Constant(CohortProvider):
    """Always the same action."""

    stackable = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        options = spec.parsed(ConstantOptions)
        self.choice = Choice(options.action, options.args)
        if self.choice not in ctx.action(options.action, f"{spec.path}.options.action").choices():
            raise spec.error("args", f"{options.action} cannot be taken with {options.args}")

    def decide(self, request: CohortRequest, view: View, rng: Draws) -> Ids:
        offered = self.choice in request.action_space
        return np.full(len(request.agents), request.action_space.index(self.choice) if offered else FAILED)


def register(registry: Registry) -> None:
    registry.executors.add("cohort", Cohort)
    registry.providers.add("constant", Constant)
