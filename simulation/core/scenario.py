"""A scenario: which components make a model, with what options, and how long it runs."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    JsonValue,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from simulation.core.confinement import check_confined
from simulation.core.errors import ScenarioError, unknown
from simulation.core.installed import SHIPPED, installed, installed_file
from simulation.core.limits import within
from simulation.core.yaml_file import YamlError, YamlFile, as_invalid, explain, invalid, syntax_error

Model = TypeVar("Model", bound=BaseModel)
Cell = bool | int | FiniteFloat | str
_PARAMETER = re.compile(r"\$\{(\w+)\}")


class Options(BaseModel):
    """The base of every part of a scenario and of every plugin's options. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, ser_json_inf_nan="constants")


class Spec(Options):
    kind: str
    name: str = ""
    options: dict[str, Any] = {}

    @property
    def label(self) -> str:
        return self.name or self.kind


class ExecutorSpec(Spec):
    # An agent goes to the first executor whose `where` (a true-or-false column of agents) and `mode` both hold.
    where: str | None = None
    mode: Literal["llm", "rule"] | None = None


class MetricSpec(Spec):
    # Every metric is measured when its run ends. With `every` it also leaves a trajectory.
    every: PositiveInt | Literal["round"] | None = None


class OneOf(Options):
    """A part that is written with exactly one of its keys."""

    @model_validator(mode="after")
    def _one(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            raise ValueError(f"give exactly one of {', '.join(type(self).model_fields)}")
        return self


class Distribution(OneOf):
    uniform: tuple[FiniteFloat, FiniteFloat] | None = None
    normal: tuple[FiniteFloat, NonNegativeFloat] | None = None
    choice: Annotated[list[Cell], Field(min_length=1)] | None = None
    weighted: Annotated[dict[str, PositiveFloat], Field(min_length=1)] | None = None
    value: Cell | None = None

    @model_validator(mode="after")
    def _of_one_type(self) -> Self:
        if len({float if type(option) is int else type(option) for option in self.choice or ()}) > 1:
            raise invalid("give all numbers, all text or all true and false, as a column has one type", "choice")
        return self


class Population(Options):
    """`n` agents, or one for each row of `csv`. Each of `columns` is drawn for every agent."""

    n: NonNegativeInt = 0
    csv: str | None = None
    columns: dict[str, Distribution] = {}


class Run(Options):
    """Tick `ticks` times, or until a true-or-false column of runs holds, whichever comes first."""

    ticks: PositiveInt | None = None
    until: str | None = None

    @model_validator(mode="after")
    def _ends(self) -> Self:
        if self.ticks is None and self.until is None:
            raise ValueError("give `ticks`, `until` or both")
        return self


class Agents(Options):
    """The agents that meet every condition given. With none, everyone."""

    ids: list[NonNegativeInt] | None = None
    where: str | None = None
    share: Annotated[float, Field(ge=0, le=1)] | None = None


class ManualCall(Options):
    agent: NonNegativeInt
    action: str
    args: dict[str, Any] = {}


class Intervene(Options):
    agents: Agents = Agents()
    set: dict[str, Any] = {}
    env: dict[str, JsonValue] = {}
    calls: list[ManualCall] = []


class Interview(Options):
    instrument: str
    agents: Agents = Agents()


class Step(OneOf):
    run: Run | None = None
    intervene: Intervene | None = None
    questionnaire: Interview | None = None
    checkpoint: Annotated[str, Field(pattern=r"^[\w-]{1,80}$")] | None = None


class Scenario(Options):
    name: str
    description: str = ""
    # Where the paths in this scenario start from. Reading a file sets it.
    folder: str = ""
    # A confined scenario is data: it is held to the limits, and reaches only what is installed, by name.
    confined: bool = False
    plugins: list[str] = []
    # A value written `${name}` among a component's options stands for the parameter of that name.
    params: dict[str, Any] = {}
    population: Population = Population()
    # By name. The `llm` provider reads and checks them.
    roles: dict[str, Any] = {}
    call_sites: dict[str, Any] = {}
    modules: list[Spec] = []
    providers: list[Spec] = []
    executors: list[ExecutorSpec] = []
    policy: Spec = Spec(kind="all")
    metrics: list[MetricSpec] = []
    instruments: list[Spec] = []
    steps: list[Step] = []
    # An outside simulation, which runs in place of everything above but `params`.
    adapter: Spec | None = None

    @model_validator(mode="after")
    def _runs(self) -> Self:
        if not self.adapter and not self.population.n and not self.population.csv:
            raise invalid("give `n`, at least 1, or `csv`", "population")
        if not self.adapter and not self.steps:
            raise invalid("give at least one step", "steps")
        return self

    @model_validator(mode="after")
    def _is_data(self) -> Self:
        if self.confined:
            with as_invalid():
                check_confined(self)
        return self

    def limit(self, limit: str, amount: float, path: str) -> None:
        """Hold a confined scenario to one of the limits. Call it before allocating by an option's value."""
        if self.confined:
            within(limit, amount, path)

    def limit_each(self, entries: int, path: str) -> None:
        """The same, for something that every agent holds."""
        self.limit("entries", entries, path)
        self.limit("held", entries * self.population.n, path)

    def path(self, name: str, key: str = "scenario") -> Path:
        """A file that the scenario names at `key`. A confined one can name only installed data."""
        return installed_file("data", name, key) if self.confined else Path(self.folder) / name

    def plugin_files(self) -> list[Path]:
        """Each plugin is an installed one's name or, unless the scenario is confined, a path."""
        return [
            installed_file("plugins", name, f"plugins.{index}")
            if self.confined or name in installed("plugins")
            else self.path(name)
            for index, name in enumerate(self.plugins)
        ]

    def portable(self) -> "Scenario":
        """A copy in which what is shipped or installed goes by its name, and so serves on any machine."""
        names = {file: name for name, file in installed("plugins").items()}
        plugins = [names.get(Path(self.folder, name), name) for name in self.plugins]
        return self.model_copy(
            update={"plugins": plugins, "folder": "" if self.folder == str(SHIPPED) else self.folder}
        )

    def found_in(self, folder: Path) -> "Scenario":
        """A copy whose paths no longer depend on the working folder."""
        return self if self.confined else self.model_copy(update={"folder": str((folder / self.folder).resolve())})

    def changed(self, settings: Mapping[str, Any]) -> "Scenario":
        """A copy with each dotted key set to its value. An entry of a list goes by its place or its name:
        `params.table`, `steps.0.run.ticks`, `providers.player.kind`.
        """
        self.limit("settings", len(settings), "settings")
        document = self.model_dump()
        for dotted, value in settings.items():
            node: Any = document
            keys = dotted.split(".")
            self.limit("nesting", len(keys), dotted[:60])
            for depth, key in enumerate(keys):
                places = _places(node)
                # A key left at its default is absent from these parts, so whoever reads them checks its name.
                if isinstance(node, dict) and keys[:depth] != ["params"] and depth and key not in places:
                    places[key] = key
                if key not in places:
                    raise ScenarioError(dotted, unknown("key", key, places))
                if depth == len(keys) - 1:
                    node[places[key]] = deepcopy(value)
                    break
                if isinstance(node, dict) and node.get(key) is None:
                    node[key] = {}
                node = node[places[key]]
        if self.confined and document["confined"] is not True:
            raise ScenarioError("confined", "an upload stays confined, whatever its settings")
        return checked(Scenario, document)

    def lasting(self, ticks: int) -> "Scenario":
        """A copy that stops after this many ticks in all: its last `run` is stretched, or its steps are cut short."""
        runs = [index for index, step in enumerate(self.steps) if step.run]
        if not runs:
            raise ScenarioError("steps", "there is no `run` step whose ticks could be set")
        steps = []
        for index, step in enumerate(self.steps):
            if step.run:
                if not ticks:
                    break
                if index != runs[-1] and step.run.until:
                    raise ScenarioError(f"steps.{index}.run.until", "its length is unknown; set each step's ticks")
                length = ticks if index == runs[-1] else min(ticks, step.run.ticks or ticks)
                ticks -= length
                steps.append(Step(run=Run(ticks=length, until=step.run.until)))
                if index != runs[-1] and length != step.run.ticks:
                    break
            else:
                steps.append(step)
        return self.model_copy(update={"steps": steps})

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


def _places(node: Any) -> dict[str, Any]:
    if isinstance(node, dict):
        return {key: key for key in node}
    entries = list(enumerate(node)) if isinstance(node, list) else []
    named = [(entry.get("name") or entry.get("kind"), place) for place, entry in entries if isinstance(entry, dict)]
    return {str(name): place for name, place in named if name} | {str(place): place for place, _ in entries}


def checked(model: type[Model], data: Any, path: str = "") -> Model:
    """Validate, and name the first mistake by its path. A misspelt key comes before the key it leaves missing."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        location, cause = explain(model, first)
        raise ScenarioError(".".join(filter(None, [path, *map(str, location)])) or "scenario", cause) from None


class _Loader(yaml.SafeLoader):
    """Plain values as YAML 1.2 reads them. PyYAML's own would make False of `no`, 750 of `12:30` and text of `1e-3`."""

    yaml_implicit_resolvers: dict[Any, Any] = {}

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value!r} is given twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


