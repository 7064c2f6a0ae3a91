"""The JSON Schema of a specification. `python -m simulation.protocol.json_schema` rewrites the published copy."""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import models_json_schema

from simulation.core.scenario import Scenario
from simulation.protocol.drafts import NONE, REFERENCE
from simulation.protocol.instrument import Scope
from simulation.protocol.places import ELEMENTS, RECORDS, places_in
from simulation.protocol.specification import OUTSIDE_SIMULATION, Beside, Specification

PUBLISHED = Path(__file__).with_name("specification.schema.json")

# What only a finished declaration must satisfy, and what would pass the kernel's defaults off as the author's.
_NOT_OF_A_DRAFT = ("required", "default", "minLength", "minItems", "minProperties", "title")
_NULL = {"type": "null"}


def specification_schema() -> dict[str, Any]:
    """Made from the models that the kernel executes, with every key optional and any value open to a parameter."""
    kernel = _definitions(*(model for _, model in RECORDS.values()))
    for definition in kernel.values():
        _open_to_parameters(definition)
    known = _definitions(Specification, Beside, Scenario) | kernel
    known["Parameter"] = {"type": "string", "pattern": f"^{REFERENCE.pattern}$", "description": "A key of `params`."}
    document, beside = known.pop("Specification"), known.pop("Beside")["properties"]
    own = document["properties"]
    for scope, (section, model) in RECORDS.items():
        record = known[model.__name__]["properties"]
        record |= {key: part for key, part in beside.items() if key != "example" or scope == "call_site"}
        record["answers"] = _answers(scope)
        own[section] = {"type": "object", "additionalProperties": {"anyOf": [_reference(model.__name__), _NULL]}}
        for place in places_in(scope):
            if place.may_be_none:
                holder = known[place.path[0].capitalize()]["properties"]
                holder[place.path[-1]]["anyOf"].append({"const": NONE})
    own["answers"] = _answers("system")
    own["odd"] = _object({each.key: {"type": ["string", "number"], "description": each.guidance} for each in ELEMENTS})
    own["simulation"] = _object(
        {key: part for key, part in known.pop("Scenario")["properties"].items() if key not in OUTSIDE_SIMULATION}
    )
    document |= {"description": "A system described by ODD+LLM. Everything is optional, so a draft is valid."}
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Forkpoint specification"}
    drafted: dict[str, Any] = _drafted(document | {"$defs": known})
    return head | drafted


def _definitions(*models: Any) -> dict[str, Any]:
    definitions: dict[str, Any] = models_json_schema([(model, "validation") for model in models])[1]["$defs"]
    return definitions


def _reference(name: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{name}"}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": False, "properties": properties}


def _answers(scope: Scope) -> dict[str, Any]:
    answers = {}
    for item in (place.item for place in places_in(scope)):
        kinds = [{"type": ["string", "number", "boolean"]}, *[_reference("NotApplicable")] * bool(item.not_applicable)]
        answers[item.key] = {"anyOf": kinds, "description": f"{item.title}. {item.anchor_2}"}
    return _object(answers)


def _open_to_parameters(schema: dict[str, Any]) -> None:
    def opened(part: dict[str, Any]) -> dict[str, Any]:
        about = {"description": part.pop("description")} if "description" in part else {}
        _open_to_parameters(part)
        return {"anyOf": [*part.get("anyOf", [part]), _reference("Parameter")]} | about

    if "properties" in schema:
        schema["properties"] = {key: opened(part) for key, part in schema["properties"].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            schema[key] = opened(schema[key])


def _drafted(schema: Any) -> Any:
    """With nothing required, and a key with no value allowed anywhere."""
    if isinstance(schema, list):
        return [_drafted(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    named = {key: schema[key] for key in ("properties", "$defs") if key in schema}
    draft = {key: _drafted(part) for key, part in schema.items() if key not in (*_NOT_OF_A_DRAFT, *named)}
    draft |= {key: {name: _drafted(part) for name, part in parts.items()} for key, parts in named.items()}
    for name, part in draft.get("properties", {}).items():
        about = {"description": part.pop("description")} if "description" in part else {}
        kinds = part.get("anyOf", [part])
        draft["properties"][name] = about | {"anyOf": kinds if _NULL in kinds else [*kinds, _NULL]}
    return draft


def schema_text() -> str:
    return json.dumps(specification_schema(), indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    PUBLISHED.write_text(schema_text(), encoding="utf-8")
