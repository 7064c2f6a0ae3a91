"""The scenarios that ship with the package."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simulation.core.errors import ScenarioError, unknown
from simulation.core.scenario import Scenario, read_scenario


def example(name: str, settings: Mapping[str, Any] | None = None) -> Scenario:
    """A shipped scenario, with each dotted key of `settings` changed."""
    files = {path.stem: path for path in Path(__file__).parent.glob("*.yaml")}
    if name not in files:
        raise ScenarioError("scenario", unknown("example", name, files))
    return read_scenario(files[name]).changed(settings or {})
