"""The rules of the game, on arrays: the same code plays one seed or ten thousand."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt, create_model, model_validator

from simulation.core.actions import Action, ActionContext, Call, Choice
from simulation.core.components import Metric, Module, Transition
from simulation.core.draws import Draws, Ids
from simulation.core.effects import Effect, Set, SetColumn
from simulation.core.errors import ScenarioError, unknown
from simulation.core.log import EventLog
from simulation.core.registry import Context, PlacedSpec
from simulation.core.scenario import Options
from simulation.core.world import Array, Column, View
from simulation.plugins.naming_game.memory import Memory

SILENT = -1


class GameOptions(Options):
    names: list[str] = Field(["Q", "M"], min_length=2)
    memory: PositiveInt = 5
    match: int = Field(100, ge=-(10**6), le=10**6)
    mismatch: int = Field(-50, ge=-(10**6), le=10**6)
    committed: NonNegativeInt = 0
    # The score that an agent is shown: the sum over its memory, or over the whole run.
    score: Literal["window", "cumulative"] = "window"
    # A run has converged after `streak_rounds` rounds' worth of successes in a row, or else at the end of the first
    # round whose success rate passes `success_rate`.
    convergence: Literal["streak", "success_rate"] = "streak"
    streak_rounds: PositiveInt = 3
    success_rate: float = Field(0.95, ge=0, lt=1)
    max_rounds: PositiveInt = 500

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if len(set(self.names)) < len(self.names) or "" in self.names:
            raise ValueError("the names must differ from one another, and none can be empty")
        if self.memory > 63 or Memory(len(self.names), self.memory).base ** self.memory >= 2**63:
            raise ValueError(f"a memory of {self.memory} is too long for {len(self.names)} names")
        return self


class NamingGame(Module):
    stackable = True
    group_size = 2

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options = options = spec.parsed(GameOptions)
        if options.committed > ctx.scenario.population.n:
            raise spec.error("committed", f"there are only {ctx.scenario.population.n} agents")
        ctx.scenario.limit("names", len(options.names), f"{spec.path}.options.names")
        ctx.scenario.limit("ticks", options.max_rounds * ctx.scenario.population.n, f"{spec.path}.options.max_rounds")
        self.names = options.names
        self.memory = Memory(len(options.names), options.memory)

    def declare(self) -> Sequence[Column]:
        return [
            Column("agent", "said", "int", SILENT),
            Column("agent", "memory", "int"),
            Column("agent", "score", "int"),
            Column("agent", "committed", "bool"),
            Column("run", "interactions", "int"),
            Column("run", "round_successes", "int"),
            Column("run", "streak", "int"),
            Column("run", "winner", "str"),
            Column("run", "finished", "bool"),
        ]

    def actions(self) -> Sequence[Action]:
        def say(call: Call, ctx: ActionContext) -> list[Effect]:
            return [Set("agent.said", call.agent, self.said(call.args))]

        name: Any = Literal[tuple(self.names)]
        params = create_model("Say", __base__=Options, name=(name, ...))
        return [
            Action("say", "Say a name to your partner.", say, params, writes=("agent.said",)),
            # Falling back on a name would manufacture a consensus on it.
            Action("stay_silent", "Say nothing. The interaction fails.", say, fallback=True, writes=("agent.said",)),
        ]

    def said(self, args: Mapping[str, Any]) -> int:
        return self.names.index(args["name"]) if args else SILENT

    def initialize(self, view: View, rng: Draws) -> Sequence[Effect]:
        committed = view.agents_of(view.live)[:, : self.options.committed].ravel()
        return [SetColumn("agent.committed", committed, np.ones(len(committed), bool))]

    def observe(self, view: View, ids: Ids, t: int) -> Mapping[str, Array]:
        return {"memory": view.column("agent.memory").take(ids)}

    def describe(self, view: View, ids: Ids, t: int) -> Mapping[str, Array | Sequence[Any]]:
        cells = zip(view.column("agent.memory")[ids].tolist(), view.column("agent.score")[ids].tolist(), strict=True)
        seen = [self.inputs(memory, total) for memory, total in cells]
        return {name: [each[name] for each in seen] for name in self.inputs(0)}

    def inputs(self, memory: int, total: int | None = None) -> dict[str, Any]:
        """What a call site can show an agent who has this memory and this total. With no total, the memory is all."""
        history: list[dict[str, Any]] = [
            {
                "own": self.names[own],
                "partner": self.names[partner],
                "payoff": self.options.match if own == partner else self.options.mismatch,
            }
            for own, partner in self.memory.decode(memory)
        ]
        if total is None or self.options.score == "window":
            total = sum(entry["payoff"] for entry in history)
        return {"history": history, "score": total}

    def step(self, view: View, t: int, rng: Draws) -> Sequence[Effect]:
        agents = view.selected
        own = view.column("agent.said").take(agents)
        heard = np.empty_like(own)
        heard[0::2], heard[1::2] = own[1::2], own[0::2]
        matched = own == heard
        before = view.column("agent.memory").take(agents)
        memory = self.memory.after(before, own, heard)
        payoff = matched * (self.options.match - self.options.mismatch) + self.options.mismatch
        if np.count_nonzero(own == SILENT):
            # Nothing was exchanged, so there is nothing to remember or to pay.
            spoke = (own != SILENT) & (heard != SILENT)
            matched, memory, payoff = matched & spoke, np.where(spoke, memory, before), payoff * spoke
        return [
            SetColumn("agent.memory", agents, memory),
            SetColumn("agent.score", agents, view.column("agent.score").take(agents) + payoff),
            *self._tally(view, t, matched[0::2].reshape(len(view.live), -1)),
        ]

    def _tally(self, view: View, t: int, success: Array) -> list[Effect]:
        """`success` has a row for each run, and a column for each of the tick's interactions."""
        runs, n, pairs = view.live, view.population, success.shape[1]
        played = (t + 1) * pairs
        last_failure = (~success * np.arange(1, pairs + 1)).max(axis=1)
        streak = view.column("run.streak").take(runs) * (last_failure == 0) + (pairs - last_failure)
        successes = success.sum(axis=1)
        if t * pairs % n:
            successes += view.column("run.round_successes").take(runs)
        effects: list[Effect] = [
            SetColumn("run.interactions", runs, np.full(len(runs), played)),
            SetColumn("run.round_successes", runs, successes),
            SetColumn("run.streak", runs, streak),
        ]
        if self.options.convergence == "streak":
            converged = runs[streak >= self.options.streak_rounds * n]
        else:
            converged = runs[:0] if played % n else runs[successes / n > self.options.success_rate]
        if len(converged):
            commonest = self.speakers(view, converged).argmax(axis=1).tolist()
            effects.append(SetColumn("run.winner", converged, [self.names[name] for name in commonest]))
        finished = runs if played >= self.options.max_rounds * n else converged
        if len(finished):
            effects.append(SetColumn("run.finished", finished, np.ones(len(finished), bool)))
        return effects

    def speakers(self, view: View, runs: Ids) -> Ids:
        """For each run, how many of its agents last said each name."""
        said = view.column("agent.said").reshape(-1, view.population).take(runs, axis=0)
        kinds = len(self.names) + 1
        cells = said + (np.arange(len(runs)) * kinds - SILENT)[:, None]
        return np.bincount(cells.ravel(), minlength=len(runs) * kinds).reshape(-1, kinds)[:, 1:]


