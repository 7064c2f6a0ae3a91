"""The focal executor: a request, an answer and a chain of events for each agent."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import numpy as np

from simulation.core.actions import Call
from simulation.core.calls import Menu, account, log_request
from simulation.core.components import Executor, Turn
from simulation.core.decisions import Answer, Decision, Failure, Scheduling, ask
from simulation.core.draws import Ids
from simulation.core.effects import Change, Delete, Effect
from simulation.core.errors import Refused, SimulationError
from simulation.core.log import EventLog
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.plugins.observing import Observer, ObservingOptions


class FocalOptions(ObservingOptions):
    provider: str
    actions: list[str]
    components: list[str] = []
    scheduling: Scheduling = "simultaneous"
    # The order of a sequential tick: drawn anew each time, or as the policy selected.
    order: Literal["shuffled", "selected"] = "shuffled"


class Focal(Executor):
    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options = options = spec.parsed(FocalOptions)
        self.ctx, self.path = ctx, f"{spec.path}.options"
        self.provider = ctx.provider(options.provider, f"{self.path}.provider")
        self.actions = [ctx.action(name, f"{self.path}.actions") for name in options.actions]
        self.menu = Menu(self.actions, ctx.world)
        fallbacks = [action for action in self.actions if action.fallback]
        if len(fallbacks) != 1 or any(f.is_required() for f in fallbacks[0].params.model_fields.values()):
            raise spec.error("actions", "exactly one action must be the fallback, and it can need no arguments")
        self.fallback = fallbacks[0].name
        self.observer = Observer(spec, ctx, options, options.components)
        self.reads, self.components = self.observer.reads, self.observer.components
        remembered = [key for component in self.components for key in component.writes]
        self.may_write = {action.name: frozenset([*action.writes, *remembered]) for action in self.actions}

    def check(self) -> None:
        self.provider.accept(self.observer.names(self.view), self.actions, f"{self.path}.provider")

    def batches(self, agents: Ids) -> Sequence[Ids] | None:
        if (self.provider.scheduling or self.options.scheduling) == "simultaneous":
            return None
        if self.options.order == "shuffled":
            draws = self.ctx.decision_context(f"{self.name}/order", self.rng.tick).draws
            agents = agents[draws.uniform(agents).argsort()]
        return list(agents[:, None])

    def act(self, agents: Ids, t: int, log: EventLog | None) -> Turn:
        assert log
        requests = self.observer.requests(self.view, np.sort(agents), t, self.actions)
        answers = ask(self.provider, requests, self.ctx.decision_context(self.name, t))
        tally: Counter[str] = Counter()
        changes, failed = [], []
        for request, answer in zip(requests, answers, strict=True):
            agent = request.agent_id
            cause = account(log, t, answer, log_request(log, t, self.name, request), tally)
            call, effects, cause = self._honour(answer, t, log, cause, tally)
            if call is None:
                failed.append(agent)
                call, effects = self._fall_back(answer, t)
                cause = log.add(t, "fallback", {"action": call.action, "args": call.args}, agent=agent, cause=cause)
            # An agent that has just left has no row for a memory to be written to.
            left = any(isinstance(e, Delete) and (e.entity, e.id) == ("agent", agent) for e in effects)
            for component in () if left else self.components:
                effects = [*effects, *component.after(component.view, call, request.observation, t)]
            changes.append(Change(effects, self.may_write[call.action], cause, agent))
        return Turn(agents, np.array(failed, np.int64), changes, tally)

    def _honour(
        self, answer: Answer, t: int, log: EventLog, cause: int, tally: Counter[str]
    ) -> tuple[Call | None, Sequence[Effect], int]:
        agent = answer.agent_id
        if not isinstance(answer, Decision):
            return None, (), log.add(t, "failure", {"reason": answer.reason}, agent=agent, cause=cause)
        try:
            call = self.menu.checked(agent, answer.action, answer.args)
            effects = self.menu.resolve(call, t, self.rng)
        except Refused as refusal:
            tally["rejected_actions"] += 1
            refused = {"action": answer.action, "args": answer.args, "detail": str(refusal)}
            return None, (), log.add(t, "rejected_action", refused, agent=agent, cause=cause)
        decision = {"action": call.action, "args": call.args, "provenance": answer.provenance}
        return call, effects, log.add(t, "decision", decision, agent=agent, cause=cause)

    def _fall_back(self, answer: Answer, t: int) -> tuple[Call, Sequence[Effect]]:
        own = answer.fallback if isinstance(answer, Failure) else None
        try:
            call = self.menu.checked(answer.agent_id, own.action if own else self.fallback, own.args if own else {})
            return call, self.menu.resolve(call, t, self.rng)
        except Refused as refusal:
            raise SimulationError(f"agent {answer.agent_id} cannot take its fallback at tick {t}: {refusal}") from None


def register(registry: Registry) -> None:
    registry.executors.add("focal", Focal)
