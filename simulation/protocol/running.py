"""A specification as the configuration that it is."""

from typing import Any

from simulation.core.errors import ScenarioError, unknown
from simulation.core.scenario import Scenario, checked
from simulation.protocol.drafts import as_written, is_blank, left_unsaid, with_params
from simulation.protocol.places import RECORDS, Place, at, item_places, places_in
from simulation.protocol.specification import Specification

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
    if not spec.simulation.get("adapter"):
        _refuse_an_unstated_rule(item_places()["DG2"], spec.records("system")[""], spec.params)
    document = {key: part for key, part in spec.simulation.items() if part is not None}
    document |= {"name": spec.name, "description": spec.odd.get("purpose", ""), "params": spec.params}
    for scope, (section, _) in RECORDS.items():
        records: dict[str, Any] = {}
        for name, record in spec.records(scope).items():
            for place in places_in(scope):
                if place.path and place.item.key not in _NOT_EXECUTED:
                    _refuse_an_unstated_rule(place, record, spec.params, f"{section}.{name}.")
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


def _refuse_an_unstated_rule(place: Place, record: dict[str, Any], params: dict[str, Any], path: str = "") -> None:
    """The kernel would run its default, which might contradict the part that is written."""
    key, structure = place.item.key, ".".join(place.path)
    if at(record, place.path):
        if cause := left_unsaid(key, with_params(record, params)):
            raise ScenarioError(path + structure, cause)
    elif isinstance(words := at(record, ("answers", key)), str) and not is_blank(words):
        advice = f"write its '{structure}' too{', or none there' * place.may_be_none}"
        raise ScenarioError(f"{path}answers.{key}", f"words cannot be run; {advice}")


def why_it_cannot_run(spec: Specification) -> str:
    """The first obstacle that shows without loading a plugin, or nothing."""
    try:
        scenario = scenario_of(spec)
        for section, model in RECORDS.values():
            for name, record in scenario.filled(getattr(scenario, section), section).items():
                # Until a role has its model, another provider may decide in its place.
                if record.get("model", "") is not None:
                    checked(model, record, f"{section}.{name}")
                if "role" in record and record["role"] not in spec.roles:
                    raise ScenarioError(f"{section}.{name}.role", unknown("role", record["role"], spec.roles))
    except ScenarioError as error:
        return str(error)
    return ""
