"""A model built wholly in code: everyone with money gives one coin to someone at random, and inequality grows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulation.kit import (
    EventLog,
    ExecutorSpec,
    Generator,
    Ids,
    Metric,
    MetricSpec,
    Population,
    Registry,
    Request,
    RuleProvider,
    Run,
    Scenario,
    Spec,
    Step,
    View,
)


class Gini(Metric):
    reads = ("agent.balance",)

    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Sequence[Any]:
        shares = np.sort(view.column("agent.balance")).cumsum() / view.column("agent.balance").sum()
        return [1 - (2 * shares.sum() - 1) / len(shares)]


def giver(agents: int) -> RuleProvider:
    def give(request: Request, rng: Generator) -> str | tuple[str, dict[str, int]]:
        if not request.observation["balance"]:
            return "hold"
        return "transfer", {"to": rng.choice(range(agents)), "amount": 1}

    return RuleProvider(give)


def register(registry: Registry) -> None:
    registry.providers.add("giver", lambda spec, ctx: giver(ctx.scenario.population.n))
    registry.metrics.add("gini", lambda spec, ctx: Gini())


def scenario() -> Scenario:
    return Scenario(
        name="ledger",
        description="Random gifts of one coin, from an equal start. It is built wholly in code.",
        population=Population(n=50),
        modules=[Spec(kind="ledger", options={"opening_balance": 5})],
        providers=[Spec(kind="giver")],
        executors=[ExecutorSpec(kind="focal", options={"provider": "giver", "actions": ["transfer", "hold"]})],
        metrics=[
            MetricSpec(kind="gini", every=1),
            MetricSpec(kind="column_mean", name="mean_balance", options={"column": "agent.balance"}),
        ],
        steps=[Step(run=Run(ticks=30))],
    )