def game_of(spec: PlacedSpec, ctx: Context) -> NamingGame:
    for module in ctx.modules.values():
        if isinstance(module, NamingGame):
            return module
    raise ScenarioError(f"{spec.path}.kind", f"{spec.kind} needs the module naming_game")


class SayNames(Transition):
    stackable = True
    writes = ("agent.said",)

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        spec.parsed(Options)
        self.game = game_of(spec, ctx)

    def apply(self, view: View, agents: Ids, choices: Ids, action_space: Sequence[Choice]) -> Sequence[Effect]:
        said = np.array([self.game.said(choice.args) for choice in action_space])
        return [SetColumn("agent.said", agents, said.take(choices))]


class SuccessRate(Metric):
    """The share of the latest round's interactions that matched."""

    stackable = True
    reads = ("run.interactions", "run.round_successes")

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        spec.parsed(Options)

    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Array:
        this_round = (view.column("run.interactions").take(runs) - 1) % view.population + 1
        return view.column("run.round_successes").take(runs) / this_round


class LengthOptions(Options):
    unit: Literal["interactions", "rounds"]
    # The metric that is empty for a run which the cap stopped. A multiverse reads this, to report such times apart.
    censored_unless: str | None = None


class GameLength(Metric):
    stackable = True
    reads = ("run.interactions",)

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.unit = spec.parsed(LengthOptions).unit

    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Array:
        interactions = view.column("run.interactions").take(runs)
        return interactions / view.population if self.unit == "rounds" else interactions


class NameOptions(Options):
    name: str


class NameShare(Metric):
    """Among the agents who have spoken, the share whose latest word was this name."""

    stackable = True
    reads = ("agent.said",)

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.game, name = game_of(spec, ctx), spec.parsed(NameOptions).name
        if name not in self.game.names:
            raise spec.error("name", unknown("name", name, self.game.names))
        self.index = self.game.names.index(name)

    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Array:
        speakers = self.game.speakers(view, runs)
        return speakers[:, self.index] / np.maximum(speakers.sum(axis=1), 1)
