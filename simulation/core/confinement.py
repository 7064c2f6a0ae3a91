"""What a confined scenario must meet before any of its components is made."""

from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from simulation.core.errors import ScenarioError
from simulation.core.limits import Size, within

if TYPE_CHECKING:
    from simulation.core.scenario import Scenario

_COMPONENTS = ("plugins", "roles", "call_sites", "modules", "providers", "executors", "metrics", "instruments")


def check_confined(scenario: "Scenario") -> None:
    if scenario.folder:
        raise ScenarioError("folder", "an upload cannot name a folder; leave this line out")
    size_of(scenario).hold_templates()
    for name in _COMPONENTS:
        within("components", len(getattr(scenario, name)), name)
    within("agents", scenario.population.n, "population.n")
    within("ticks", sum(step.run.ticks or 0 for step in scenario.steps if step.run), "steps")
    within("world", scenario.population.n * _bytes_of_an_agent(scenario), "population")


def size_of(scenario: "Scenario") -> Size:
    """With each parameter counted wherever it is used. Raises past the limits."""
    return Size(_as_data(scenario), {f"${{{name}}}": value for name, value in scenario.params.items()})


def _bytes_of_an_agent(scenario: "Scenario") -> int:
    drawn: list[Any] = [each.choice or each.weighted or [each.value] for each in scenario.population.columns.values()]
    given = [[value] for step in scenario.steps if step.intervene for value in step.intervene.set.values()]
    return sum(8 + max(0 if isinstance(v, int | float) else len(str(v)) for v in each) for each in drawn + given)


def _as_data(part: Any) -> Any:
    """Unlike `model_dump`, it leaves free-form values alone, which may be too deep or too repetitive to copy."""
    if isinstance(part, BaseModel):
        return {name: _as_data(value) for name, value in part if value is not None}
    if isinstance(part, list) and part and isinstance(part[0], BaseModel):
        return [_as_data(each) for each in part]
    if isinstance(part, dict) and isinstance(next(iter(part.values()), None), BaseModel):
        return {name: _as_data(each) for name, each in part.items()}
    return part
