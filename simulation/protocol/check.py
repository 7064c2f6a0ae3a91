"""Which items a specification has filled. It cannot tell how well: only a coder can tell a 1 from a 2."""

import re
from dataclasses import asdict, dataclass
from typing import Any, Literal

from pydantic_core import ErrorDetails

from simulation.core.yaml_file import explain
from simulation.protocol.drafts import NONE, declared, faults, is_blank, left_unsaid, with_params
from simulation.protocol.instrument import Scope
from simulation.protocol.places import ELEMENTS, RECORDS, Place, at, item_places
from simulation.protocol.specification import Specification

State = Literal["filled", "empty", "not_applicable"]

LIMIT = "This check tells filled from empty. Only a coder can tell a 1 (partly given) from a 2 (specified)."
# "NA" needs a stop after it, since it also starts sentences about other things.
_NOT_APPLICABLE = re.compile(
    r"\W*(?:n/a|n\.a|not[ _]applicable|na(?=\s*(?:[.:,;()–—-]|$)))\b[\s.:,;()–—-]*(?:here\b)?(.*)", re.I | re.S
)


@dataclass(frozen=True)
class Entry:
    """One item in one holder. `record` is empty for a system item, and where there is no role or call site at all."""

    item: str
    title: str
    scope: Scope
    record: str
    state: State
    minimum: bool
    # For an empty item: what to write.
    lacks: str = ""


@dataclass(frozen=True)
class Check:
    entries: tuple[Entry, ...]
    # ODD's elements by key, and whether each is filled.
    elements: dict[str, bool]
    open_decision_points: int

    @property
    def empty(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.state == "empty"]

    @property
    def minimum_met(self) -> bool:
        return not any(entry.minimum for entry in self.empty)

    def document(self) -> dict[str, Any]:
        return {"minimum_met": self.minimum_met, "limit": LIMIT} | asdict(self)


def check_specification(spec: Specification) -> Check:
    """Entries come in the instrument's order, and within an item in the order of the records."""
    holders = {scope: _holders(spec, scope) for scope in ("system", *RECORDS)}
    entries = []
    for place in item_places().values():
        item = place.item
        for name, (holder, unfinished) in holders[item.scope].items():
            state, lacks = _judged(spec, place, holder, unfinished)
            entries.append(Entry(item.key, item.title, item.scope, name, state, item.minimum_disclosure, lacks))
    elements = {
        element.key: not is_blank([spec.odd.get(element.key), *map(spec.simulation.get, element.parts)])
        for element in ELEMENTS
    }
    return Check(tuple(entries), elements, sum(gap.determinability == "open" for gap in spec.gaps))


def _holders(spec: Specification, scope: Any) -> dict[str, tuple[dict[str, Any], list[ErrorDetails]]]:
    records = {name: with_params(record, spec.params) for name, record in spec.records(scope).items()}
    if scope == "system":
        return {"": (records[""], [])}
    if scope == "role":
        # A role that a call site names and nobody describes is a model left undisclosed.
        named = (with_params(site.get("role"), spec.params) for site in spec.call_sites.values())
        records |= {name: {} for name in named if name and name not in records}
    model = RECORDS[scope][1]
    return {name: (each, faults(model, declared(scope, each))) for name, each in (records or {"": {}}).items()}


def _judged(
    spec: Specification, place: Place, holder: dict[str, Any], unfinished: list[ErrorDetails]
) -> tuple[State, str]:
    item, structure = place.item, at(holder, place.path)
    answer = holder.get("answers", {}).get(item.key, "")
    reason = _reason(answer)
    missing = "" if is_blank(structure) else _missing(place, holder, unfinished)
    # An input is disclosed by its name, even with nothing said of what it holds.
    stated = not missing and not is_blank(list(structure or ()) if item.key == "DS-1" else structure)
    if item.key == "CR1":
        # Of a rule, "none" is an answer. Of a model it is not.
        stated, answer = stated and not _is_none(structure), "" if _is_none(answer) else answer
    if isinstance(structure, str) and _reason(structure) is not None:
        stated, reason = False, reason or _reason(structure)
    excused = bool(item.not_applicable) and not is_blank(reason)
    if excused and (not stated or _is_none(structure)):
        return "not_applicable", ""
    if stated or reason is None and not is_blank(spec.worded(str(answer or ""))):
        return "filled", ""
    if missing:
        return "empty", f"{missing}."
    if reason is not None and item.not_applicable:
        return "empty", f"The reason why it does not apply. That is allowed when: {item.not_applicable}"
    return "empty", request(item.question)


def _missing(place: Place, holder: dict[str, Any], unfinished: list[ErrorDetails]) -> str:
    for fault in unfinished:
        if fault["loc"][: len(place.path)] == place.path:
            return explain(RECORDS[place.item.scope][1], fault)[1]
    return left_unsaid(place.item.key, holder)


def _is_none(value: Any) -> bool:
    return isinstance(value, str) and value.strip(" .\n").casefold() == NONE


def _reason(answer: Any) -> str | None:
    """Why an item is said not to apply, or None if that is not what the answer says."""
    if isinstance(answer, dict):
        reason = str(answer["not_applicable"] or "")
        return "" if reason.casefold() in ("true", "false", "yes", "no") else reason
    said = _NOT_APPLICABLE.fullmatch(str(answer))
    return said and (said[1] or "")


def request(question: str) -> str:
    """A coder's question as it is put to an author."""
    return re.sub(r"^Can you determine (.*)\?$", r"Please state \1.", question, flags=re.S)
