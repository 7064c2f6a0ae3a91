"""Turn a scenario into a world and its components, and find every mistake that can be found before the first tick."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from logging import getLogger
from typing import Any, TypeVar, get_args

from simulation.core.actions import Action, check_declared
from simulation.core.cells import Rejection, cell, cells
from simulation.core.components import CohortProvider, Component, Module, Transition
from simulation.core.decisions import DecisionContext, Gateway, Provider
from simulation.core.draws import MAX_SEED, Draws
from simulation.core.errors import PluginError, ScenarioError, SimulationError, described, returned, unknown
from simulation.core.loading import place_in_plugin, with_plugins
from simulation.core.population import Starting
from simulation.core.registry import Adapter, Factory, PlacedSpec, Registry, Slot
from simulation.core.scenario import Scenario, Spec, checked
from simulation.core.world import Column, DType, Merge, View, World

T = TypeVar("T")
C = TypeVar("C", bound=Component)


class Assembly:
    def __init__(
        self, scenario: Scenario, registry: Registry, seeds: Sequence[int], gateway: Gateway | None = None
    ) -> None:
        if not seeds or min(seeds) < 0 or max(seeds) > MAX_SEED:
            raise ScenarioError("seed", f"give at least one seed, each from 0 to {MAX_SEED}")
        self.registry = registry = with_plugins(registry, scenario.plugin_files())
        self.gateway, self.logger = gateway, getLogger("forkpoint.simulation")
        self.starting = Starting(scenario)
        self.scenario = scenario = self.starting.scenario
        self.world = World(seeds, scenario.population.n)
        self.components: dict[str, Component] = {}
        self.modules: dict[str, Module] = {}
        self.actions: Slot[Action] = Slot("action")
        self.providers: dict[str, Provider | CohortProvider] = {}
        self._building: set[str] = set()
        self._asking: dict[str, Draws] = {}
        if scenario.adapter:
            return

        for path, spec in _placed("modules", scenario.modules):
            self._add_module(spec, path)
        self.starting.declare(self.world)
        for name, action in registry.actions.entries.items():
            self.actions.add(name, action)
        self.policy = self._build(registry.policies, scenario.policy, "policy")
        for path, spec in _placed("providers", scenario.providers):
            self.any_provider(spec.label, path)
        self.executors = [
            (self._build(registry.executors, spec, path), self._flag(spec.where, "agent", f"{path}.where"), spec.mode)
            for path, spec in _placed("executors", scenario.executors)
        ]
        self.executors_by_name = {executor.name: executor for executor, _, _ in self.executors}
        self.instruments = {
            spec.label: self._build(registry.instruments, spec, path)
            for path, spec in _placed("instruments", scenario.instruments)
        }
        self.metrics = [
            (
                self._build(registry.metrics, spec, path),
                self.policy.ticks_per_round if spec.every == "round" else spec.every,
            )
            for path, spec in _placed("metrics", scenario.metrics)
        ]
        self._check_steps()
        for module in self.modules.values():
            if module.group_size not in (None, self.policy.group_size):
                raise ScenarioError("policy.kind", f"{module.name} needs agents in groups of {module.group_size}")
        # Views come last, because a module may read a column that a later module declares.
        for path, component in self.components.items():
            self._check_columns(path, component.reads, component.writes)
            component.view = View(self.world, component.name, component.reads)

    def adapter(self) -> Adapter:
        spec = self.scenario.adapter
        assert spec
        return self._made(self.registry.adapters, spec, "adapter")

    def any_provider(self, name: str, path: str) -> Provider | CohortProvider:
        specs = {spec.label: (place, spec) for place, spec in _placed("providers", self.scenario.providers)}
        if name not in specs:
            raise ScenarioError(path, unknown("provider", name, specs))
        if name not in self.providers:
            if name in self._building:
                raise ScenarioError(path, f"the provider {name!r} depends on itself")
            self._building.add(name)
            self.providers[name] = self._build(self.registry.providers, specs[name][1], specs[name][0])
        return self.providers[name]

    def provider(self, name: str, path: str) -> Provider:
        provider = self.any_provider(name, path)
        if not isinstance(provider, Provider):
            raise ScenarioError(path, f"the provider {name!r} decides on columns, so only a cohort can use it")
        return provider

    @cached_property
    def run_id(self) -> str:
        """The same for the same scenario and seed, wherever their files are."""
        text = self.scenario.model_dump_json(exclude={"folder", "plugins"}, exclude_defaults=True)
        return sha256(f"{self.world.seeds[0]} {text}".encode()).hexdigest()[:16]

    def decision_context(self, asker: str, tick: int) -> DecisionContext:
        if asker not in self._asking:
            self._asking[asker] = self.draws(f"decision/{asker}")
        self._asking[asker].tick = tick
        return DecisionContext(self.run_id, int(self.world.seeds[0]), tick, asker, self._asking[asker])

    def action(self, name: str, path: str) -> Action:
        action = self.actions.get(name, path)
        if missing := set(action.requires_modules) - {spec.kind for spec in self.scenario.modules}:
            raise ScenarioError(path, f"{name} needs the module {min(missing)}")
        self._check_columns(path, action.reads, action.writes)
        return action

    def transition(self, spec: Spec, path: str) -> Transition:
        return self._build(self.registry.transitions, spec, path)

    def draws(self, path: str) -> Draws:
        return Draws(self.world.seeds, self.world.population, path)

    def _made(self, slot: Slot[Factory[T]], spec: Spec, path: str) -> T:
        factory: Any = slot.get(spec.kind, f"{path}.kind")
        placed = PlacedSpec(spec.kind, spec.label, self.scenario.filled(spec.options, f"{path}.options"), path)
        what = f"{path}: the {slot.noun} {spec.kind!r}"
        try:
            # A class with no options has no need of an __init__.
            made: T = factory() if factory.__init__ is object.__init__ else factory(placed, self)
        except (SimulationError, OSError):
            raise
        except Exception as error:
            place = place_in_plugin(error)
            cause = f"{place}: {described(error)}" if place else described(error)
            raise PluginError(f"{what} cannot be made from (spec, ctx): {cause}") from error
        if not isinstance(made, slot.bases):
            wanted = " or ".join(base.__name__ for base in slot.bases)
            raise PluginError(f"{what} must be a {wanted}, and its factory returned {type(made).__name__}")
        if spec.options and not placed.looked_at:
            raise placed.error(next(iter(spec.options)), f"{spec.kind} takes no options")
        return made

    def _build(self, slot: Slot[Factory[C]], spec: Spec, path: str) -> C:
        component = self._made(slot, spec, path)
        check_declared(f"{path}: {spec.label}", component.reads, component.writes)
        component.name = spec.label
        # Keyed by name and not by place, so that adding a component leaves the others' draws alone.
        component.rng = self.draws(f"{slot.noun}/{spec.label}")
        self.components[path] = component
        return component

    def _add_module(self, spec: Spec, path: str) -> None:
        module = self.modules[spec.label] = self._build(self.registry.modules, spec, path)
        for column in returned(module.declare(), (list, tuple), f"{path}: declare", "a list of columns"):
            self.world.declare(_checked_column(column, path), module.name)
            module.reads += (column.key,)
            module.writes += (column.key,)
        for action in returned(module.actions(), (list, tuple), f"{path}: actions", "a list of actions"):
            if action.name in self.actions.entries or action.name in self.registry.actions.entries:
                raise ScenarioError(
                    path, f"{module.name} brings the action {action.name!r}, and so does another plugin"
                )
            self.actions.add(action.name, action)

    def _check_steps(self) -> None:
        writers: list[Component | Action] = [*self.components.values(), *self.actions.entries.values()]
        may_grow = any("agent" in writer.writes for writer in writers)
        for index, step in enumerate(self.scenario.steps):
            path = f"steps.{index}"
            if step.run:
                if not self.executors and self.policy.needs_executor:
                    raise ScenarioError("executors", "there is none to take the agents that the policy selects")
                self._flag(step.run.until, "run", f"{path}.run.until")
            if step.questionnaire and step.questionnaire.instrument not in self.instruments:
                cause = unknown("instrument", step.questionnaire.instrument, self.instruments)
                raise ScenarioError(f"{path}.questionnaire.instrument", cause)
            if chosen := step.intervene or step.questionnaire:
                path += ".intervene" if step.intervene else ".questionnaire"
                self._flag(chosen.agents.where, "agent", f"{path}.agents.where")
                if (last := max(chosen.agents.ids or [0])) >= self.world.population and not may_grow:
                    raise ScenarioError(f"{path}.agents.ids", f"there is no agent {last}")
            if step.intervene:
                for key, value in step.intervene.set.items():
                    self._check_value(key, value, f"{path}.set.{key}")
                for place, call in enumerate(step.intervene.calls):
                    if call.agent >= self.world.population and not may_grow:
                        raise ScenarioError(f"{path}.calls.{place}.agent", f"there is no agent {call.agent}")
                    action = self.action(call.action, f"{path}.calls.{place}.action")
                    checked(action.params, call.args, f"{path}.calls.{place}.args")

    def _check_value(self, key: str, value: Any, path: str) -> None:
        columns = {key: column for key, column in self.world.columns.items() if column.entity in ("agent", "run")}
        if key not in columns:
            raise ScenarioError(path, unknown("column", key, columns))
        try:
            cells(columns[key], [value])
        except Rejection as rejection:
            raise ScenarioError(path, rejection.detail) from None

    def _check_columns(self, path: str, reads: Iterable[str], writes: Iterable[str]) -> None:
        rows = set(self.world.tables) - {"run"}
        for key in [*reads, *(key for key in writes if key not in rows)]:
            if key not in self.world.columns and not key.startswith("env."):
                raise ScenarioError(path, unknown("column", key, self.world.columns))

    def _flag(self, key: str | None, entity: str, path: str) -> str | None:
        flags = [name for name, c in self.world.columns.items() if c.entity == entity and c.dtype == "bool"]
        if key is not None and key not in flags:
            raise ScenarioError(path, unknown(f"true-or-false column of {entity}s", key, flags))
        return key


def _checked_column(column: Column, path: str) -> Column:
    for what, given, known in (("type", column.dtype, get_args(DType)), ("merge rule", column.merge, get_args(Merge))):
        if given not in known:
            raise PluginError(f"{path}: {column.key} has an {unknown(what, str(given), known)}")
    try:
        return column if column.default is None else replace(column, default=cell(column, column.default))
    except Rejection as rejection:
        raise PluginError(f"{path}: the default {column.default!r} does not fit, as {rejection.detail}") from None


S = TypeVar("S", bound=Spec)


def _placed(section: str, specs: Sequence[S]) -> list[tuple[str, S]]:
    labels = [spec.label for spec in specs]
    for index, label in enumerate(labels):
        if label in labels[:index]:
            raise ScenarioError(f"{section}.{index}.name", f"{label!r} is used twice; give each its own name")
    return [(f"{section}.{index}", spec) for index, spec in enumerate(specs)]
