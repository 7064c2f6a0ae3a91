"""A scenario: which components make a model, with what options, and how long it runs."""

import re
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, model_validator

from simulation.core.errors import ScenarioError, unknown
from simulation.core.yaml_file import explain

Model = TypeVar("Model", bound=BaseModel)
_PARAMETER = re.compile(r"\$\{(\w+)\}")


class Options(BaseModel):
    """The base of every part of a scenario and of every plugin's options. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Spec(Options):
    kind: str
    name: str = ""
    options: dict[str, Any] = {}

    @property
    def label(self) -> str:
        return self.name or self.kind


class ExecutorSpec(Spec):
    # A true-or-false column of agents. An agent goes to the first executor that has no `where` or whose `where` holds.
    where: str | None = None


class MetricSpec(Spec):
    # Every metric is measured when its run ends. With `every` it also leaves a trajectory.
    every: PositiveInt | Literal["round"] | None = None


class Population(Options):
    n: PositiveInt


class Run(Options):
    """Tick `ticks` times, or until a true-or-false column of runs holds, whichever comes first."""

    ticks: PositiveInt | None = None
    until: str | None = None

    @model_validator(mode="after")
    def _ends(self) -> Self:
        if self.ticks is None and self.until is None:
            raise ValueError("give `ticks`, `until` or both")
        return self


class Step(Options):
    run: Run


class Scenario(Options):
    name: str
    description: str = ""
    # A value written `${name}` among a component's options stands for the parameter of that name.
    params: dict[str, Any] = {}
    population: Population
    modules: list[Spec] = []
    providers: list[Spec] = []
    executors: list[ExecutorSpec] = []
    policy: Spec
    metrics: list[MetricSpec] = []
    steps: list[Step] = Field(min_length=1)

    def changed(self, settings: Mapping[str, Any]) -> "Scenario":
        """A copy with each dotted key, such as `params.table` or `steps.0.run.ticks`, set to its value."""
        document = self.model_dump()
        for dotted, value in settings.items():
            node: Any = document
            keys = dotted.split(".")
            for depth, key in enumerate(keys):
                places: dict[str, Any] = {str(i): i for i in range(len(node))} if isinstance(node, list) else {}
                if isinstance(node, dict):
                    # An option left at its default is absent here, so the plugin is the one to check its name.
                    places = {name: name for name in [*node, *([key] if keys[:depth][-1:] == ["options"] else [])]}
                if key not in places:
                    raise ScenarioError(dotted, unknown("key", key, places))
                if depth == len(keys) - 1:
                    node[places[key]] = deepcopy(value)
                else:
                    node = node.setdefault(key, {}) if isinstance(node, dict) else node[places[key]]
        return checked(Scenario, document)

    def filled(self, value: Any, path: str) -> Any:
        """A value with every `${name}` in it replaced."""
        if isinstance(value, dict):
            return {key: self.filled(item, f"{path}.{key}") for key, item in value.items()}
        if isinstance(value, list):
            return [self.filled(item, f"{path}.{index}") for index, item in enumerate(value)]
        if isinstance(value, str) and (reference := _PARAMETER.fullmatch(value)):
            if reference[1] not in self.params:
                raise ScenarioError(path, unknown("parameter", reference[1], self.params))
            return self.params[reference[1]]
        return value


def checked(model: type[Model], data: Any, path: str = "") -> Model:
    """Validate, and name the first mistake by its path. A misspelt key comes before the key it leaves missing."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        location, cause = explain(model, first)
        raise ScenarioError(".".join(filter(None, [path, *map(str, location)])) or "scenario", cause) from None


def read_scenario(path: Path) -> Scenario:
    try:
        return checked(Scenario, yaml.safe_load(path.read_bytes()))
    except OSError as error:
        raise ScenarioError(str(path), error.strerror or "cannot be read") from None
    except yaml.YAMLError as error:
        raise ScenarioError(str(path), str(error)) from None
    except ScenarioError as error:
        raise ScenarioError(f"{path}, {error.path}", error.cause) from None
