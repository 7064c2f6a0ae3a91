"""What an executor's agents see, as columns or as one request each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from simulation.core.actions import Action
from simulation.core.components import AgentComponent, Module
from simulation.core.decisions import Request
from simulation.core.draws import Ids
from simulation.core.errors import PluginError, returned, unknown
from simulation.core.registry import Context, PlacedSpec
from simulation.core.scenario import Options
from simulation.core.world import Array, View


class ObservingOptions(Options):
    # Columns of agents, as `agent.NAME`. `features` are numbers, for providers that compare agents.
    state: list[str] = []
    features: list[str] = []
    # Modules, by name. Left out, agents see what every module shows.
    observe: list[str] | None = None


def check_agent_columns(spec: PlacedSpec, ctx: Context, option: str, keys: Sequence[str], numbers: bool) -> None:
    columns = ctx.world.columns.values()
    known = [c.key for c in columns if c.entity == "agent" and not (numbers and c.dtype in ("str", "list"))]
    for key in keys:
        if key not in known:
            raise spec.error(option, unknown("column of numbers" if numbers else "column of agents", key, known))


class Observer:
    def __init__(
        self, spec: PlacedSpec, ctx: Context, options: ObservingOptions, components: Sequence[str] = ()
    ) -> None:
        check_agent_columns(spec, ctx, "state", options.state, numbers=False)
        check_agent_columns(spec, ctx, "features", options.features, numbers=True)
        self.options, self.reads = options, (*options.state, *options.features)
        suppliers = {name: module for name, module in ctx.modules.items() if isinstance(module, AgentComponent)}
        observed = list(ctx.modules) if options.observe is None else options.observe
        for option, names, known in (("components", components, suppliers), ("observe", observed, ctx.modules)):
            for name in names:
                if name not in known:
                    raise spec.error(option, unknown("module", name, known))
        self.components = [suppliers[name] for name in components]
        self.modules = [ctx.modules[name] for name in observed]

    def columns(self, view: View, agents: Ids, t: int) -> dict[str, Array]:
        return _joined([self._state(view, agents), *(_shown(m, m.observe, agents, t) for m in self.modules)])

    def names(self, view: View) -> list[str]:
        """The names that a request's values go by, found by looking at the first agent."""
        return list(_joined(self._parts(view, view.ids("agent")[:1], 0)))

    def requests(self, view: View, agents: Ids, t: int, action_space: Sequence[Action]) -> list[Request]:
        state, seen, slots = (_records(columns, len(agents)) for columns in self._parts(view, agents, t))
        columns = [view.column(key)[agents] for key in self.options.features]
        features = np.array(columns, float).T.tolist() if columns else [None] * len(agents)
        return [
            Request(agent, state[i], seen[i], action_space, features[i], slots[i])
            for i, agent in enumerate(agents.tolist())
        ]

    def _state(self, view: View, agents: Ids) -> dict[str, Array]:
        return {key.removeprefix("agent."): view.column(key).take(agents) for key in self.options.state}

    def _parts(self, view: View, agents: Ids, t: int) -> list[dict[str, Any]]:
        seen = _joined(_shown(module, module.describe, agents, t) for module in self.modules)
        return [self._state(view, agents), seen, _joined(_shown(p, p.slots, agents, t) for p in self.components)]


def _shown(module: Module, show: Callable[..., Mapping[str, Any]], agents: Ids, t: int) -> Mapping[str, Any]:
    columns = returned(show(module.view, agents, t), Mapping, f"the observe of {module.name}", "a dict")
    for name, values in columns.items():
        if not hasattr(values, "__len__") or len(values) != len(agents):
            raise PluginError(f"{module.name} must show {name} as a list with one value for each of the ids")
    return columns


def _records(columns: Mapping[str, Array | Sequence[Any]], count: int) -> list[dict[str, Any]]:
    lists = [values.tolist() if isinstance(values, np.ndarray) else values for values in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)] or [{} for _ in range(count)]


def _joined(parts: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    joined: dict[str, Any] = {}
    for part in parts:
        for name, values in part.items():
            if name in joined:
                raise PluginError(f"an agent is shown two things called {name!r}; narrow `observe` or `state`")
            joined[name] = values
    return joined
