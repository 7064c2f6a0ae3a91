"""The kinds of part that a plugin can supply. They read the world through a view and change it only by effects."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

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

    def check(self) -> None:
        """Called once the starting world exists and before anything is written. Raise `ScenarioError`."""

    def get_state(self) -> Any:
        """Whatever the component keeps outside the world, as JSON values. It goes into each checkpoint."""
        return None

    def set_state(self, state: Any) -> None:
        """Take back what `get_state` gave, when a run resumes."""

    def specification(self) -> Mapping[str, Any]:
        """What this component adds to the run's `spec.yaml`, when the run ends. Nested mappings are merged."""
        return {}


class Graph(Protocol):
    def neighbors(self, agent: int) -> Ids: ...

    def degree(self, agent: int) -> int: ...

    def edge_count(self) -> int: ...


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
        """What these agents see: under each name, one value for each id."""
        return {}

    def describe(self, view: View, ids: Ids, t: int) -> Mapping[str, Array | Sequence[Any]]:
        """What focal agents see, where that differs from `observe`: a history as records and not as a code, say."""
        return self.observe(view, ids, t)

    def step(self, view: View, t: int, rng: Draws) -> Sequence[Effect]:
        return ()

    def graph(self) -> Graph | None:
        return None


class AgentComponent(Module):
    """A module that a focal executor lists among its `components`. It supplies values for a prompt's slots."""

    def slots(self, view: View, ids: Ids, t: int) -> Mapping[str, Sequence[Any]]:
        """Under each slot's name, one value for each id."""
        return {}

    def after(self, view: View, call: Call, observation: Mapping[str, Any], t: int) -> Sequence[Effect]:
        """Effects that apply together with those of the agent's action."""
        return ()


@dataclass
class Selection:
    """`agents` observe and decide, run after run with partners side by side. `manual` calls just go out."""

    agents: Ids
    manual: Sequence[Call] = ()
    # Those of `agents` whose mode is `rule`. The others' is `llm`. An executor with a `mode` takes only its own.
    by_rule: Ids | None = None
    # The agents to question with each instrument, before anyone acts.
    interviews: Mapping[str, Ids] = field(default_factory=dict)


class Policy(Component, ABC):
    group_size = 1
    ticks_per_round = 1
    # True where it is known beforehand that some agent will be selected to decide.
    needs_executor = False

    @abstractmethod
    def select(self, view: View, t: int, rng: Draws) -> Selection: ...


@dataclass
class CohortRequest:
    agents: Ids
    observation: Mapping[str, Array]
    action_space: Sequence[Choice]
    # For the provider to add to: an integrity count's name, and the agents who each add one to it.
    counted: list[tuple[str, Ids]] = field(default_factory=list)


class CohortProvider(Component, ABC):
    """Decides for a whole cohort at once, on arrays."""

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
    # What to add to the run's `integrity` and `cost`, by their keys.
    tally: Mapping[str, float] = field(default_factory=dict)
    # The same by agent, as a stack of seeds needs it.
    counted: Sequence[tuple[str, Ids]] = ()


class Executor(Component, ABC):
    def batches(self, agents: Ids) -> Sequence[Ids] | None:
        """Groups that act one after another, each seeing what the earlier did. None where all act at once."""
        return None

    @abstractmethod
    def act(self, agents: Ids, t: int, log: EventLog | None) -> Turn:
        """Observe, decide in one batch and resolve. A stack of seeds has no log."""


class Instrument(Component, ABC):
    @abstractmethod
    def put(self, agents: Ids, t: int, occasion: str, log: EventLog) -> tuple[list[dict[str, Any]], Turn]:
        """Question these agents, and return a record of each answer. The world stays as it is."""


class Metric(Component, ABC):
    @abstractmethod
    def compute(self, view: View, log: EventLog | None, runs: Ids) -> Sequence[Any] | Array:
        """One value for each of these runs."""
