"""A specification as the configuration that it is."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from simulation.core.errors import ScenarioError
from simulation.core.scenario import Scenario, checked, load_yaml, read_scenario
from simulation.core.yaml_file import YamlFile
from simulation.protocol.drafts import as_written, is_blank, with_params
from simulation.protocol.places import RECORDS, at, places_in
from simulation.protocol.specification import Specification
from simulation.protocol.specification_file import is_specification, read_specification_file

# Items whose structure the kernel records and does not act on, so that words alone will do.
_NOT_EXECUTED = ("CR5", "CR6", "DS-2", "DF-1")


def scenario_of(spec: Specification) -> Scenario:
    """The scenario that a specification declares, with its `${parameters}` still open. It loads no plugin.

    Raises ScenarioError, whose path is a dotted key of the document, where it can be read but not run.
    """
    for name, site in spec.call_sites.items():
        if with_params(site.get("scheduling"), spec.params) == "asynchronous":
            raise ScenarioError(
                f"call_sites.{name}.scheduling", "asynchronous scheduling can be documented, but not run"
            )
    if not spec.simulation:
        raise ScenarioError("simulation", "there is none, so this describes a system that runs elsewhere")
    document = {key: part for key, part in spec.simulation.items() if part is not None}
    document |= {"name": spec.name, "description": spec.odd.get("purpose", ""), "params": spec.params}
    for scope, (section, _) in RECORDS.items():
        records: dict[str, Any] = {}
        for name, record in spec.records(scope).items():
            for place in places_in(scope):
                key, words = place.item.key, at(record, ("answers", place.item.key))
                in_words_alone = isinstance(words, str) and not is_blank(words) and at(record, place.path) is None
                if place.path and key not in _NOT_EXECUTED and in_words_alone:
                    advice = f"write its '{'.'.join(place.path)}' too{', or none there' * place.may_be_none}"
                    raise ScenarioError(f"{section}.{name}.answers.{key}", f"words cannot be run; {advice}")
            records[name] = as_written(scope, record)
        document[section] = records
    # The kernel's spelling of a role that waits for its model.
    document["roles"] = {
        name: ({} if "model" in role else {"model": None}) | role for name, role in document["roles"].items()
    }
    try:
        return checked(Scenario, document)
    except ScenarioError as error:
        raise ScenarioError(f"simulation.{error.path}", error.cause) from None


def read_runnable(path: Path) -> tuple[Scenario, Specification | None]:
    """A scenario file, or a specification and the scenario that it declares."""
    try:
        holds_one = is_specification(load_yaml(path.read_bytes()))
    except (OSError, yaml.YAMLError):
        holds_one = False
    if not holds_one:
        return read_scenario(path), None
    spec = read_specification_file(path)
    try:
        scenario = scenario_of(spec)
    except ScenarioError as error:
        raise located(path, error) from None
    return scenario.model_copy(update={"folder": str((path.parent / scenario.folder).resolve())}), spec


def located(path: Path, error: ScenarioError) -> ScenarioError:
    """The same error, with the file and the line of the specification that it is about."""
    file = YamlFile(path.read_text(encoding="utf-8-sig"))
    keys: Iterable[str] = error.path.split(".")
    if (first := error.path.partition(".")[0]) in Scenario.model_fields and first not in Specification.model_fields:
        keys = ["simulation", *keys]
    elif first not in Specification.model_fields:
        return error
    line = file.line(tuple(int(key) if key.isdecimal() else key for key in keys))
    return ScenarioError(f"{path}, line {line}, {'.'.join(keys)}", error.cause)
