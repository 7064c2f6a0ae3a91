"""A plugin file: one module, two actions and four opponents."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from pydantic import PositiveInt

from simulation.kit import (
    Action,
    ActionContext,
    Call,
    Column,
    Context,
    Draws,
    Effect,
    Generator,
    Ids,
    Inc,
    Module,
    Options,
    PlacedSpec,
    Registry,
    Request,
    Set,
    SetColumn,
    View,
    rule_provider,
)


class Rules(Options):
    reward: int = 3
    sucker: int = 0
    temptation: int = 5
    punishment: int = 1
    # How many rounds an agent remembers.
    memory: PositiveInt = 10


class Dilemma(Module):
    group_size = 2

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.rules = rules = spec.parsed(Rules)
        self.payoffs = {
            ("cooperate", "cooperate"): rules.reward,
            ("cooperate", "defect"): rules.sucker,
            ("defect", "cooperate"): rules.temptation,
            ("defect", "defect"): rules.punishment,
        }

    def declare(self) -> Sequence[Column]:
        return [
            Column("agent", "opponent", "bool"),
            Column("agent", "move", "str"),
            Column("agent", "history", "list"),
            Column("agent", "score", "int", merge="sum"),
        ]

    def actions(self) -> Sequence[Action]:
        def move(call: Call, ctx: ActionContext) -> list[Effect]:
            return [Set("agent.move", call.agent, call.action)]

        return [
            Action("cooperate", "Cooperate with the other player.", move, writes=("agent.move",)),
            Action("defect", "Defect against the other player.", move, fallback=True, writes=("agent.move",)),
        ]

    def initialize(self, view: View, rng: Draws) -> Sequence[Effect]:
        agents = view.ids("agent")
        return [SetColumn("agent.opponent", agents, np.asarray(agents % 2, bool))]

    def describe(self, view: View, ids: Ids, t: int) -> Mapping[str, Any]:
        fields = ("round", "own", "partner", "payoff")
        histories = view.column("agent.history")[ids]
        return {
            "payoffs": [self.rules.model_dump(exclude={"memory"})] * len(ids),
            "round": [t + 1] * len(ids),
            "score": view.column("agent.score")[ids],
            "history": [[dict(zip(fields, played, strict=True)) for played in history] for history in histories],
        }

    def step(self, view: View, t: int, rng: Draws) -> Sequence[Effect]:
        effects: list[Effect] = []
        for pair in view.selected.reshape(-1, 2).tolist():
            for agent, partner in (pair, pair[::-1]):
                moves = view.cell("agent.move", agent), view.cell("agent.move", partner)
                history = (*view.cell("agent.history", agent), (t + 1, *moves, self.payoffs[moves]))
                effects.append(Set("agent.history", agent, history[-self.rules.memory :]))
                effects.append(Inc("agent.score", agent, self.payoffs[moves]))
        return effects


def tit_for_tat(request: Request, rng: Generator) -> str:
    history = request.observation["history"]
    return history[-1]["partner"] if history else "cooperate"


def register(registry: Registry) -> None:
    registry.modules.add("dilemma", Dilemma)
    for name, rule in {
        "tit_for_tat": tit_for_tat,
        "random": lambda request, rng: rng.choice(["cooperate", "defect"]),
        "always_cooperate": lambda request, rng: "cooperate",
        "always_defect": lambda request, rng: "defect",
    }.items():
        registry.providers.add(name, rule_provider(name, 0, rule))
