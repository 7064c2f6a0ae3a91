"""The `llm` provider: each decision is a live call at a declared call site."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from simulation.core.actions import Action, Choice
from simulation.core.decisions import FREE, Answer, Cost, Decision, DecisionContext, Failure, Note, Provider, Request
from simulation.core.errors import ScenarioError, unknown
from simulation.core.registry import Context, Factory, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.llm.calls import Key
from simulation.llm.gateway import Gateway
from simulation.llm.site import Outcome, Question, Site, declarations
from simulation.llm.specification import Measurements, example


class LLMOptions(Options):
    call_site: str
    # The provider that decides for as long as the role names no model.
    otherwise: str | None = None


def gateway_of(spec: PlacedSpec, ctx: Context) -> Gateway:
    if not isinstance(ctx.gateway, Gateway):
        raise ScenarioError(spec.path, "this provider calls a model, and the run was given no gateway")
    return ctx.gateway


class LLM(Provider):
    reads_prompt = True
    latest: Request | None = None

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.site_name = name = spec.parsed(LLMOptions).call_site
        roles, sites = declarations(ctx.scenario)
        if name not in sites:
            raise spec.error("call_site", unknown("call site", name, sites))
        self.declaration = sites[name]
        self.role = roles[self.declaration.role]
        self.scheduling = "sequential" if self.declaration.scheduling == "sequential" else "simultaneous"
        self.gateway = gateway_of(spec, ctx)
        self.measurements = Measurements()
        self._sites: dict[tuple[Action, ...], Site] = {}

    def site(self, actions: Sequence[Action]) -> Site:
        if (key := tuple(actions)) not in self._sites:
            self._sites[key] = Site(self.site_name, self.declaration, self.role, actions)
        return self._sites[key]

    def accept(self, names: Sequence[str], action_space: Sequence[Action], path: str) -> None:
        site = self.site(action_space)
        if missing := self.declaration.signature.inputs.keys() - set(names):
            raise ScenarioError(f"{site.path}.signature.inputs", unknown("input", min(missing), names))
        if not self.gateway.replay:
            self.gateway.endpoint(self.role, f"roles.{self.declaration.role}")

    def decide(self, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
        answers: dict[int, Answer] = {}
        self.latest = requests[-1] if requests else self.latest
        for actions in dict.fromkeys(tuple(request.action_space) for request in requests):
            site = self.site(actions)
            alike = [request for request in requests if tuple(request.action_space) == actions]
            agents = np.array([request.agent_id for request in alike])
            orders, uniforms = site.orders(ctx.draws, agents).tolist(), ctx.draws.uniform(agents).tolist()
            run = f"{ctx.run_id}/{ctx.asker}"
            questions = [
                Question(Key(run, ctx.tick, request.agent_id), request.values(), order, uniform)
                for request, order, uniform in zip(alike, orders, uniforms, strict=True)
            ]
            for request, outcome in zip(alike, site.ask(self.gateway, questions), strict=True):
                self.measurements.add(outcome)
                answers[request.agent_id] = _answer(request.agent_id, site, outcome)
        return [answers[request.agent_id] for request in requests]

    def get_state(self) -> Any:
        return self.measurements.model_dump(mode="json")

    def set_state(self, state: Any) -> None:
        self.measurements = Measurements.model_validate(state)

    def specification(self) -> Mapping[str, Any]:
        added: dict[str, Any] = {"measured": {self.name: self.measurements.document(self.site_name)}}
        return added | ({"call_sites": {self.site_name: {"example": self.example()}}} if self.latest else {})

    def example(self) -> dict[str, Any]:
        assert self.latest
        return example(self.declaration, self.latest.values(), self.latest.action_space)


def _answer(agent: int, site: Site, outcome: Outcome) -> Answer:
    cost = FREE
    for reply in (attempt.reply for attempt in outcome.attempts):
        cost = cost.plus(Cost(1, reply.input_tokens, reply.output_tokens, reply.money or 0))
    retries = len(outcome.attempts) - 1
    counts: dict[str, Any] = {"cost": cost, "retries": retries, "parse_failures": retries + (not outcome.parse_ok)}
    counts["trace"] = list(_trace(site, outcome))
    choice = None if outcome.option is None else Choice(site.options[outcome.option].action.name, outcome.args)
    if choice and outcome.parse_ok:
        return Decision(agent, choice.action, choice.args, "llm", **counts)
    return Failure(agent, outcome.attempts[-1].reading.detail, choice, **counts)


def _trace(site: Site, outcome: Outcome) -> Iterator[Note]:
    if outcome.dropped:
        yield Note("over_budget", {"dropped": outcome.dropped})
    for number, attempt in enumerate(outcome.attempts):
        prompt, reply, reading = attempt.prompt, attempt.reply, attempt.reading
        if number:
            yield Note("retry", {"attempt": number})
        if not number or prompt != outcome.attempts[number - 1].prompt:
            messages = [message._asdict() for message in prompt.messages]
            tools = {"tools": [tool._asdict() for tool in prompt.tools]} if prompt.tools else {}
            yield Note("prompt", {"call_site": site.name, "messages": messages, **tools})
        for fault in reply.transport_retries:
            yield Note("transport_retry", {"fault": fault})
        shown = ("text", "finish", "tool_calls", "model", "fingerprint", "input_tokens", "output_tokens")
        yield Note("raw_answer", {name: getattr(reply, name) for name in shown})
        if reading.problem:
            yield Note("parse_failure", {"problem": reading.problem, "detail": reading.detail})


class _NoModel(Provider):
    def __init__(self, other: Provider) -> None:
        self.other, self.scheduling, self.reads_prompt = other, other.scheduling, other.reads_prompt

    def accept(self, names: Sequence[str], action_space: Sequence[Action], path: str) -> None:
        self.other.accept(names, action_space, path)

    def decide(self, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
        return self.other.decide(requests, ctx)


def llm(spec: PlacedSpec, ctx: Context, live: Factory[Provider] = LLM) -> Provider:
    options, scenario = spec.parsed(LLMOptions), ctx.scenario
    match scenario.filled(scenario.call_sites.get(options.call_site), f"call_sites.{options.call_site}"):
        case {"role": str(name)} if options.otherwise:
            role = scenario.filled(scenario.roles.get(name), f"roles.{name}")
            if isinstance(role, dict) and role.get("model", "") is None:
                return _NoModel(ctx.provider(options.otherwise, f"{spec.path}.options.otherwise"))
    return live(spec, ctx)


def register(registry: Registry) -> None:
    registry.providers.add("llm", llm)
