"""The tick loop. It runs one seed with an event log, or many seeds in one world without."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from simulation.core.actions import ActionContext, Call
from simulation.core.assembly import Assembly
from simulation.core.components import Metric, Module
from simulation.core.draws import Ids
from simulation.core.effects import Change, Effect
from simulation.core.errors import PluginError, ScenarioError, SimulationError
from simulation.core.log import EventLog
from simulation.core.resolver import resolve
from simulation.core.scenario import Run, checked
from simulation.core.world import View

COUNTS = ("activated", "ok", "failed", "parse_failures", "fallbacks", "rejected_actions", "dropped_effects")


class Simulation:
    """Between ticks, the whole state is the world, the tick, the counts and the measurements."""

    def __init__(self, parts: Assembly, log: EventLog | None) -> None:
        self.parts, self.world, self.log = parts, parts.world, log
        runs = len(self.world.seeds)
        self.tick = 0
        self.ticks = np.zeros(runs, np.int64)
        self.counts = {name: np.zeros(runs, np.int64) for name in COUNTS}
        # For each metric with a trajectory: which runs were measured, and their values, time after time.
        self.measured: dict[str, list[tuple[Ids, Any]]] = {m.name: [] for m, every in parts.metrics if every}
        self.outcomes: dict[str, Any] = {}
        self._action_rng = parts.draws("actions")
        self._rngs = [self._action_rng, *(component.rng for component in parts.components.values())]
        modules = parts.modules.values()
        together = [module for module in modules if module.concurrency_safe]
        self._phases = [phase for phase in [together, *([m] for m in modules if not m.concurrency_safe)] if phase]
        self._writes = {module.name: frozenset(module.writes) for module in modules}

    def run(self) -> None:
        self._set_clock(-1)
        for module in self.parts.modules.values():
            self._apply([self._change_by(module, "initialize", module.initialize(module.view, module.rng))])
        self._set_clock(0)
        for step in self.parts.scenario.steps:
            self._run_step(step.run)
        self._finish()

    def _run_step(self, step: Run) -> None:
        world = self.world
        for _ in range(step.ticks) if step.ticks else count():
            if step.until and np.count_nonzero(done := world.data[step.until].take(world.live)):
                # Finished runs leave `live`, and nothing in a tick looks at any other run.
                self.ticks[world.live[done]] = self.tick
                world.live = world.live[~done]
                if not len(world.live):
                    break
            self._tick()
        self.ticks[world.live] = self.tick
        world.live = np.arange(len(world.seeds))

    def _set_clock(self, tick: int) -> None:
        self.tick = tick
        for rng in self._rngs:
            rng.tick = tick

    def _tick(self) -> None:
        policy, t = self.parts.policy, self.tick
        selection = policy.select(policy.view, t, policy.rng)
        self.world.selected = selection.agents
        changes = self._decide(selection.agents)
        for call in sorted(selection.manual, key=lambda call: call.agent):
            changes += self._resolve_manual(call)
        self._apply(changes)
        for phase in self._phases:
            self._apply([self._change_by(module, "step", module.step(module.view, t, module.rng)) for module in phase])
        for metric, every in self.parts.metrics:
            if every and (t + 1) % every == 0:
                self.measured[metric.name].append((self.world.live, self._measure(metric, self.world.live)))
        self._set_clock(t + 1)

    def _decide(self, agents: Ids) -> list[Change]:
        self._count("activated", agents)
        changes: list[Change] = []
        for executor, where in self.parts.executors:
            if where is None:
                own, agents = agents, agents[:0]
            elif np.count_nonzero(matches := self.world.data[where].take(agents)):
                own, agents = agents[matches], agents[~matches]
            else:
                continue
            if not len(own):
                continue
            turn = executor.act(own, self.tick, self.log)
            if turn.agents is not own and not np.array_equal(np.sort(turn.agents), np.sort(own)):
                raise PluginError(f"{executor.name} did not answer exactly once for each agent at tick {self.tick}")
            if len(turn.failed):
                self._count("failed", turn.failed)
                self._count("fallbacks", turn.failed)
            changes += turn.changes
        if len(agents):
            raise ScenarioError("executors", f"none takes agent {agents[0]}, who was selected at tick {self.tick}")
        return changes

    def _resolve_manual(self, call: Call) -> list[Change]:
        agent = np.array([call.agent])
        self._count("activated", agent)
        cause = self._note("decision", {"action": call.action, "args": call.args, "provenance": "manual"}, call.agent)
        try:
            action = self.parts.action(call.action, "action")
            args = checked(action.params, call.args, "args").model_dump()
            view = View(self.world, action.name, action.reads)
            if view.row("agent", call.agent) is None:
                raise ScenarioError("agent", f"there is no agent {call.agent}")
        except ScenarioError as error:
            self._note("rejected_action", {"detail": str(error)}, call.agent, cause)
            self._count("failed", agent)
            self._count("rejected_actions", agent)
            return []
        effects = action.resolve(Call(call.agent, call.action, args), ActionContext(view, self.tick, self._action_rng))
        return [Change(effects, frozenset(action.writes), cause)]

    def _change_by(self, module: Module, kind: str, effects: Sequence[Effect]) -> Change:
        return Change(
            effects, self._writes[module.name], self._note(kind, {"module": module.name}) if effects else None
        )

    def _apply(self, changes: Sequence[Change]) -> None:
        for change, rejection in zip(changes, resolve(self.world, changes), strict=True):
            if self.log is None:
                if rejection:
                    # The change spans every seed in the stack, so dropping it would alter the innocent ones.
                    raise SimulationError(f"an effect was rejected in a stack of seeds: {rejection.detail}")
                continue
            for effect in change.effects:
                if not isinstance(effect, Effect):
                    raise PluginError(f"a plugin returned {effect!r} where an effect belongs")
                effect.cause = change.cause
                data = {"op": effect.op, **vars(effect)}
                del data["cause"]
                if rejection:
                    data |= {"reason": rejection.reason, "detail": rejection.detail}
                    self.counts["dropped_effects"] += 1
                self._note("rejected_effect" if rejection else "effect", data, cause=change.cause)

    def _measure(self, metric: Metric, runs: Ids) -> Any:
        values = metric.compute(metric.view, self.log, runs)
        if len(values) != len(runs):
            raise PluginError(f"the metric {metric.name} must give one value for each run")
        self._note("measurement", {"name": metric.name, "value": values[0]})
        return values

    def _finish(self) -> None:
        runs = self.world.live
        for metric, every in self.parts.metrics:
            values = self.outcomes[metric.name] = self._measure(metric, runs)
            if every:
                # A run that stopped between two measurements ends its trajectory with the state it stopped in.
                between = (self.ticks % every != 0) | (self.ticks == 0)
                self.measured[metric.name].append((runs[between], np.asarray(values)[between]))
        self.counts["ok"] = self.counts["activated"] - self.counts["failed"]

    def _count(self, name: str, agents: Ids) -> None:
        if len(self.world.seeds) == 1:
            self.counts[name] += len(agents)
        else:
            np.add.at(self.counts[name], agents // self.world.population, 1)

    def _note(self, kind: str, data: dict[str, Any], agent: int | None = None, cause: int | None = None) -> int | None:
        return self.log.add(self.tick, kind, data, agent=agent, cause=cause) if self.log else None
