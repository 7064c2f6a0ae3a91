"""A run's specification document: what the kernel knows of ODD's elements, and what the components add."""

from collections.abc import Mapping
from typing import Any

from simulation.core.assembly import Assembly
from simulation.core.result import FORMAT
from simulation.core.scenario import Spec


def specification(parts: Assembly) -> dict[str, Any]:
    scenario = parts.scenario

    def described(specs: list[Any]) -> dict[str, Any]:
        return {spec.label: entry(spec) for spec in specs}

    def entry(spec: Spec) -> Any:
        return scenario.filled(spec.model_dump(mode="json", exclude={"name"}, exclude_defaults=True), spec.label)

    entities: dict[str, dict[str, str]] = {}
    for column in parts.world.columns.values():
        entities.setdefault(column.entity, {})[column.name] = column.dtype
    population = scenario.population
    document = {
        "format": FORMAT,
        "name": scenario.name,
        "odd": {
            "purpose": scenario.description,
            "entities": entities,
            "scheduling": {
                "policy": entry(scenario.policy),
                "executors": described(scenario.executors),
                "steps": [step.model_dump(mode="json", exclude_defaults=True) for step in scenario.steps],
            },
            "design_concepts": {"observation": described(scenario.metrics) | described(scenario.instruments)},
            "initialisation": population.model_dump(mode="json", exclude_defaults=True),
            "input_data": [population.csv] if population.csv else [],
            "submodels": {"modules": described(scenario.modules), "providers": described(scenario.providers)},
        },
    }
    declared = scenario.model_dump(mode="json", include={"roles", "call_sites"}, exclude_defaults=True)
    _merge(document, scenario.filled(declared, "scenario"))
    for component in parts.components.values():
        _merge(document, component.specification())
    return document


def _merge(into: dict[str, Any], more: Mapping[str, Any]) -> None:
    for key, value in more.items():
        if isinstance(value, Mapping) and isinstance(into.setdefault(key, {}), dict):
            _merge(into[key], value)
        else:
            into[key] = value
