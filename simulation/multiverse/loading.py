"""From what a command was given to a plan."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from simulation.core.errors import ScenarioError, unknown
from simulation.core.scenario import Scenario, checked, load_yaml
from simulation.examples import example, example_names, shipped_plans
from simulation.multiverse.plan import Plan
from simulation.protocol.finding import read_runnable
from simulation.protocol.specification_file import SHIPPED

_OF_THE_PLAN = "plan."


def find_plan(
    name: str, settings: Mapping[str, Any] | None = None, *, axes: Sequence[str] = (), plugins: Sequence[Path] = ()
) -> Plan:
    """A shipped plan or example, or a file with either. A scenario alone is a plan of one arm.

    `settings` are the scenario's dotted keys, or the plan's own after `plan.`. With `axes`, only those are varied.
    """
    path = _located(name, Path(), [*shipped_plans(), *example_names()]) or shipped_plans().get(name)
    document = _checked(_read(path) if path else _alone(example(name)), name).model_dump()
    for values in [document["settings"], *document["models"].values(), *(axis["levels"] for axis in document["axes"])]:
        values |= {key: _found_from(path.parent if path else Path(), value) for key, value in values.items()}
    document["scenario"]["plugins"] += [str(plugin.resolve()) for plugin in plugins]
    for key, value in (settings or {}).items():
        if not key.startswith(_OF_THE_PLAN):
            # Last, so that it also wins over a setting of the part that holds it.
            document["settings"].pop(key, None)
            document["settings"][key] = _found_from(Path(), value)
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
        _keep(document, _checked(document, name), axes)
    return _checked(document, name)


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


def _read(path: Path) -> dict[str, Any]:
    try:
        document = load_yaml(path.read_bytes())
    except OSError as error:
        raise ScenarioError(str(path), error.strerror or "cannot be read") from None
    except yaml.YAMLError as error:
        raise ScenarioError(str(path), str(error)) from None
    if not isinstance(document, dict) or not document.keys() & {"scenario", "axes"}:
        return _alone(read_runnable(path)[0])
    if isinstance(named := document.get("scenario"), str):
        file = _located(named, path.parent, example_names())
        document["scenario"] = read_runnable(file)[0] if file else example(named)
    elif isinstance(named, dict) and not named.get("confined"):
        named["folder"] = str((path.parent / named.get("folder", "")).resolve())
    return document


def _alone(scenario: Scenario) -> dict[str, Any]:
    return {"name": scenario.name, "description": scenario.description, "scenario": scenario}


def _found_from(folder: Path, value: Any) -> Any:
    """A table is beside whoever named it, which may be far from the scenario."""
    is_table = isinstance(value, str) and value.lower().endswith(".csv") and (folder / value).is_file()
    return str((folder / value).resolve()) if is_table else value


def _checked(document: dict[str, Any], name: str) -> Plan:
    try:
        return checked(Plan, document)
    except ScenarioError as error:
        raise ScenarioError(f"{name}, {error.path}", error.cause) from None


def _located(name: str, folder: Path, shipped: Sequence[str]) -> Path | None:
    """The file of that name, or None for a shipped plan or example."""
    path = folder / name
    if path.is_file() or path.suffix or len(Path(name).parts) > 1:
        return path
    if name not in shipped and name not in SHIPPED:
        raise ScenarioError(name, unknown("example", name, [*shipped, *SHIPPED]))
    return SHIPPED.get(name)
