"""The kinds of part that a plugin can supply. They read the world through a view and change it only by effects."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simulation.core.actions import Action, Call, Choice
from simulation.core.draws import Draws, Ids
from simulation.core.effects import Change, Effect
from simulation.core.log import EventLog
from simulation.core.world import Array, Column, View

# What a provider answers for an agent that it could not decide for.
FAILED = -1


class Component:
    # Columns as `entity.name`. `writes` may also hold an entity, to create and delete its rows, and `env.key`.
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    # True promises that runs sharing a world cannot affect one another through this component.
    stackable = False
    # Handed over when the run is assembled.
    name: str
    view: View
    rng: Draws


class Module(Component):
    """A part of the model. It may read and write the columns that it declares without listing them."""

    # Modules that say so all step from one snapshot, ahead of the others.
    concurrency_safe = False
    # How many agents act together, where the module depends on it.
    group_size: int | None = None

    def declare(self) -> Sequence[Column]:
        return ()

    def actions(self) -> Sequence[Action]:
        return ()

    def initialize(self, view: View, rng: Draws) -> Sequence[Effect]:
        return ()

    def observe(self, view: View, ids: Ids, t: int) -> Mapping[str, Array]:
        return {}

    def step(self, view: View, t: int, rng: Draws) -> Sequence[Effect]:
        return ()


@dataclass
class Selection:
    """`agents` observe and decide, run after run with partners side by side. `manual` calls just go out."""

    agents: Ids
    manual: Sequence[Call] = ()


class Policy(Component, ABC):
    group_size = 1
    ticks_per_round = 1

    @abstractmethod
    def select(self, view: View, t: int, rng: Draws) -> Selection: ...


@dataclass
class CohortRequest:
    agents: Ids
    observation: Mapping[str, Array]
    action_space: Sequence[Choice]


class Provider(Component, ABC):
    provenance = "rule"

    @abstractmethod
    def decide(self, request: CohortRequest, view: View, rng: Draws) -> Ids:
        """For each agent in order, the index of its choice in the action space, or FAILED."""


class Transition(Component, ABC):
    @abstractmethod
    def apply(self, view: View, agents: Ids, choices: Ids, action_space: Sequence[Choice]) -> Sequence[Effect]: ...


@dataclass
class Turn:
    """What an executor did: the agents that it answered for, those of them that took the fallback, and the changes."""

    agents: Ids
    failed: Ids
    changes: Sequence[Change]


class Executor(Component, ABC):
    @abstractmethod
    def act(self, agents: Ids, t: int, log: EventLog | None) -> Turn:
        """Observe, decide in one batch and resolve. A stack of seeds has no log."""


class Metric(Component, ABC):
    @abstractmethod
    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Sequence[Any] | Array:
        """One value for each of these runs."""
