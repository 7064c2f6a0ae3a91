"""Everything above the core is found here by name. There is no global registry."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from simulation.core.actions import Action
from simulation.core.components import Executor, Metric, Module, Policy, Provider, Transition
from simulation.core.errors import PluginError, ScenarioError, unknown
from simulation.core.scenario import Model, Scenario, Spec, checked

T = TypeVar("T")


@dataclass(frozen=True)
class PlacedSpec:
    """What a factory is given: a component's entry, with parameters filled in, and its path in the scenario."""

    kind: str
    name: str
    options: dict[str, Any]
    path: str

    def parsed(self, model: type[Model]) -> Model:
        return checked(model, self.options, f"{self.path}.options")

    def error(self, option: str, cause: str) -> ScenarioError:
        return ScenarioError(f"{self.path}.options.{option}", cause)


class Context(Protocol):
    """What a factory may ask of the run being assembled. `path` is where to report a name that is not found."""

    scenario: Scenario
    registry: "Registry"
    modules: dict[str, Module]

    def provider(self, name: str, path: str) -> Provider: ...

    def action(self, name: str, path: str) -> Action: ...

    def transition(self, spec: Spec, path: str) -> Transition: ...


Factory = Callable[[PlacedSpec, Context], T]


class Slot(Generic[T]):
    def __init__(self, noun: str) -> None:
        self.noun = noun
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
        self.executors: Slot[Factory[Executor]] = Slot("executor")
        self.transitions: Slot[Factory[Transition]] = Slot("transition")
        self.modules: Slot[Factory[Module]] = Slot("module")
        self.providers: Slot[Factory[Provider]] = Slot("provider")
        self.policies: Slot[Factory[Policy]] = Slot("policy")
        self.metrics: Slot[Factory[Metric]] = Slot("metric")
