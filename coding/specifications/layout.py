"""What the form is told: its sections, from the protocol's table of items, and how a document stands."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from itertools import groupby
from typing import Any

from coding.specifications import tree
from coding.specifications.drafts import Draft
from coding.specifications.shapes import Shape, document_shape, label, shape_at
from simulation import api as protocol

Part = dict[str, Any]

_GUIDANCE = {"key", "title", "anchor_0", "anchor_1", "anchor_2", "example", "not_applicable", "minimum_disclosure"}
# The fields that are no item's answer, and so have no guidance in the instrument.
_HELP = {
    "title": "It heads the appendix.",
    "name": "A short name for files and runs.",
    "params": "Write ${name} for one of these in a role, a call site, a component's options or an answer.",
    "constants": "Values that the texts can read as constants.name.",
    "example": "One decision's inputs and the actions on offer. The preview is made from these.",
    "defaults": "These keys were filled in with the kernel's defaults, and not by the author.",
    "folder": "Where its files lie, for the command line. This server reads none.",
    "confined": "Whether the command line too holds it to the limits on uploads.",
    "gaps": "Choices still to settle. Each is also shown under its item, and an open one is put to the authors.",
    "notes": "A coder's notes and quotes, each also shown under its item. They are in no appendix.",
    "measured": "Written by a run.",
}
_FOLDED = ("example", "defaults", "notes", "measured")


def _field(holder: Shape, *path: str) -> Part:
    shape = shape_at(holder, *path)
    shape = shape | {"help": _HELP.get(path[-1], shape.get("help", ""))}
    return {"path": path, "label": label(path[-1]), "shape": shape, "folded": path[-1] in _FOLDED}


def _element(element: protocol.Element) -> Part:
    fields = [_field(document_shape(), "simulation", key) | {"folded": True} for key in element.parts]
    return {"element": asdict(element), "fields": fields}


def _item(place: protocol.Place, holder: Shape) -> Part:
    item = place.item.model_dump(include=_GUIDANCE) | {"request": protocol.request(place.item.question)}
    structure = _field(holder, *place.path) | {"may_be_none": place.may_be_none} if place.path else None
    return {"item": item, "structure": structure, "fields": []}


def _unclaimed(shape: Shape, claimed: set[tuple[str, ...]], above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """The paths of the fields that no item leads to, so that each field of the schema has a control."""
    for field in shape["fields"]:
        path = (*above, field["key"])
        if path not in claimed:
            inside = any(each[: len(path)] == path for each in claimed)
            yield from _unclaimed(field["shape"], claimed, path) if inside else [path]


def _records(scope: protocol.Scope, places: list[protocol.Place]) -> Part:
    key = protocol.RECORDS[scope][0]
    holder = shape_at(document_shape(), key, "*")
    items = [_item(place, holder) for place in places]
    loose: list[Part] = []
    for path in _unclaimed(holder, {("answers",), *(place.path for place in places)}):
        # One that lies among items goes with the first of them.
        among = (item for item, place in zip(items, places, strict=True) if path[1:] and place.path[:1] == path[:1])
        next(among, {"fields": loose})["fields"].append(_field(holder, *path))
    first, last = ([each for each in loose if each["folded"] == folded] for folded in (False, True))
    parts = [{"fields": first}, *items, {"fields": last}]
    return {"key": key, "scope": scope, "noun": label(scope), "parts": [p for p in parts if "item" in p or p["fields"]]}


def _blocks() -> Iterator[Part]:
    titles = {block.key: block.title for block in protocol.shipped_instrument().blocks}
    for key, group in groupby(protocol.item_places().values(), lambda place: place.item.block):
        places = list(group)
        parts = [_item(place, document_shape()) for place in places if place.item.scope == "system"]
        section: Part = {"id": key, "title": f"{key}. {titles[key]}", "parts": parts}
        if repeated := [place for place in places if place.item.scope != "system"]:
            section["records"] = _records(repeated[0].item.scope, repeated)
        yield section


@cache
def sections() -> list[Part]:
    """In the protocol's order: the five blocks come after the design concepts."""
    document, elements = document_shape(), [_element(element) for element in protocol.ELEMENTS]
    concepts = [element.key for element in protocol.ELEMENTS].index("design_concepts")
    claimed: set[tuple[str, ...]] = {("simulation", key) for element in protocol.ELEMENTS for key in element.parts}
    claimed |= {place.path for place in protocol.item_places().values()}
    rest = [_field(document, *path) for path in _unclaimed(document, claimed) if path[0] == "simulation"]

    def fields(*keys: str) -> Part:
        return {"fields": [_field(document, key) for key in keys]}

    return [
        {"id": "overview", "title": "Overview", "parts": [fields("title", "name"), *elements[:concepts]]},
        {"id": "concepts", "title": "Design concepts", "parts": [elements[concepts]]},
        *_blocks(),
        {"id": "details", "title": "Details", "parts": elements[concepts + 1 :]},
        {"id": "parameters", "title": "Parameters", "parts": [fields("params"), {"fields": rest}]},
        {"id": "gaps", "title": "Decision points and notes", "parts": [fields("gaps", "notes", "measured")]},
    ]


def report(draft: Draft) -> dict[str, Any]:
    problems = [{"path": _wire(draft.document, each.path), "cause": each.cause} for each in draft.problems]
    return draft.check.document() | {"problems": problems, "cannot_run": draft.cannot_run}


def _wire(document: dict[str, Any], path: list[Any]) -> list[tree.Node]:
    in_list = [isinstance(tree.node_at(document, path[:at]), list) for at in range(len(path))]
    return [step if is_place else tree.encode(step) for step, is_place in zip(path, in_list, strict=True)]


def content(draft: Draft) -> dict[str, Any]:
    return report(draft) | {"tree": tree.encode(draft.document)}
