"""A provider fitted to a trace: it samples what was decided in the most similar situations."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import PositiveInt

from simulation.core.actions import Action
from simulation.core.decisions import Answer, Decision, DecisionContext, Failure, Provider, Request, ask
from simulation.core.errors import SimulationError
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.replay import opened
from simulation.core.scenario import Options


class SurrogateOptions(Options):
    # The trace is a finished run's folder, or what `provider` decides in this run's first `warmup` ticks, or both.
    run: str | None = None
    provider: str | None = None
    warmup: PositiveInt = 1
    neighbours: PositiveInt = 10


class Surrogate(Provider):
    """Similar means near in standardised `features`. Equally near decisions are all kept, so ties favour none."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options = options = spec.parsed(SurrogateOptions)
        self.teacher = ctx.provider(options.provider, f"{spec.path}.options.provider") if options.provider else None
        self.reads_prompt = bool(self.teacher and self.teacher.reads_prompt)
        self.samples: list[Any] = []
        self._fitted: Any = None
        if options.run:
            folder = ctx.scenario.path(options.run, f"{spec.path}.options.run")
            try:
                self.fit(list(read_trace(folder)))
            except SimulationError as error:
                raise spec.error("run", str(error)) from None
        if not self.teacher and not self.samples:
            raise spec.error("run", "give a `provider` to learn from, or a run whose focal executor listed `features`")

    def accept(self, names: Sequence[str], action_space: Sequence[Action], path: str) -> None:
        if self.teacher:
            self.teacher.accept(names, action_space, path)

    def fit(self, trace: Sequence[tuple[Request, Decision]]) -> None:
        in_order = sorted(trace, key=lambda pair: pair[0].agent_id)
        self.set_state(self.samples + [[list(r.features or ()), d.action, dict(d.args)] for r, d in in_order])

    def decide(self, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
        if not all(request.features for request in requests):
            raise SimulationError(f"{self.name} compares agents by their features; list the executor's `features`")
        if self.teacher and ctx.tick < self.options.warmup:
            answers = ask(self.teacher, requests, ctx)
            self.fit([(r, answer) for r, answer in zip(requests, answers, strict=True) if isinstance(answer, Decision)])
            return answers
        if not self.samples or not requests:
            return [Failure(request.agent_id, "there was no decision to learn from") for request in requests]
        decisions = []
        for request, near in zip(requests, self._nearest([request.features for request in requests]), strict=True):
            _, action, args = self.samples[ctx.rng(request.agent_id).choice(near)]
            decisions.append(Decision(request.agent_id, action, args, "surrogate"))
        return decisions

    def _nearest(self, features: Sequence[Any]) -> list[list[int]]:
        from scipy.spatial import KDTree

        if {len(each) for each in features} != {len(self.samples[0][0])}:
            raise SimulationError(f"{self.name} was fitted to {len(self.samples[0][0])} features; list the same ones")
        if self._fitted is None:
            points = np.array([sample[0] for sample in self.samples])
            scale = np.where(points.std(axis=0) > 0, points.std(axis=0), 1)
            self._fitted = KDTree(points / scale), scale
        tree, scale = self._fitted
        distinct, places = np.unique(np.array(features) / scale, axis=0, return_inverse=True)
        reach = tree.query(distinct, [min(self.options.neighbours, len(self.samples))])[0][:, 0]
        near = tree.query_ball_point(distinct, reach * (1 + 1e-9), return_sorted=True)
        return [near[place] for place in places]

    def audit(self) -> Mapping[str, float]:
        return {"samples": len(self.samples)}

    def get_state(self) -> Any:
        return self.samples

    def set_state(self, state: Any) -> None:
        self.samples, self._fitted = state, None


def read_trace(run: Path) -> Iterator[tuple[Request, Decision]]:
    """A run's focal decisions that have features, each with what its agent saw."""
    seen: dict[int, Request] = {}
    with opened(run) as log:
        for event in log.where("agent IS NOT NULL AND +kind IN ('observation', 'decision')"):
            data, agent = event.data, event.agent or 0
            if event.kind == "observation":
                seen[agent] = Request(agent, data["state"], data["observation"], (), data.get("features"))
            elif data["provenance"] not in ("manual", "interview") and agent in seen and seen[agent].features:
                yield seen.pop(agent), Decision(agent, data["action"], data["args"], data["provenance"])


def register(registry: Registry) -> None:
    registry.providers.add("surrogate", Surrogate)
