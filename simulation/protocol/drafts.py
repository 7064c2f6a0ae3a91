"""Roles and call sites as an author wrote them: perhaps unfinished, and with `${name}` for any value.

They stay plain values, in the order written, and the kernel's own models judge them.
"""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, to_jsonable_python

from simulation.core.yaml_file import Location
from simulation.protocol.instrument import Scope
from simulation.protocol.places import RECORDS, at, places_in

NONE = "none"
REFERENCE = re.compile(r"\$\{(\w+)\}")
# The keys of a record that the kernel does not read.
OWN_KEYS = ("answers", "example", "defaults")
# Faults that writing more would mend. `invalid_part` is the kernel's check of one part against another.
UNFINISHED = ("missing", "too_short", "string_too_short", "invalid_part")
_REMINDER = re.compile(r"\W*(todo|tbd|tbc|fixme) *[:(–—-].*\n?", re.IGNORECASE)
_NO_ANSWER = re.compile(r"|todo|tb[acd]|fixme|x{3,}|unknown|unspecified|not(known|stated|reported|specified|disclosed)")


def is_blank(value: Any) -> bool:
    """Whether nothing is said: no letter or digit, a one-line reminder to write something, or just "unknown"."""
    if isinstance(value, dict | list):
        return all(map(is_blank, value.values() if isinstance(value, dict) else value))
    if isinstance(value, str):
        return bool(_NO_ANSWER.fullmatch(re.sub(r"[\W_]", "", value).casefold()) or _REMINDER.fullmatch(value))
    return value is None


def with_params(value: Any, params: Mapping[str, Any]) -> Any:
    """A copy with each known `${name}` replaced, as the kernel would."""
    if isinstance(value, dict):
        return {key: with_params(part, params) for key, part in value.items()}
    if isinstance(value, list):
        return [with_params(part, params) for part in value]
    reference = REFERENCE.fullmatch(value) if isinstance(value, str) else None
    return deepcopy(params.get(reference[1], value)) if reference else value


def leaves(value: Any, above: Location = ()) -> Iterator[tuple[Location, Any]]:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(part, (*above, key))
    else:
        yield above, value


