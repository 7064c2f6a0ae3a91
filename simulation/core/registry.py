"""Everything above the core is found here by name. There is no global registry."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from logging import Logger
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from simulation.core.actions import Action
from simulation.core.components import CohortProvider, Executor, Instrument, Metric, Module, Policy, Transition
from simulation.core.decisions import DecisionContext, Gateway, Provider
from simulation.core.errors import PluginError, ScenarioError, unknown
from simulation.core.result import Result
from simulation.core.scenario import Model, Scenario, Spec, checked
from simulation.core.world import World

T = TypeVar("T")


@dataclass(frozen=True)
class PlacedSpec:
    """What a factory is given: a component's entry, with parameters filled in, and its path in the scenario."""

    kind: str
    name: str
    options: dict[str, Any]
    path: str
    # Options that no factory looks at would change nothing, unnoticed.
    looked_at = False

    def __getattribute__(self, name: str) -> Any:
        if name == "options":
            object.__setattr__(self, "looked_at", True)
        return object.__getattribute__(self, name)

    def parsed(self, model: type[Model]) -> Model:
        return checked(model, self.options, f"{self.path}.options")

    def error(self, option: str, cause: str) -> ScenarioError:
        return ScenarioError(f"{self.path}.options.{option}", cause)


class Context(Protocol):
    """What a factory may ask of the run being assembled. `path` is where to report a name that is not found."""

    scenario: Scenario
    registry: "Registry"
    modules: dict[str, Module]
    executors_by_name: dict[str, Executor]
    world: World
    logger: Logger
    gateway: Gateway | None

    def provider(self, name: str, path: str) -> Provider:
        """Another of the scenario's providers, for a composite or a focal executor."""

    def any_provider(self, name: str, path: str) -> Provider | CohortProvider: ...

    def decision_context(self, asker: str, tick: int) -> DecisionContext: ...

    def action(self, name: str, path: str) -> Action: ...

    def transition(self, spec: Spec, path: str) -> Transition: ...


Factory = Callable[[PlacedSpec, Context], T]


class Adapter(ABC):
    """An outside simulation. A scenario names one under `adapter`, and `run_scenario` then hands the run to it."""

    @classmethod
    @abstractmethod
    def to_scenario(cls, external: Path) -> Scenario:
        """A scenario that runs this script or reads this database."""

    @abstractmethod
    def run(self, scenario: Scenario, seed: int, out: Path) -> Result:
        """`out` exists. A run that goes wrong is a result whose status is `failed`, with its reason."""


class Slot(Generic[T]):
    def __init__(self, noun: str, *bases: type) -> None:
        # What the slot's factories must make.
        self.noun, self.bases = noun, bases
        self.entries: dict[str, T] = {}

    def add(self, kind: str, entry: T) -> None:
        if kind in self.entries:
            raise PluginError(f"the {self.noun} {kind!r} is already registered")
        self.entries[kind] = entry

    def get(self, kind: str, path: str) -> T:
        if kind not in self.entries:
            raise ScenarioError(path, unknown(self.noun, kind, self.entries))
        return self.entries[kind]


class Registry:
    def __init__(self) -> None:
        self.actions: Slot[Action] = Slot("action")
        self.executors: Slot[Factory[Executor]] = Slot("executor", Executor)
        self.transitions: Slot[Factory[Transition]] = Slot("transition", Transition)
        self.modules: Slot[Factory[Module]] = Slot("module", Module)
        self.providers: Slot[Factory[Provider | CohortProvider]] = Slot("provider", Provider, CohortProvider)
        self.policies: Slot[Factory[Policy]] = Slot("policy", Policy)
        self.metrics: Slot[Factory[Metric]] = Slot("metric", Metric)
        self.instruments: Slot[Factory[Instrument]] = Slot("instrument", Instrument)
        self.adapters: Slot[Factory[Adapter]] = Slot("adapter", Adapter)
        # The plugin files that have registered here.
        self.loaded: set[Path] = set()

    def copy(self) -> "Registry":
        """A registry that can take more kinds without this one gaining them."""
        other = Registry()
        other.loaded = set(self.loaded)
        for name, slot in vars(self).items():
            if isinstance(slot, Slot):
                getattr(other, name).entries.update(slot.entries)
        return other
