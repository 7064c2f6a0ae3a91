"""From what a command was given to a plan."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from simulation.core.errors import ScenarioError, unknown
from simulation.core.scenario import checked, load_yaml, read_scenario
from simulation.multiverse.plan import Plan

_EXAMPLES = Path(__file__).parents[1] / "examples"
_OF_THE_PLAN = "plan."


def find_plan(
    name: str, settings: Mapping[str, Any] | None = None, *, axes: Sequence[str] = (), plugins: Sequence[Path] = ()
) -> Plan:
    """A shipped plan or example, or a file with either. A scenario alone is a plan of one arm.

    `settings` are the scenario's dotted keys, or the plan's own after `plan.`. With `axes`, only those are varied.
    """
    path = _located(name, Path(), ["plans/*.yaml", "*.yaml"])
    try:
        document = load_yaml(path.read_bytes())
    except OSError as error:
        raise ScenarioError(str(path), error.strerror or "cannot be read") from None
    except yaml.YAMLError as error:
        raise ScenarioError(str(path), str(error)) from None
    if not isinstance(document, dict) or not document.keys() & {"scenario", "axes"}:
        scenario = read_scenario(path)
        document = {"name": scenario.name, "description": scenario.description, "scenario": scenario}
    elif isinstance(named := document.get("scenario"), str):
        document["scenario"] = read_scenario(_located(named, path.parent, ["*.yaml"]))
    elif isinstance(named, dict):
        named["folder"] = str((path.parent / named.get("folder", "")).resolve())
    plan = _checked(document, path)
    document = plan.model_dump()
    document["scenario"]["plugins"] += [str(plugin.resolve()) for plugin in plugins]
    for key, value in (settings or {}).items():
        if not key.startswith(_OF_THE_PLAN):
            # A file named on the command line is where the user is, and not beside the scenario.
            here = isinstance(value, str) and value.lower().endswith(".csv") and Path(value).is_file()
            document["settings"].pop(key, None)
            document["settings"][key] = str(Path(value).resolve()) if here else value
            continue
        *parents, last = key.removeprefix(_OF_THE_PLAN).split(".")
        node = document
        for parent in parents:
            node[parent] = node.get(parent) or {}
            node = node[parent]
            if not isinstance(node, dict):
                raise ScenarioError(key, f"{parent} has no keys; set it whole")
        node[last] = value
    if axes:
        _keep(document, _checked(document, path), axes)
    return _checked(document, path)


def _keep(document: dict[str, Any], plan: Plan, names: Sequence[str]) -> None:
    """Hold the other axes at their baselines."""
    if strangers := set(names) - {axis.name for axis in plan.axes}:
        raise ScenarioError("--axis", unknown("axis", min(strangers), [axis.name for axis in plan.axes]))
    held = {axis.name: axis for axis in plan.axes if axis.name not in names}
    document["axes"] = [axis.model_dump() for axis in plan.axes if axis.name not in held]
    document["settings"] |= {axis.key: axis.levels[axis.baseline] for axis in held.values()}
    document["exclude"] = [
        {name: level for name, level in rule.items() if name not in held}
        for rule in plan.exclude
        if all(str(level) == held[name].baseline for name, level in rule.items() if name in held)
    ]


def _checked(document: dict[str, Any], path: Path) -> Plan:
    try:
        return checked(Plan, document)
    except ScenarioError as error:
        raise ScenarioError(f"{path.name}, {error.path}", error.cause) from None


def _located(name: str, folder: Path, shipped: Sequence[str]) -> Path:
    path = folder / name
    if path.is_file() or path.suffix or len(Path(name).parts) > 1:
        return path
    files = {file.stem: file for pattern in shipped for file in _EXAMPLES.glob(pattern)}
    if name not in files:
        raise ScenarioError(name, unknown("example", name, files))
    return files[name]
