"""The specification document: ODD's seven elements, the instrument's items, and the configuration that runs them."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from simulation.core.errors import unknown
from simulation.core.scenario import Scenario
from simulation.core.yaml_file import MAX_REPEATED, Location, explain, invalid
from simulation.protocol.drafts import REFERENCE, UNFINISHED, declared, faults, leaves, with_params, without_nulls
from simulation.protocol.instrument import Scope, fold_key
from simulation.protocol.places import ELEMENTS, RECORDS, item_places, places_in

# The keys of a scenario that a specification holds outside `simulation`.
OUTSIDE_SIMULATION = ("name", "description", "params", "roles", "call_sites")
_WHERE = {"system": "the document's own", "role": "a role's", "call_site": "a call site's"}
_QUOTING = "write `|` before a list of lines, and quotes around text that holds a colon, or a comma between braces"


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, ser_json_inf_nan="constants")

    @model_validator(mode="before")
    @classmethod
    def _unwritten(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {key: part for key, part in value.items() if part is not None or key not in cls.model_fields}


class NotApplicable(_Part):
    """The thing does not exist in this system. The text says why."""

    not_applicable: str = ""


Answers = dict[str, str | NotApplicable]


class ExampleAction(_Part):
    description: str = ""
    # Each argument's possible values, or none where the model supplies it.
    arguments: dict[str, list[bool | int | float | str]] = {}


class Example(_Part):
    """One decision's inputs and the actions on offer, from which a call site's prompt is previewed."""

    inputs: dict[str, Any] = {}
    actions: dict[str, ExampleAction] = {}


class Beside(_Part):
    """What a role or a call site holds beside the keys that the kernel reads."""

    answers: Answers = {}
    example: Example | None = None
    # The dotted keys whose values were the kernel's defaults, and not the author's, when they were written out.
    defaults: list[str] = []


class _About(_Part):
    # With no item it is about the whole document. `record` is a role's or a call site's name.
    item: str = ""
    record: str = ""

    @field_validator("item")
    @classmethod
    def _spelt(cls, key: str) -> str:
        # A project's own instrument may have items that the shipped one lacks.
        return _keys().get(fold_key(key), key)


class Gap(_About):
    """A decision point: a choice that the document has yet to settle."""

    question: str = ""
    levels: list[str] = []
    axis: str = ""
    # Only an `open` one is put to the authors, as the paper or its supplement settles the others.
    determinability: Literal["open", "supplement", "buried"] = "open"


class Note(_About):
    """A coder's note or a quote from the paper, to write an answer from. It is no answer, and is in no appendix."""

    text: str = ""
    quote: str = ""
    page: str = ""


class Specification(_Part):
    """Everything is optional, so a draft is valid. `item_places()` says where each item goes.

    A role or a call site is a plain dict: the keys of the kernel's `Role` or `CallSite`, any of which may be missing or
    a `${parameter}`, and those of `Beside`. The order of keys matters, so store it as YAML or JSON text.
    """

    format: Literal[2] = 2
    name: str = ""
    title: str = ""
    odd: dict[str, str] = {}
    answers: Answers = {}
    params: dict[str, Any] = {}
    roles: dict[str, dict[str, Any]] = {}
    call_sites: dict[str, dict[str, Any]] = {}
    # The rest of a scenario, for a system that runs on this kernel.
    simulation: dict[str, Any] = {}
    gaps: list[Gap] = []
    notes: list[Note] = []
    # What a run measured, by provider.
    measured: Annotated[dict[str, dict[str, Any]], Field(description="Written by a run.")] = {}

    @field_validator("odd", mode="before")
    @classmethod
    def _elements(cls, odd: Any) -> Any:
        if not isinstance(odd, dict):
            return odd
        known = [element.key for element in ELEMENTS]
        for key in odd:
            if key not in known:
                raise invalid(unknown("element", str(key), known), key)
        return {key: odd[key] for key in known if odd.get(key) not in (None, "")}

    @field_validator("answers", mode="before")
    @classmethod
    def _system_answers(cls, answers: Any) -> Any:
        return _answers(answers, "system", ())

    @field_validator("roles", "call_sites", mode="before")
    @classmethod
    def _records(cls, records: Any, info: Any) -> Any:
        if not isinstance(records, dict):
            return records
        scope: Scope = "role" if info.field_name == "roles" else "call_site"
        return {str(name): _record({} if record is None else record, scope, name) for name, record in records.items()}

    @model_validator(mode="after")
    def _fits_the_kernel(self) -> Self:
        sizes = {name: len(repr(value)) for name, value in self.params.items()}
        if sum(sizes.get(name, 0) for name in REFERENCE.findall(repr(self))) > MAX_REPEATED:
            raise invalid("parameters repeat too much of the document; use the large ones less often", "params")
        for scope, (section, model) in RECORDS.items():
            for name, record in self.records(scope).items():
                declaration = declared(scope, record)
                for location, value in leaves(declaration):
                    reference = REFERENCE.fullmatch(value) if isinstance(value, str) else None
                    if reference and reference[1] not in self.params:
                        raise invalid(unknown("parameter", reference[1], self.params), section, name, *location)
                _refuse_mistakes(model, with_params(declaration, self.params), (section, name), scope)
        for key in self.simulation.keys() & set(OUTSIDE_SIMULATION):
            where = "as the purpose under 'odd'" if key == "description" else "at the top of the document"
            raise invalid(f"'{key}' goes {where}", "simulation", key)
        _refuse_mistakes(Scenario, self.simulation, ("simulation",), None)
        return self

    def records(self, scope: Scope) -> dict[str, dict[str, Any]]:
        """The holders of a scope's items, by name. The document itself is the one holder of system items."""
        if scope == "system":
            answers = self.model_dump(include={"answers"})
            return {"": answers | {"simulation": self.simulation}}
        records: dict[str, dict[str, Any]] = getattr(self, RECORDS[scope][0])
        return records

    def worded(self, text: str) -> str:
        """Words with each `${name}` of a parameter replaced, so that they stay true when it is changed."""

        def value(reference: re.Match[str]) -> str:
            given = self.params.get(reference[1], reference[0])
            return ", ".join(map(str, given)) if isinstance(given, list) else "" if given is None else str(given)

        return REFERENCE.sub(value, text)


