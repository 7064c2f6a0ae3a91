"""From text to a confined scenario or plan."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from simulation.core.errors import ScenarioError, unknown
from simulation.core.limits import Size, within
from simulation.core.scenario import Scenario, checked, load_bounded_yaml
from simulation.core.yaml_file import YamlError
from simulation.multiverse.plan import Plan

_OF_A_PLAN = {"scenario", "axes"}


def confined_scenario(text: str | bytes, name: str) -> Scenario:
    document = _document(text, name)
    if document.keys() & _OF_A_PLAN:
        raise ScenarioError(name, "this file is a plan, and a scenario is wanted here")
    with in_file(name):
        return checked(Scenario, document | {"confined": True})


def confined_plan(text: str | bytes, name: str, offered: Mapping[str, Scenario]) -> Plan:
    document = _document(text, name)
    with in_file(name):
        if not document.keys() & _OF_A_PLAN:
            alone = checked(Scenario, document | {"confined": True})
            document = {"name": alone.name, "description": alone.description, "scenario": alone}
        elif isinstance(named := document.get("scenario"), str):
            if named not in offered:
                cause = unknown("scenario", named, offered)
                raise ScenarioError("scenario", f"an upload cannot name a file, so write the scenario here: {cause}")
            document["scenario"] = offered[named]
        elif isinstance(named, dict):
            document["scenario"] = checked(Scenario, named | {"confined": True}, "scenario")
        return checked(Plan, document)


def _document(text: str | bytes, name: str) -> dict[str, Any]:
    within("bytes", len(text), name)
    try:
        data = text.encode() if isinstance(text, str) else text
        within("bytes", len(data), name)
        document = load_bounded_yaml(data.decode("utf-8-sig"))
    except UnicodeError:
        raise ScenarioError(name, "this is not UTF-8 text; save it as UTF-8") from None
    except YamlError as error:
        raise ScenarioError(f"{name}, line {error.line}" if error.line else name, error.cause) from None
    if not isinstance(document, dict):
        raise ScenarioError(name, "the file must be a set of 'key: value' lines")
    with in_file(name):
        Size(document)
    return document


@contextmanager
def in_file(name: str) -> Iterator[None]:
    try:
        yield
    except ScenarioError as error:
        raise ScenarioError(f"{name}, {error.path}", error.cause) from None
