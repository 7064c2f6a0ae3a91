"""Declared actions: what an agent may do, with what arguments, and what follows from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from simulation.core.draws import Draws
from simulation.core.effects import Effect
from simulation.core.errors import PluginError
from simulation.core.scenario import Options
from simulation.core.world import View


def check_declared(who: str, *declared: Sequence[str]) -> None:
    for names in declared:
        if isinstance(names, str):
            raise PluginError(f"{who} lists {names!r} as text; a tuple of one needs its comma: ({names!r},)")


@dataclass(frozen=True)
class Call:
    agent: int
    action: str
    args: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class ActionContext:
    view: View
    tick: int
    rng: Draws


@dataclass(frozen=True)
class Choice:
    """An action with its arguments filled in: one entry of the menu that a cohort chooses from."""

    action: str
    args: Mapping[str, Any]


@dataclass(frozen=True)
class Action:
    """`resolve` is only given calls whose arguments have passed `params`."""

    name: str
    description: str
    resolve: Callable[[Call, ActionContext], Sequence[Effect]]
    params: type[BaseModel] = Options
    requires_modules: tuple[str, ...] = ()
    fallback: bool = False
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (isinstance(self.params, type) and issubclass(self.params, BaseModel)):
            raise PluginError(f"the params of the action {self.name} must be a subclass of Options")
        check_declared(f"the action {self.name}", self.reads, self.writes, self.requires_modules)

    def choices(self) -> list[Choice]:
        """Every valid way to take this action."""
        levels = {}
        for name, parameter in self.params.model_fields.items():
            if get_origin(parameter.annotation) is not Literal:
                raise PluginError(f"a cohort cannot take {self.name}: its parameter {name} is not a Literal")
            levels[name] = get_args(parameter.annotation)
        return [Choice(self.name, dict(zip(levels, values, strict=True))) for values in product(*levels.values())]
