"""The scenarios that ship with the package."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from simulation.core.errors import ScenarioError, unknown
from simulation.core.scenario import Scenario, parse_settings, read_scenario


def example(name: str, settings: Mapping[str, Any] | None = None) -> Scenario:
    """A shipped scenario, with each dotted key of `settings` changed."""
    files = {path.stem: path for path in Path(__file__).parent.glob("*.yaml")}
    if name not in files:
        raise ScenarioError("scenario", unknown("example", name, files))
    return read_scenario(files[name]).changed(settings or {})


def find_scenario(name: str, settings: Iterable[str] = (), plugins: Iterable[Path] = ()) -> Scenario:
    """What a command was given: a path or an example's name, with its `--set` and `--plugin` options applied."""
    path = Path(name)
    scenario = read_scenario(path) if path.is_file() or path.suffix or len(path.parts) > 1 else example(name)
    scenario = scenario.changed(parse_settings(settings))
    return scenario.changed({"plugins": [*scenario.plugins, *(str(plugin.resolve()) for plugin in plugins)]})
