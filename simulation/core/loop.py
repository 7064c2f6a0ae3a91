"""The tick loop. It runs one seed with an event log, or many seeds in one world without."""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from simulation.core.actions import Call
from simulation.core.assembly import Assembly
from simulation.core.calls import Menu
from simulation.core.components import Executor, Metric, Module, Selection, Turn
from simulation.core.decisions import Provider
from simulation.core.draws import Ids
from simulation.core.effects import Change, Effect, EnvSet, SetColumn
from simulation.core.errors import PluginError, Refused, ScenarioError, SimulationError, returned, unknown
from simulation.core.log import EventLog
from simulation.core.resolver import resolve
from simulation.core.result import COUNTS
from simulation.core.scenario import Agents, Intervene, Run
from simulation.core.world import View


class Simulation:
    """`at_rest` is called wherever the run could be saved: at the start, and after each tick and step.

    It is given the name of the checkpoint that is due there, if one is.
    """

    def __init__(self, parts: Assembly, log: EventLog | None) -> None:
        if parts.scenario.adapter:
            raise ScenarioError("adapter", "an outside simulation cannot share a world; run each seed alone")
        self.parts, self.world, self.log = parts, parts.world, log
        self.at_rest: Callable[[str | None], None] = lambda name: None
        runs = len(self.world.seeds)
        # `step` is the place in the scenario's steps, and `step_began` the tick at which that step started.
        self.tick = self.step = self.step_began = self.batch = 0
        self.ticks = np.zeros(runs, np.int64)
        self.counts = {name: np.zeros(runs, np.int64) for name in COUNTS}
        # The cost, which only a run with a log can have.
        self.tally: Counter[str] = Counter()
        # For each metric with a trajectory: which runs were measured, and their values, time after time.
        self.measured: dict[str, list[tuple[Ids, Any]]] = {m.name: [] for m, every in parts.metrics if every}
        self.outcomes: dict[str, Any] = {}
        self.answers: list[dict[str, Any]] = []
        self._action_rng = parts.draws("actions")
        self._rngs = [self._action_rng, *(component.rng for component in parts.components.values())]
        modules = parts.modules.values()
        together = [module for module in modules if module.concurrency_safe]
        self._phases = [phase for phase in [together, *([m] for m in modules if not m.concurrency_safe)] if phase]
        self._writes = {module.name: frozenset(module.writes) for module in modules}
        for name, provider in parts.providers.items():
            if isinstance(provider, Provider):
                provider.reset(f"{self.world.seeds[0]}/provider/{name}")

    def run(self) -> None:
        self.start()
        self.go_on()

    def start(self) -> None:
        """Build the starting world. It is kept in the first checkpoint, and not in the log."""
        self.set_clock(-1)
        drawn = self.parts.starting.effects(self.parts.world)
        self._start_with("the population", Change(drawn, frozenset(self.world.columns)))
        for name, module in self.parts.modules.items():
            effects = module.initialize(module.view, module.rng)
            returned(effects, (list, tuple), f"the initialize of {name}", "a list of effects")
            self._start_with(name, Change(effects, self._writes[name]))
        self.set_clock(0)
        for component in self.parts.components.values():
            component.check()

    def _start_with(self, author: str, change: Change) -> None:
        if rejection := resolve(self.world, [change])[0]:
            raise PluginError(f"{author} cannot set up the world: {rejection.detail}")

    def go_on(self) -> None:
        for step in self.parts.scenario.steps[self.step :]:
            if step.run:
                self._run_step(step.run)
            elif step.intervene:
                self._intervene(step.intervene)
            elif asked := step.questionnaire:
                self._interview(asked.instrument, self._chosen(asked.agents), f"step {self.step}")
            self.step, self.step_began = self.step + 1, self.tick
            self.at_rest(step.checkpoint)
        self._finish()

    def _run_step(self, step: Run) -> None:
        world = self.world
        while step.ticks is None or self.tick < self.step_began + step.ticks:
            if step.until and np.count_nonzero(done := world.data[step.until].take(world.live)):
                # Finished runs leave `live`, and nothing in a tick looks at any other run.
                self.ticks[world.live[done]] = self.tick
                world.live = world.live[~done]
                if not len(world.live):
                    break
            if step.ticks is None:
                self.parts.scenario.limit("ticks", self.tick + 1, f"steps.{self.step}.run.until")
            self._tick()
            self.at_rest(None)
        self.ticks[world.live] = self.tick
        world.live = np.arange(len(world.seeds))

    def set_clock(self, tick: int) -> None:
        self.tick = tick
        for rng in self._rngs:
            rng.tick = tick

    def _tick(self) -> None:
        policy, t = self.parts.policy, self.tick
        selection = returned(policy.select(policy.view, t, policy.rng), Selection, policy.name, "a Selection")
        if policy.group_size == 1:
            selection.agents = self._in_order(selection.agents)
        self.world.selected = selection.agents
        for name, agents in selection.interviews.items():
            self._interview(name, agents, "policy")
        self._apply(self._decide(selection) + self._manual(selection.manual))
        for phase in self._phases:
            self._apply([self._step_of(module) for module in phase])
        for metric, every in self.parts.metrics:
            if every and (t + 1) % every == 0:
                self.measured[metric.name].append((self.world.live, self._measure(metric, self.world.live)))
        self.set_clock(t + 1)

    def _in_order(self, agents: Ids) -> Ids:
        """Where agents act alone, the order in which they were chosen means nothing, and must change nothing."""
        agents = np.asarray(agents, np.int64)
        if np.count_nonzero(agents[1:] <= agents[:-1]):
            agents = np.sort(agents)
            if np.count_nonzero(agents[1:] == agents[:-1]):
                raise PluginError(f"{self.parts.policy.name} selected an agent twice at tick {self.tick}")
        if len(agents) and not 0 <= agents[0] <= agents[-1] < self.world.tables["agent"].size:
            raise PluginError(f"{self.parts.policy.name} selected an agent who does not exist at tick {self.tick}")
        return agents

    def _decide(self, selection: Selection) -> list[Change]:
        agents = selection.agents
        self._count("activated", agents)
        changes: list[Change] = []
        for executor, where, mode in self.parts.executors:
            matches = self.world.data[where].take(agents) if where else None
            if mode:
                in_mode = np.isin(agents, () if selection.by_rule is None else selection.by_rule) == (mode == "rule")
                matches = in_mode if matches is None else matches & in_mode
            if matches is None:
                own, agents = agents, agents[:0]
            elif np.count_nonzero(matches):
                own, agents = agents[matches], agents[~matches]
            else:
                continue
            if not len(own):
                continue
            if (batches := executor.batches(own)) is None:
                changes += self._act(executor, own)
            else:
                for batch in batches:
                    self._apply([*changes, *self._act(executor, batch)])
                    changes = []
        if len(agents):
            raise ScenarioError("executors", f"none takes agent {agents[0]}, who was selected at tick {self.tick}")
        return changes

    def _act(self, executor: Executor, agents: Ids) -> Sequence[Change]:
        if (deleted := self.world.tables["agent"].deleted) and (gone := deleted.intersection(agents.tolist())):
            for agent in sorted(gone):
                self._note("failure", {"reason": "the agent was removed before its turn"}, agent)
            there = ~np.isin(agents, list(gone))
            self._count("failed", agents[~there])
            if not len(agents := agents[there]):
                return []
        turn = executor.act(agents, self.tick, self.log)
        if turn.agents is not agents and not np.array_equal(np.sort(turn.agents), np.sort(agents)):
            raise PluginError(f"{executor.name} did not answer exactly once for each agent at tick {self.tick}")
        if len(turn.failed):
            self._count("fallbacks", turn.failed)
        self._account(turn)
        return turn.changes

    def _account(self, turn: Turn) -> None:
        if len(turn.failed):
            self._count("failed", turn.failed)
        for name, agents in turn.counted:
            self._count(name, agents)
        for name, amount in turn.tally.items():
            if name in self.counts:
                self.counts[name] += int(amount)
            else:
                self.tally.update({name: amount})

    def _manual(self, calls: Sequence[Call]) -> list[Change]:
        changes = []
        for call in sorted(calls, key=lambda call: call.agent):
            agent = np.array([call.agent])
            self._count("activated", agent)
            decision = {"action": call.action, "args": call.args, "provenance": "manual"}
            cause = self._note("decision", decision, call.agent)
            try:
                action = self.parts.action(call.action, "action")
                menu = Menu([action], self.world)
                effects = menu.resolve(menu.checked(call.agent, call.action, call.args), self.tick, self._action_rng)
                changes.append(Change(effects, frozenset(action.writes), cause, call.agent))
            except (ScenarioError, Refused) as error:
                self._note("rejected_action", {"detail": str(error)}, call.agent, cause)
                self._count("failed", agent)
                self._count("rejected_actions", agent)
        return changes

    def _chosen(self, wanted: Agents) -> Ids:
        agents = View(self.world, "a step", ()).members(self.world.live)
        if wanted.ids is not None:
            places = agents % self.world.population if len(self.world.seeds) > 1 else agents
            if len(missing := np.setdiff1d(wanted.ids, places)):
                raise ScenarioError(f"steps.{self.step}", f"there is no agent {missing[0]} at tick {self.tick}")
            agents = agents[np.isin(places, wanted.ids)]
        if wanted.where:
            agents = agents[self.world.data[wanted.where][agents]]
        if wanted.share is not None:
            draws = self.parts.draws(f"step/{self.step}").uniform(agents)
            runs = np.minimum(agents // self.world.population, len(self.world.seeds) - 1)
            # That share of each run exactly, rounded to whole agents.
            rank = np.arange(len(agents)) - runs.searchsorted(runs)
            agents = np.sort(agents[np.lexsort((draws, runs))][rank < np.round(np.bincount(runs) * wanted.share)[runs]])
        return agents

    def _intervene(self, step: Intervene) -> None:
        if step.calls and self.log is None:
            raise ScenarioError(f"steps.{self.step}", "stacked seeds take no manual calls; run each seed alone")
        agents = self._chosen(step.agents)
        effects: list[Effect] = [EnvSet(key, value) for key, value in step.env.items()]
        for key, value in step.set.items():
            rows = agents if key.startswith("agent.") else self.world.live
            effects.append(SetColumn(key, rows, [value] * len(rows)))
        writes = frozenset([*step.set, *(f"env.{key}" for key in step.env)])
        self._apply([Change(effects, writes, self._note("intervention", {"step": self.step, **step.model_dump()}))])
        self._apply(self._manual([Call(call.agent, call.action, call.args) for call in step.calls]))

    def _interview(self, name: str, agents: Ids, occasion: str) -> None:
        if name not in self.parts.instruments or self.log is None:
            raise PluginError(unknown("instrument", name, self.parts.instruments))
        answers, turn = self.parts.instruments[name].put(agents, self.tick, occasion, self.log)
        self.answers += answers
        self._count("activated", turn.agents)
        self._account(turn)

    def _step_of(self, module: Module) -> Change:
        effects = module.step(module.view, self.tick, module.rng)
        returned(effects, (list, tuple), f"the step of {module.name}", "a list of effects")
        cause = self._note("step", {"module": module.name}) if effects else None
        return Change(effects, self._writes[module.name], cause)

    def _apply(self, changes: Sequence[Change]) -> None:
        # Merge rules work within a batch, so a replay needs to know where each begins.
        self.batch += 1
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
                data = {"op": effect.op, "batch": self.batch, **vars(effect)}
                del data["cause"]
                if rejection:
                    data |= {"reason": rejection.reason, "detail": rejection.detail}
                    self.counts["dropped_effects"] += 1
                kind = "rejected_effect" if rejection else "effect"
                self.log.add(self.tick, kind, data, agent=change.agent, cause=change.cause)

    def _measure(self, metric: Metric, runs: Ids) -> Any:
        values = metric.compute(metric.view, self.log, runs)
        if not isinstance(values, list | tuple | np.ndarray) or len(values) != len(runs):
            raise PluginError(f"the metric {metric.name} must give a list with one value for each run")
        self._note("measurement", {"name": metric.name, "value": values[0]})
        # A metric may hand back part of a column, which later ticks would change.
        return deepcopy(values)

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
