"""An example of what each call site is given, from a few ticks in which no model is called."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from simulation.core.decisions import Answer, Decision, DecisionContext, Request
from simulation.core.errors import SimulationError
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.run import run
from simulation.core.scenario import Scenario
from simulation.llm.gateway import Gateway
from simulation.plugins.llm import LLM, llm

# Enough for memories to fill in a small population. A large one is watched for fewer ticks, or not at all.
_AGENT_TICKS = 1_200
_MOST_TICKS, _FEW_TICKS = 50, 3


class _Watched(LLM):
    def decide(self, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
        answers = []
        for self.latest in requests:
            options = self.site(self.latest.action_space).options
            option = options[int(ctx.draws.one(self.latest.agent_id) * len(options))]
            texts = {name: field.annotation is str for name, field in option.action.params.model_fields.items()}
            args = option.args or {name: "An example." if text else 0 for name, text in texts.items()}
            answers.append(Decision(self.latest.agent_id, option.action.name, args))
        return answers


def examples_of(scenario: Scenario, registry: Registry) -> dict[str, Any]:
    """For each call site that is reached, its `example`."""
    ticks = _MOST_TICKS if scenario.population.n * _MOST_TICKS <= _AGENT_TICKS else _FEW_TICKS
    if not scenario.call_sites or scenario.adapter or scenario.population.n > _AGENT_TICKS:
        return {}
    # A role that waits for a model is given one, or its call sites would never be reached.
    waiting = [role.get("model") for role in scenario.roles.values() if isinstance(role, dict)]
    settings: dict[str, Any] = {
        f"params.{name}": "example"
        for name, value in scenario.params.items()
        if not value and f"${{{name}}}" in waiting
    }
    for index, step in enumerate(scenario.steps):
        if step.run:
            settings[f"steps.{index}.run.ticks"] = max(1, min(ticks, step.run.ticks or ticks))
    providers: list[_Watched] = []

    def watched(spec: PlacedSpec, ctx: Context) -> LLM:
        providers.append(_Watched(spec, ctx))
        return providers[-1]

    registry = registry.copy()
    registry.providers.entries["llm"] = partial(llm, live=watched)
    # An example is a convenience, and a provider that needs real answers merely leaves its call site without one.
    with suppress(SimulationError):
        run(scenario.changed(settings), 0, registry, gateway=Gateway(replay=True))
    return {provider.site_name: provider.example() for provider in providers if provider.latest}
