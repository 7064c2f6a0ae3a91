"""Balances, and transfers between them."""

from collections.abc import Mapping, Sequence

from pydantic import NonNegativeInt, PositiveInt

from simulation.core.actions import Action, ActionContext, Call
from simulation.core.components import Module
from simulation.core.draws import Ids
from simulation.core.effects import Effect, Inc
from simulation.core.errors import Refused
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.core.world import Array, Column, View

BALANCE = "agent.balance"


class LedgerOptions(Options):
    opening_balance: NonNegativeInt = 100


class Transfer(Options):
    to: int
    amount: PositiveInt


def _transfer(call: Call, ctx: ActionContext) -> Sequence[Effect]:
    amount, balance = call.args["amount"], ctx.view.cell(BALANCE, call.agent)
    if amount > balance:
        raise Refused(f"agent {call.agent} has {balance}, and cannot give {amount}")
    return [Inc(BALANCE, call.agent, -amount), Inc(BALANCE, call.args["to"], amount)]


class Ledger(Module):
    concurrency_safe = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.opening = spec.parsed(LedgerOptions).opening_balance

    def declare(self) -> Sequence[Column]:
        return [Column("agent", "balance", "int", self.opening, merge="sum")]

    def actions(self) -> Sequence[Action]:
        return [
            Action("transfer", "Give to another agent.", _transfer, Transfer, reads=(BALANCE,), writes=(BALANCE,)),
            Action("hold", "Keep what you have.", lambda call, ctx: (), fallback=True),
        ]

    def observe(self, view: View, ids: Ids, t: int) -> Mapping[str, Array]:
        return {"balance": view.column(BALANCE)[ids]}


def register(registry: Registry) -> None:
    registry.modules.add("ledger", Ledger)
