"""Providers that stand on another, to ask it less. Each decision's provenance says where it really came from."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

import numpy as np
from pydantic import PositiveInt

from simulation.core.actions import Action
from simulation.core.decisions import Answer, Decision, DecisionContext, Failure, Provider, Request, ask
from simulation.core.errors import ScenarioError, unknown
from simulation.core.log import encode
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options


class Composite(Provider):
    def __init__(self, spec: PlacedSpec, ctx: Context, inner: str) -> None:
        self.path = f"{spec.path}.options"
        self.inner = ctx.provider(inner, f"{self.path}.provider")
        self.reads_prompt, self.scheduling = self.inner.reads_prompt, self.inner.scheduling
        self.counts: Counter[str] = Counter(requests=0, asked=0)

    def accept(self, names: Sequence[str], action_space: Sequence[Action], path: str) -> None:
        self.inner.accept(names, action_space, f"{self.path}.provider")

    def ask_inner(self, asked: Sequence[Request], of: int, ctx: DecisionContext) -> dict[int, Answer]:
        self.counts.update(requests=of, asked=len(asked))
        return {answer.agent_id: answer for answer in ask(self.inner, asked, ctx)} if asked else {}

    def audit(self) -> Mapping[str, float]:
        return dict(self.counts)

    def get_state(self) -> Any:
        return self.counts

    def set_state(self, state: Any) -> None:
        self.counts = Counter(state)


def fingerprint(request: Request) -> str:
    """Equal for requests that differ only in whose they are."""
    actions = [(action.name, action.description) for action in request.action_space]
    parts = [request.state, request.observation, request.slots, request.features, actions]
    return blake2b(encode(parts).encode(), digest_size=16).hexdigest()


class CacheOptions(Options):
    provider: str


class Cache(Composite):
    """One answer for all equal requests. That removes their variance, which is why nothing uses it unasked."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        super().__init__(spec, ctx, spec.parsed(CacheOptions).provider)
        self.known: dict[str, Any] = {}

    def decide(self, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
        keys = {request.agent_id: fingerprint(request) for request in requests}
        new: dict[str, Request] = {}
        for request in sorted(requests, key=lambda request: request.agent_id):
            if keys[request.agent_id] not in self.known:
                new.setdefault(keys[request.agent_id], request)
        answers = self.ask_inner(list(new.values()), len(requests), ctx)
        for agent, answer in answers.items():
            if isinstance(answer, Decision):
                self.known[keys[agent]] = answer.action, dict(answer.args)
        # A failure is not an answer to share: the others with that request are asked themselves.
        unanswered = [r for r in requests if r.agent_id not in answers and keys[r.agent_id] not in self.known]
        answers |= self.ask_inner(unanswered, 0, ctx)
        return [answers.get(agent) or self._reused(agent, key) for agent, key in keys.items()]

    def _reused(self, agent: int, key: str) -> Decision:
        action, args = self.known[key]
        return Decision(agent, action, args, "cache")

    def get_state(self) -> Any:
        return [self.counts, self.known]

    def set_state(self, state: Any) -> None:
        self.counts, self.known = Counter(state[0]), state[1]


class PrototypeOptions(Options):
    provider: str
    per_group: PositiveInt = 3
    # Agents are alike if these values of their requests are equal, and each feature is in the same of `bins` quantiles.
    group_by: list[str] = []
    bins: PositiveInt = 4


class Prototype(Composite):
    """Asks for a few agents of each group, drawn anew each tick. Each of the rest takes one of those answers."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options = spec.parsed(PrototypeOptions)
        ctx.scenario.limit("entries", self.options.bins, f"{spec.path}.options.bins")
        super().__init__(spec, ctx, self.options.provider)

    def accept(self, names: Sequence[str], action_space: Sequence[Action], path: str) -> None:
        super().accept(names, action_space, path)
        for name in self.options.group_by:
            if name not in names:
                raise ScenarioError(f"{self.path}.group_by", unknown("value", name, names))

    def decide(self, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
        if not requests:
            return []
        features = np.array([request.features or [0] for request in requests])
        edges = np.quantile(features, np.linspace(0, 1, self.options.bins + 1)[1:-1], axis=0)
        bins = (features[:, None] > edges).sum(axis=1).tolist()
        # Its own draws, or being picked would depend on the very number that decides the inner provider's answer.
        agents = np.array([request.agent_id for request in requests])
        picks, groups = self.rng.uniform(agents, 1).tolist(), defaultdict(list)
        for place in self.rng.uniform(agents).argsort().tolist():
            values = requests[place].values()
            groups[encode([bins[place], [values[name] for name in self.options.group_by]])].append(place)
        few = self.options.per_group
        answers = self.ask_inner([requests[p] for group in groups.values() for p in group[:few]], len(requests), ctx)
        for group in groups.values():
            heard = [answers[requests[place].agent_id] for place in group[:few]]
            for place in group[few:]:
                agent, like = requests[place].agent_id, heard[int(picks[place] * len(heard))]
                answers[agent] = (
                    Decision(agent, like.action, like.args, "prototype")
                    if isinstance(like, Decision)
                    else Failure(agent, f"its prototype, agent {like.agent_id}, failed: {like.reason}", like.fallback)
                )
        return [answers[request.agent_id] for request in requests]


def register(registry: Registry) -> None:
    registry.providers.add("cache", Cache)
    registry.providers.add("prototype", Prototype)
