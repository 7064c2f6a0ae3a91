"""The cohort executor: columns in, columns out, and no object for each agent."""

from collections import Counter
from typing import Any

import numpy as np
from pydantic import Field

from simulation.core.actions import Choice
from simulation.core.calls import account
from simulation.core.components import FAILED, CohortProvider, CohortRequest, Executor, Turn
from simulation.core.decisions import Decision, Provider, Request, ask
from simulation.core.draws import Draws, Ids
from simulation.core.effects import Change
from simulation.core.errors import PluginError
from simulation.core.log import EventLog
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options, Spec
from simulation.core.world import View
from simulation.plugins.observing import Observer, ObservingOptions, check_agent_columns


class CohortOptions(ObservingOptions):
    provider: str
    actions: list[str]
    transition: Spec


class Cohort(Executor):
    """Agents choose from every valid way to take their actions, so arguments are checked once and not per agent.

    A provider that decides agent by agent, such as `prototype` over a model, can serve too, at its own speed.
    """

    stackable = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        options, self.path = spec.parsed(CohortOptions), f"{spec.path}.options"
        self.ctx, self.observer = ctx, Observer(spec, ctx, options)
        self.reads = self.observer.reads
        self.provider = ctx.any_provider(options.provider, f"{self.path}.provider")
        self.transition = ctx.transition(options.transition, f"{self.path}.transition")
        self.may_write = frozenset(self.transition.writes)
        self.actions = [ctx.action(name, f"{self.path}.actions") for name in options.actions]
        fallbacks = [choice for action in self.actions if action.fallback for choice in action.choices()]
        if len(fallbacks) != 1:
            raise spec.error(
                "actions", "exactly one action must be the fallback, and it can have no choice of arguments"
            )
        self.action_space = [choice for action in self.actions for choice in action.choices()]
        self.fallback = self.action_space.index(fallbacks[0])

    def check(self) -> None:
        if isinstance(self.provider, Provider):
            self.provider.accept(self.observer.names(self.view), self.actions, f"{self.path}.provider")
            if self.provider.scheduling == "sequential":
                raise PluginError(f"{self.path}: a cohort acts all at once; a sequential call site needs `focal`")

    def act(self, agents: Ids, t: int, log: EventLog | None) -> Turn:
        observation = self.observer.columns(self.view, agents, t)
        seen = cause = None
        if log:
            observed = {f"observed.{name}": values for name, values in observation.items()}
            seen = log.add(t, "observation", {"executor": self.name, "agents": agents, **observed})
        tally: Counter[str] = Counter()
        provenance: str | list[str]
        whole = CohortRequest(agents, observation, self.action_space)
        if isinstance(self.provider, Provider):
            assert log and seen
            answers, choices, provenance = self._ask_each(self.provider, agents, t, log, seen, tally)
        else:
            answers, provenance = self._ask_all(self.provider, whole), self.provider.provenance
            choices = answers
        failed = agents[:0]
        # Read as unsigned, FAILED is out of range like any other answer that cannot be honoured.
        invalid = answers.view(np.uint64) >= len(self.action_space)
        if np.count_nonzero(invalid):
            failed = agents[invalid]
            if choices is answers:
                choices = np.where(invalid, self.fallback, answers)
        if log:
            decision = {"agents": agents, "choices": choices, "action_space": [vars(c) for c in self.action_space]}
            cause = log.add(t, "decision", decision | {"provenance": provenance}, cause=seen)
            if len(failed):
                log.add(t, "fallback", {"agents": failed, "answers": answers[invalid]}, cause=cause)
        effects = self.transition.apply(self.transition.view, agents, choices, self.action_space)
        return Turn(agents, failed, [Change(effects, self.may_write, cause)], tally, whole.counted)

    def _ask_all(self, provider: CohortProvider, request: CohortRequest) -> Ids:
        answers = provider.decide(request, provider.view, provider.rng)
        if answers.shape != request.agents.shape or answers.dtype.kind != "i":
            raise PluginError(f"{provider.name} must answer with one whole number for each agent")
        return answers.astype(np.int64, copy=False)

    def _ask_each(
        self, provider: Provider, agents: Ids, t: int, log: EventLog, seen: int, tally: Counter[str]
    ) -> tuple[Ids, Ids, list[str]]:
        """Each agent's answer or FAILED, the choice that it takes, and where that came from."""
        requests: list[Request] = self.observer.requests(self.view, agents, t, self.actions)
        answers, choices = np.full(len(agents), FAILED), np.full(len(agents), self.fallback)
        provenance = ["fallback"] * len(agents)
        for place, answer in enumerate(ask(provider, requests, self.ctx.decision_context(self.name, t))):
            cause = account(log, t, answer, seen, tally)
            if not isinstance(answer, Decision):
                log.add(t, "failure", {"reason": answer.reason}, agent=answer.agent_id, cause=cause)
                if answer.fallback:
                    choices[place] = self.action_space.index(answer.fallback)
            elif (choice := Choice(answer.action, answer.args)) in self.action_space:
                answers[place] = choices[place] = self.action_space.index(choice)
                provenance[place] = answer.provenance
            else:
                tally["rejected_actions"] += 1
                log.add(t, "rejected_action", vars(choice), agent=answer.agent_id, cause=cause)
        return answers, choices, provenance


class Taken(Options):
    action: str
    args: dict[str, Any] = {}

    def choice(self, spec: PlacedSpec, ctx: Context, place: str = "") -> Choice:
        choice = Choice(self.action, self.args)
        if choice not in ctx.action(self.action, f"{spec.path}.options.{place}action").choices():
            raise spec.error(f"{place}args", f"{self.action} cannot be taken with {self.args}")
        return choice


def _place(choice: Choice, request: CohortRequest) -> int:
    return request.action_space.index(choice) if choice in request.action_space else FAILED


class Constant(CohortProvider):
    """Always the same action."""

    stackable = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.choice = spec.parsed(Taken).choice(spec, ctx)

    def decide(self, request: CohortRequest, view: View, rng: Draws) -> Ids:
        return np.full(len(request.agents), _place(self.choice, request))


class ThresholdOptions(Options):
    column: str
    above: float = 0
    chance: float = Field(1, ge=0, le=1)
    then: Taken
    otherwise: Taken


class Threshold(CohortProvider):
    """One action, with some chance, where a column is above a bound. Otherwise another."""

    stackable = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options = options = spec.parsed(ThresholdOptions)
        self.reads = (options.column,)
        check_agent_columns(spec, ctx, "column", self.reads, numbers=True)
        self.choices = [options.otherwise.choice(spec, ctx, "otherwise."), options.then.choice(spec, ctx, "then.")]

    def decide(self, request: CohortRequest, view: View, rng: Draws) -> Ids:
        agents, options = request.agents, self.options
        holds = (view.column(options.column).take(agents) > options.above) & (rng.uniform(agents) < options.chance)
        return np.array([_place(choice, request) for choice in self.choices]).take(holds)


def register(registry: Registry) -> None:
    registry.executors.add("cohort", Cohort)
    registry.providers.add("constant", Constant)
    registry.providers.add("threshold", Threshold)