def _keys() -> dict[str, str]:
    return {fold_key(key): key for key in item_places()}


def _answers(answers: Any, scope: Scope, above: Location) -> Any:
    if not isinstance(answers, Mapping):
        raise invalid("'answers' must be a set of 'ITEM: words' lines", *above)
    found, keys, own = {}, _keys(), [place.item.key for place in places_in(scope)]
    for written, answer in answers.items():
        if (key := keys.get(fold_key(str(written)))) is None:
            raise invalid(unknown("item", str(written), own), *above, written)
        item = item_places()[key].item
        if item.scope != scope:
            raise invalid(f"{key} goes under {_WHERE[item.scope]} 'answers'", *above, written)
        if key in found:
            raise invalid(f"{key} is answered twice", *above, written)
        answer = answer.model_dump() if isinstance(answer, NotApplicable) else answer
        if isinstance(answer, dict) and list(answer) == ["not_applicable"]:
            if not item.not_applicable:
                raise invalid(f"{key} ({item.title}) applies to every system; answer it in words", *above, written)
            answer = {"not_applicable": answer["not_applicable"] or ""}
        words = answer["not_applicable"] if isinstance(answer, dict) and list(answer) == ["not_applicable"] else answer
        if not isinstance(words, str | None):
            cause = f"{key} must be text, or 'not_applicable:' and the reason; {_QUOTING}"
            raise invalid(cause, *above, written)
        found[key] = answer
    return {key: found[key] for key in own if found.get(key)}


def _record(record: Any, scope: Scope, name: str) -> Any:
    if not isinstance(record, dict):
        return record
    own = {key: value for key, value in record.items() if key in Beside.model_fields and value is not None}
    for key in record:
        if item := _keys().get(fold_key(str(key))):
            raise invalid(f"{item} goes under {_WHERE[item_places()[item].item.scope]} 'answers'", name, key)
    if scope == "role" and "example" in own:
        raise invalid("only a call site has an 'example'", name, "example")
    own["answers"] = _answers(own.get("answers", {}), scope, (name, "answers"))
    try:
        beside = Beside.model_validate(own).model_dump(exclude_defaults=True)
    except ValidationError as error:
        location, cause = explain(Beside, error.errors()[0])
        raise invalid(cause, name, *location) from None
    kernel = {key: value for key, value in record.items() if key not in Beside.model_fields}
    # Not from `beside`, which would drop a "not applicable" that has no reason yet.
    answers = {"answers": own["answers"]} if own["answers"] else {}
    return without_nulls(RECORDS[scope][1], kernel) | beside | answers


def _refuse_mistakes(model: type[BaseModel], value: Any, above: Location, scope: Scope | None) -> None:
    for fault in _mistakes(model, value):
        location, cause = explain(model, fault)
        worded = [place.item.key for place in places_in(scope) if place.path == location] if scope else []
        if worded and isinstance(fault["input"], str):
            cause += f"; to answer in words, write them under 'answers' as {worded[0]}"
        raise invalid(cause, *above, *location)


def _mistakes(model: type[BaseModel], value: Any) -> Iterator[Any]:
    found = (fault for fault in faults(model, value) if fault["type"] not in UNFINISHED)
    return iter(sorted(found, key=lambda fault: fault["type"] != "extra_forbidden"))
