"""From what a command was given, a scenario or a specification, to the scenario to run."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from simulation.core.errors import ScenarioError
from simulation.core.scenario import Scenario, load_yaml, parse_settings, read_scenario
from simulation.core.yaml_file import YamlFile
from simulation.examples import example
from simulation.protocol.running import scenario_of
from simulation.protocol.specification import Specification
from simulation.protocol.specification_file import SHIPPED, is_specification, read_specification_file


def specification_file(name: str | Path) -> Path | None:
    """The file that a name stands for, if it holds a specification."""
    if not (path := Path(name)).is_file():
        return SHIPPED.get(str(name))
    try:
        return path if is_specification(load_yaml(path.read_bytes())) else None
    except (OSError, yaml.YAMLError):
        # Reading it as a scenario gives the same error.
        return None


def read_runnable(path: Path) -> tuple[Scenario, Specification | None]:
    """A scenario's file, or a specification's with the scenario that it declares."""
    if not specification_file(path):
        return read_scenario(path), None
    spec = read_specification_file(path)
    with located(path):
        return scenario_of(spec).found_in(path.parent), spec


def find_scenario(
    name: str, settings: Iterable[str] = (), plugins: Iterable[Path] = ()
) -> tuple[Scenario, Specification | None]:
    """A path or a shipped name, with its `--set` and `--plugin` options applied."""
    path = Path(name) if Path(name).is_file() else SHIPPED.get(name, Path(name))
    scenario, spec = (
        read_runnable(path) if path.is_file() or path.suffix or len(path.parts) > 1 else (example(name), None)
    )
    scenario = scenario.changed(parse_settings(settings))
    return scenario.changed({"plugins": [*scenario.plugins, *(str(plugin.resolve()) for plugin in plugins)]}), spec


@contextmanager
def located(path: Path | None) -> Iterator[None]:
    """Give an error that is about a key of this specification its file and line."""
    try:
        yield
    except ScenarioError as error:
        keys = error.path.split(".")
        if keys[0] in Scenario.model_fields and keys[0] not in Specification.model_fields:
            keys.insert(0, "simulation")
        if path is None or keys[0] not in Specification.model_fields:
            raise
        file = YamlFile(path.read_text(encoding="utf-8-sig"))
        line = file.line(tuple(int(key) if key.isdecimal() else key for key in keys))
        raise ScenarioError(f"{path}, line {line}, {'.'.join(keys)}", error.cause) from None
