"""What differs between two specifications, item by item. Layout, and how a value was arrived at, do not count."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simulation.protocol.drafts import with_params
from simulation.protocol.places import ELEMENTS, at, item_places
from simulation.protocol.specification import Specification

# Part of a call site that the item's own structure is not understood without.
_ALSO = {"DB-1": ("binding", "constants")}
_Where = tuple[str, str, str]


@dataclass(frozen=True)
class Difference:
    """`item` is an item's key, `odd.KEY`, or a key of the document. Each side is a set of `key: value` lines."""

    item: str
    title: str
    record: str
    before: tuple[str, ...]
    after: tuple[str, ...]


def diff_specifications(a: Specification, b: Specification) -> list[Difference]:
    """Each difference has only the lines that the other side lacks. Notes, examples and folders are not compared."""
    first, second = dict(_contents(a)), dict(_contents(b))
    order = {key: place for place, key in enumerate(dict.fromkeys(key for key, _, _ in first | second))}
    found = []
    for where in sorted(first | second, key=lambda where: order[where[0]]):
        before, after = (list(_lines(side.get(where))) for side in (first, second))
        if set(before) != set(after):
            found.append(Difference(*where, _only(before, after), _only(after, before)))
    return found


def _only(lines: list[str], others: list[str]) -> tuple[str, ...]:
    shared = set(others)
    return tuple(line for line in lines if line not in shared)


def _contents(spec: Specification) -> Iterator[tuple[_Where, Any]]:
    simulation = with_params(spec.simulation, spec.params)
    yield ("name", "Name and title", ""), {"name": spec.name or None, "title": spec.title or None}
    for element in ELEMENTS:
        parts = {key: simulation.get(key) for key in element.parts}
        yield (f"odd.{element.key}", element.title, ""), {"words": _words(spec, spec.odd.get(element.key)), **parts}
    for key, place in item_places().items():
        for name, record in (spec.records(place.item.scope) or {"": {}}).items():
            content = {"words": _words(spec, at(record, ("answers", key)))}
            for path in filter(None, (place.path, _ALSO.get(key))):
                content[path[-1]] = with_params(at(record, path), spec.params)
            yield (key, place.item.title, name), content
    for name, site in spec.call_sites.items():
        site = with_params(site, spec.params)
        yield ("DG2", item_places()["DG2"].item.title, name), {"scheduling": site.get("scheduling")}
        yield ("call_sites", "Call sites", name), {"role": site.get("role", "")}
    yield ("roles", "Roles", ""), dict.fromkeys(spec.roles, "described")
    yield ("params", "Parameters", ""), spec.params
    for gap in spec.gaps:
        yield (
            ("gaps", "Decision points", f"{gap.item} {gap.record}".strip() + f": {gap.question or gap.axis}"),
            {
                "determinability": gap.determinability,
                "levels": gap.levels or None,
            },
        )


def _words(spec: Specification, answer: Any) -> Any:
    return spec.worded(answer).strip() or None if isinstance(answer, str) else answer


def _lines(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, list) and any(isinstance(entry, dict) for entry in value):
        value = dict(enumerate(value))
    # The order of a slot's fields is that of its columns, so they are compared whole.
    if isinstance(value, dict) and not path.endswith(".fields"):
        for key, part in value.items():
            yield from _lines(part, f"{path}.{key}" if path else str(key))
    elif value is not None:
        yield f"{path}: {json.dumps(value, ensure_ascii=False, default=str)}"
