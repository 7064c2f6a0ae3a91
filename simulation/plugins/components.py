"""What a focal agent brings to a prompt: who it is, and what it has done."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import JsonValue, PositiveInt

from simulation.core.actions import Call
from simulation.core.components import AgentComponent
from simulation.core.draws import Ids
from simulation.core.effects import Effect, Set
from simulation.core.errors import ScenarioError, unknown
from simulation.core.log import encode
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.core.world import Column, View


class PersonaOptions(Options):
    columns: list[str] = []
    # What every agent has in common.
    traits: dict[str, JsonValue] = {}


class Persona(AgentComponent):
    """A slot, under the module's name, with the agent's own cells of these columns."""

    concurrency_safe = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options = spec.parsed(PersonaOptions)
        ctx.scenario.limit_each(len(self.options.traits), f"{spec.path}.options.traits")
        self.reads = tuple(self.options.columns)
        if not all(key.startswith("agent.") for key in self.reads):
            raise spec.error("columns", "name columns of agents, as agent.NAME")

    def slots(self, view: View, ids: Ids, t: int) -> Mapping[str, Sequence[Any]]:
        personas = [dict(self.options.traits) for _ in range(len(ids))]
        for key in self.options.columns:
            name = key.removeprefix("agent.")
            for persona, value in zip(personas, view.column(key)[ids].tolist(), strict=True):
                persona[name] = value
        return {self.name: personas}


class MemoryOptions(Options):
    size: PositiveInt = 5
    # Parts of the observation to remember beside the action.
    keep: list[str] = []


class Memory(AgentComponent):
    """A slot, under the module's name, with the agent's latest actions, oldest first. They are kept in the world."""

    concurrency_safe = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options, self.path, self.modules = spec.parsed(MemoryOptions), spec.path, ctx.modules
        ctx.scenario.limit_each(self.options.size, f"{spec.path}.options.size")
        self.column = Column("agent", f"{spec.name}_entries", "list")

    def check(self) -> None:
        if self.options.keep:
            first = self.view.ids("agent")[:1]
            shown = [name for module in self.modules.values() for name in module.describe(module.view, first, 0)]
            if missing := set(self.options.keep) - set(shown):
                raise ScenarioError(f"{self.path}.options.keep", unknown("observation", min(missing), shown))

    def declare(self) -> Sequence[Column]:
        return [self.column]

    def slots(self, view: View, ids: Ids, t: int) -> Mapping[str, Sequence[Any]]:
        lists = ",".join([f"[{','.join(entries)}]" for entries in view.column(self.column.key)[ids].tolist()])
        return {self.name: json.loads(f"[{lists}]")}

    def after(self, view: View, call: Call, observation: Mapping[str, Any], t: int) -> Sequence[Effect]:
        entry = {"tick": t, "action": call.action, "args": call.args}
        for name in self.options.keep:
            entry[name] = observation[name]
        entries = (*view.cell(self.column.key, call.agent), encode(entry))
        return [Set(self.column.key, call.agent, entries[-self.options.size :])]


def register(registry: Registry) -> None:
    registry.modules.add("persona", Persona)
    registry.modules.add("memory", Memory)