def declared(scope: Scope, record: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a record that the kernel reads, with each `none` in the kernel's spelling."""
    declaration = deepcopy({key: value for key, value in record.items() if key not in OWN_KEYS})
    for place in places_in(scope):
        if place.may_be_none and at(declaration, place.path) == NONE:
            at(declaration, place.path[:-1])[place.path[-1]] = None if place.path[-1] == "budget" else {}
    return declaration


def faults(model: type[BaseModel], value: Any) -> list[ErrorDetails]:
    """All that the kernel's model would refuse. A key with nothing after it counts as missing."""
    try:
        model.model_validate(without_nulls(model, value))
    except ValidationError as error:
        return error.errors()
    return []


def left_unsaid(key: str, record: Mapping[str, Any]) -> str:
    """What an item's structure needs before it states a rule, where `faults` would not show it."""
    if key == "DB-1":
        texts, order = (at(record, ("binding", part)) or () for part in ("text", "order"))
        parts = [part for turn in order if turn for part in turn.get("parts") or () if part not in texts]
        return f"the text '{parts[0]}', which 'order' names, is missing" if parts else ""
    needed = {"DR-3": ("retries", "count"), "DR-4": ("failure", "action")}.get(key)
    if key == "DR-4" and at(record, ("resolution", "failure", "action")) == "option":
        needed = ("failure", "option")
    return f"'{needed[1]}' is missing" if needed and at(record, ("resolution", *needed)) is None else ""


def without_nulls(model: type[BaseModel], value: Any) -> Any:
    """A copy without the keys that were left with no value, unless the kernel gives a null a meaning there."""
    if not isinstance(value, dict):
        return value
    fields, kept = model.model_fields, {}
    for key, part in value.items():
        if key not in fields:
            kept[key] = part
        elif part is not None or fields[key].default is None:
            kept[key] = _each(model, key, part, without_nulls)
    return kept


def with_defaults(scope: Scope, declaration: dict[str, Any]) -> dict[str, Any]:
    """A declaration with the defaults that the kernel applies written after the keys that it has."""
    stated = deepcopy(declaration)
    if isinstance(binding := stated.get("binding"), dict) and isinstance(binding.setdefault("slots", {}), dict):
        inputs = at(stated, ("signature", "inputs"))
        binding["slots"] |= (
            {name: {} for name in inputs if name not in binding["slots"]} if isinstance(inputs, dict) else {}
        )
    stated = _completed(RECORDS[scope][1], stated)
    for place in places_in(scope):
        holder = at(stated, place.path[:-1])
        if place.may_be_none and isinstance(holder, dict) and not holder.get(place.path[-1]):
            holder[place.path[-1]] = NONE
    return stated


def added(written: Any, stated: Any, above: Location = ()) -> Iterator[Location]:
    """The paths that `stated` has and `written` lacks."""
    if isinstance(written, dict) and isinstance(stated, dict):
        for key in stated:
            yield from added(written[key], stated[key], (*above, key)) if key in written else [(*above, key)]
    elif isinstance(written, list) and isinstance(stated, list):
        for index, pair in enumerate(zip(written, stated, strict=False)):
            yield from added(*pair, (*above, index))


def as_written(scope: Scope, record: Mapping[str, Any]) -> dict[str, Any]:
    """A record's declaration without the `defaults` that nobody has changed since they were written out.

    Recorded calls are keyed by the scenario's text, so spelling out a default must not make it another scenario.
    """
    declaration = declared(scope, record)
    listed = set(record.get("defaults", ()))
    meant, bare = with_defaults(scope, declaration), with_defaults(scope, _without(declaration, listed))
    applied = dict(_parts(bare))
    same = {path for path, value in _parts(meant) if path in listed and path in applied and applied[path] == value}
    shorter: dict[str, Any] = _without(declaration, same)
    return shorter


def _parts(value: Any, above: str = "") -> Iterator[tuple[str, Any]]:
    for key, part in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield f"{above}{key}", part
        yield from _parts(part, f"{above}{key}.")


def _without(value: Any, paths: set[str], above: str = "") -> Any:
    if isinstance(value, dict):
        kept = (key for key in value if f"{above}{key}" not in paths)
        return {key: _without(value[key], paths, f"{above}{key}.") for key in kept}
    if isinstance(value, list):
        return [_without(part, paths, f"{above}{index}.") for index, part in enumerate(value)]
    return value


def _completed(model: type[BaseModel], value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    whole = dict(value)
    for key, field in model.model_fields.items():
        if key not in whole and isinstance(field.default, BaseModel):
            whole[key] = {}
        elif key not in whole and not field.is_required() and field.default not in (None, "", {}, ()):
            whole[key] = to_jsonable_python(field.default)
        if key in whole:
            whole[key] = _each(model, key, whole[key], _completed)
    return whole


def _each(model: type[BaseModel], key: str, value: Any, change: Any) -> Any:
    """Apply `change(model, value)` to a field that holds one model, or to each entry of one that holds many."""
    inner, many = _held(model, key)
    if inner is None:
        return value
    if not many:
        return change(inner, value)
    if isinstance(value, dict):
        return {name: change(inner, {} if entry is None else entry) for name, entry in value.items()}
    return [change(inner, entry) for entry in value] if isinstance(value, list) else value


@cache
def _held(model: type[BaseModel], key: str) -> tuple[type[BaseModel] | None, bool]:
    annotation = model.model_fields[key].annotation
    models: list[Any] = [each for each in (annotation, *get_args(annotation)) if hasattr(each, "model_fields")]
    return next(iter(models), None), get_origin(annotation) in (dict, tuple, list)
