"""Estimate a live run by playing it through with every prompt rendered and none sent."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from simulation.core.assembly import Assembly
from simulation.core.decisions import Answer, Decision, DecisionContext, Request
from simulation.core.errors import ScenarioError
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.run import Progress, run
from simulation.core.scenario import Scenario
from simulation.llm.calls import Prompt
from simulation.llm.gateway import Gateway
from simulation.llm.options import Option
from simulation.llm.recordings import Usage
from simulation.plugins.llm import LLM, llm


class _Rehearsed(LLM):
    usage = Usage()
    shown: Prompt | None = None

    def decide(self, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
        prompts, answers = [], []
        for request in requests:
            site = self.site(request.action_space)
            prompts.append(site.render(request.values()))
            option = site.options[int(ctx.draws.one(request.agent_id) * len(site.options))]
            answers.append(Decision(request.agent_id, option.action.name, option.args or self._filler(option)))
        self.usage = self.usage.plus(self.gateway.estimate(self.role, prompts, len(prompts)))
        if requests:
            self.shown = self.site(requests[0].action_space).example(requests[0].values())
        return answers

    def _filler(self, option: Option) -> dict[str, Any]:
        """Text as long as a reply could make it, since what agents write comes back in later prompts."""
        schema, longest = option.action.params.model_json_schema(), 4 * self.role.decoding.max_tokens
        filler = {}
        for name in schema.get("required", ()):
            field = schema["properties"][name]
            length = min(field.get("maxLength", longest), longest)
            text = ("some text " * (length // 10 + 1))[:length]
            filler[name] = field.get("enum", [text if field.get("type") == "string" else 0])[0]
        return filler


def rehearse(
    scenario: Scenario, seed: int, registry: Registry, gateway: Gateway, progress: Progress | None = None
) -> Usage:
    """What a run's `llm` providers would use, if agents chose at random and no answer had to be asked for again."""
    total = Usage()
    for provider in _played(scenario, seed, registry, gateway, progress):
        total = total.plus(provider.usage)
    return total


def last_prompts(
    scenario: Scenario, seed: int, registry: Registry, gateway: Gateway, progress: Progress
) -> dict[str, Prompt]:
    """For each call site that a rehearsal reaches, one agent's prompt at the end of it."""
    played = _played(scenario, seed, registry, gateway, progress)
    return {each.site_name: each.shown for each in played if each.shown}


def _played(
    scenario: Scenario, seed: int, registry: Registry, gateway: Gateway, progress: Progress | None
) -> list[_Rehearsed]:
    providers: list[_Rehearsed] = []

    def rehearsed(spec: PlacedSpec, ctx: Context) -> LLM:
        providers.append(_Rehearsed(spec, ctx))
        return providers[-1]

    registry = registry.copy()
    registry.providers.entries["llm"] = partial(llm, live=rehearsed)
    gateway = gateway.for_rehearsal()
    Assembly(scenario, registry, [seed], gateway)
    if scenario.adapter or not providers:
        raise ScenarioError("providers", "none calls a model for each decision, so there is nothing to estimate")
    run(scenario, seed, registry, gateway=gateway, progress=progress)
    return providers
