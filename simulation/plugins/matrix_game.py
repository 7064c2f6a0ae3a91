"""A symmetric game for two, played again and again."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from pydantic import Field, FiniteFloat, create_model

from simulation.core.actions import Action, ActionContext, Call, Choice
from simulation.core.components import Module, Transition
from simulation.core.draws import Draws, Ids
from simulation.core.effects import Effect, Set, SetColumn
from simulation.core.errors import ScenarioError
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.core.world import Array, Column, View

NO_MOVE = -1


class GameOptions(Options):
    # What a player gets, by its own move and then its partner's.
    payoffs: dict[str, dict[str, FiniteFloat]] = Field(min_length=2)


class MatrixGame(Module):
    """A pair in which either player abstains scores nothing."""

    stackable = True
    group_size = 2

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        payoffs = spec.parsed(GameOptions).payoffs
        self.moves = list(payoffs)
        for move, row in payoffs.items():
            if row.keys() != payoffs.keys():
                raise spec.error(f"payoffs.{move}", f"give a payoff against each of {', '.join(self.moves)}")
        # The extra row and column of zeros is where NO_MOVE lands.
        self.payoffs = np.pad([[payoffs[own][other] for other in self.moves] for own in self.moves], (0, 1))

    def declare(self) -> Sequence[Column]:
        moves = [Column("agent", name, "int", NO_MOVE) for name in ("move", "partner_move")]
        return [*moves, Column("agent", "score", "float")]

    def actions(self) -> Sequence[Action]:
        def play(call: Call, ctx: ActionContext) -> list[Effect]:
            return [Set("agent.move", call.agent, self.move(call.args))]

        move: Any = Literal[tuple(self.moves)]
        params = create_model("Play", __base__=Options, move=(move, ...))
        return [
            Action("play", "Make a move.", play, params, writes=("agent.move",)),
            Action("abstain", "Make no move.", play, fallback=True, writes=("agent.move",)),
        ]

    def move(self, args: Mapping[str, Any]) -> int:
        return self.moves.index(args["move"]) if args else NO_MOVE

    def observe(self, view: View, ids: Ids, t: int) -> Mapping[str, Array]:
        return {name: view.column(f"agent.{name}")[ids] for name in ("move", "partner_move", "score")}

    def describe(self, view: View, ids: Ids, t: int) -> Mapping[str, Array]:
        seen, names = self.observe(view, ids, t), np.array([*self.moves, ""])
        return {"move": names[seen["move"]], "partner_move": names[seen["partner_move"]], "score": seen["score"]}

    def step(self, view: View, t: int, rng: Draws) -> Sequence[Effect]:
        agents = view.selected
        own = view.column("agent.move")[agents]
        other = own.reshape(-1, 2)[:, ::-1].ravel()
        score = view.column("agent.score")[agents] + self.payoffs[own, other]
        return [SetColumn("agent.partner_move", agents, other), SetColumn("agent.score", agents, score)]


class PlayMoves(Transition):
    stackable = True
    writes = ("agent.move",)

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        spec.parsed(Options)
        games = [module for module in ctx.modules.values() if isinstance(module, MatrixGame)]
        if not games:
            raise ScenarioError(f"{spec.path}.kind", "play_moves needs the module matrix_game")
        self.game = games[0]

    def apply(self, view: View, agents: Ids, choices: Ids, action_space: Sequence[Choice]) -> Sequence[Effect]:
        return [SetColumn("agent.move", agents, np.array([self.game.move(c.args) for c in action_space])[choices])]


def register(registry: Registry) -> None:
    registry.modules.add("matrix_game", MatrixGame)
    registry.transitions.add("play_moves", PlayMoves)
