"""The focal executor: a request, an answer and a chain of events for each agent."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np

from simulation.core.actions import Action, Call
from simulation.core.calls import Menu, account, log_request
from simulation.core.components import AgentComponent, Executor, Module, Turn
from simulation.core.decisions import Answer, Decision, Failure, Request, Scheduling, ask
from simulation.core.draws import Ids
from simulation.core.effects import Change, Effect
from simulation.core.errors import PluginError, Refused, SimulationError, unknown
from simulation.core.log import EventLog
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.core.world import Array


class FocalOptions(Options):
    provider: str
    actions: list[str]
    # Columns of agents, as `agent.NAME`. `features` are numbers, for providers that compare agents.
    state: list[str] = []
    features: list[str] = []
    # Modules, by name. With no `observe`, agents see what every module shows.
    components: list[str] = []
    observe: list[str] | None = None
    scheduling: Scheduling = "simultaneous"
    # The order of a sequential tick: drawn anew each time, or as the policy selected.
    order: Literal["shuffled", "selected"] = "shuffled"


def check_agent_columns(spec: PlacedSpec, ctx: Context, option: str, keys: Sequence[str], numbers: bool) -> None:
    columns = ctx.world.columns.values()
    known = [c.key for c in columns if c.entity == "agent" and not (numbers and c.dtype in ("str", "list"))]
    for key in keys:
        if key not in known:
            raise spec.error(option, unknown("column of numbers" if numbers else "column of agents", key, known))


def records(columns: Mapping[str, Array | Sequence[Any]], count: int) -> list[dict[str, Any]]:
    """Columns turned into a dict of plain values for each agent."""
    for name, values in columns.items():
        if len(values) != count:
            raise PluginError(f"{name} must hold one value for each of {count} agents, and holds {len(values)}")
    lists = [values.tolist() if isinstance(values, np.ndarray) else values for values in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)] or [{} for _ in range(count)]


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
        check_agent_columns(spec, ctx, "state", options.state, numbers=False)
        check_agent_columns(spec, ctx, "features", options.features, numbers=True)
        self.reads = (*options.state, *options.features)
        components = {name: module for name, module in ctx.modules.items() if isinstance(module, AgentComponent)}
        for option, known in (("components", components), ("observe", ctx.modules)):
            for name in getattr(options, option) or ():
                if name not in known:
                    raise spec.error(option, unknown("module", name, known))
        self.components = [components[name] for name in options.components]
        observed = ctx.modules if options.observe is None else options.observe
        self.modules: list[Module] = [ctx.modules[name] for name in observed]
        remembered = [key for component in self.components for key in component.writes]
        self.may_write = {action.name: frozenset([*action.writes, *remembered]) for action in self.actions}

    def check(self) -> None:
        self.provider.accept(self.names(), self.actions, f"{self.path}.provider")

    def names(self) -> list[str]:
        """The names that a request's values go by, found by looking at nobody."""
        return [name for columns in self._columns(np.arange(0), 0) for name in columns]

    def batches(self, agents: Ids) -> Sequence[Ids] | None:
        if (self.provider.scheduling or self.options.scheduling) == "simultaneous":
            return None
        if self.options.order == "shuffled":
            agents = agents[
                self.ctx.decision_context(f"{self.name}/order", self.rng.tick).draws.uniform(agents).argsort()
            ]
        return list(agents[:, None])

    def _columns(self, agents: Ids, t: int) -> list[dict[str, Any]]:
        state = {key.removeprefix("agent."): self.view.column(key)[agents] for key in self.options.state}
        seen = _joined([module.describe(module.view, agents, t) for module in self.modules])
        return [state, seen, _joined([part.slots(part.view, agents, t) for part in self.components])]

    def requests(self, agents: Ids, t: int, action_space: Sequence[Action]) -> list[Request]:
        state, seen, slots = (records(columns, len(agents)) for columns in self._columns(agents, t))
        columns = [self.view.column(key)[agents] for key in self.options.features]
        features = np.array(columns, float).T.tolist() if columns else [None] * len(agents)
        return [
            Request(agent, state[i], seen[i], action_space, features[i], slots[i])
            for i, agent in enumerate(agents.tolist())
        ]

    def act(self, agents: Ids, t: int, log: EventLog | None) -> Turn:
        assert log
        requests = self.requests(np.sort(agents), t, self.actions)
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
            for component in self.components:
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


def _joined(parts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    joined: dict[str, Any] = {}
    for part in parts:
        if both := joined.keys() & part.keys():
            raise PluginError(f"two modules both supply {min(both)!r}; list one of them under `observe`")
        joined.update(part)
    return joined


def register(registry: Registry) -> None:
    registry.executors.add("focal", Focal)