class Dumper(yaml.CSafeDumper):
    """Quotes any text that either version of YAML would read as something else."""


for _tag, _pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0|[1-9][0-9_]*)",
    "float": r"[-+]?((\d+\.\d*|\.\d+)([eE][-+]?\d+)?|\d+[eE][-+]?\d+|\.inf)|\.nan",
    "merge": r"<<",
}.items():
    for _side in (_Loader, Dumper):
        _side.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"^(?:{_pattern})$"), None)


def load_yaml(text: str | bytes) -> Any:
    return yaml.load(text, _Loader)


class _FastLoader(yaml.CSafeLoader):
    """Only for text that YamlFile has passed: deep nesting would overflow libyaml's stack."""

    yaml_implicit_resolvers = _Loader.yaml_implicit_resolvers


def load_bounded_yaml(text: str) -> Any:
    """The same values as `load_yaml`, or YamlError for tags, deep nesting and aliases that stand for too much."""
    YamlFile(text)
    try:
        return yaml.load(text, _FastLoader)
    except yaml.MarkedYAMLError as error:
        raise syntax_error(error) from None
    except ValueError:
        raise YamlError(None, "a number has too many digits") from None


def dump_yaml(document: Any) -> str:
    return yaml.dump(document, Dumper=Dumper, sort_keys=False, allow_unicode=True)


def parse_settings(pairs: Iterable[str]) -> dict[str, Any]:
    """What `--set dotted.key=value` gives, for `Scenario.changed`. A value is read as YAML."""
    settings = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals or not key.strip():
            raise ScenarioError(f"--set {pair}", "write it as dotted.key=value")
        try:
            settings[key.strip()] = load_yaml(text)
        except yaml.YAMLError:
            raise ScenarioError(f"--set {pair}", "the value is not valid YAML; put text in quotes") from None
    return settings


def read_scenario(path: Path) -> Scenario:
    try:
        return checked(Scenario, load_yaml(path.read_bytes())).found_in(path.parent)
    except OSError as error:
        raise ScenarioError(str(path), error.strerror or "cannot be read") from None
    except yaml.MarkedYAMLError as error:
        mistake = syntax_error(error)
        raise ScenarioError(f"{path}, line {mistake.line}", mistake.cause) from None
    except yaml.YAMLError as error:
        raise ScenarioError(str(path), str(error)) from None
    except ScenarioError as error:
        raise ScenarioError(f"{path}, {error.path}", error.cause) from None
