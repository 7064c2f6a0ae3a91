"""The scenarios that ship with the package."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simulation.core.errors import ScenarioError, unknown
from simulation.core.scenario import Scenario, read_scenario
from simulation.examples import ledger


def _files() -> dict[str, Path]:
    return {path.stem: path for path in Path(__file__).parent.glob("*.yaml")}


def shipped_plans() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("plans/*.yaml"))}


def example_names() -> list[str]:
    return sorted([*_files(), "ledger"])


def example(name: str, settings: Mapping[str, Any] | None = None) -> Scenario:
    """A shipped scenario, with each dotted key of `settings` changed."""
    if name not in example_names():
        raise ScenarioError("scenario", unknown("example", name, example_names()))
    if name == "ledger":
        # Naming its file as a plugin lets a command run and resume it with the default registry.
        return ledger.scenario().changed({"plugins": [str(Path(ledger.__file__).resolve())], **(settings or {})})
    return read_scenario(_files()[name]).changed(settings or {})


def copy_example(name: str, folder: Path) -> list[Path]:
    """Copy a plan, or an example's scenario and its plugins, replacing nothing."""
    if name in shipped_plans():
        sources = [shipped_plans()[name]]
    else:
        scenario = example(name)
        sources = [*([_files()[name]] if name in _files() else []), *scenario.plugin_files()]
    copies = [folder / source.name for source in sources]
    for copy in copies:
        if copy.exists():
            raise ScenarioError(str(copy), "is already there; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for source, copy in zip(sources, copies, strict=True):
        copy.write_bytes(source.read_bytes())
    return copies
