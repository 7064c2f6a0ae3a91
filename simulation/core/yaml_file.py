"""Read a YAML file that a person wrote into a pydantic model, and say on which line it is wrong.

Every scalar is read as text, and the model's types decide what it means. YAML's own guessing would turn the level
`no` into False, the version `1.10` into 1.1 and the key `007` into 7. A key with nothing after it counts as left out.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError

from simulation.core.errors import ScenarioError
from simulation.core.limits import most

Model = TypeVar("Model", bound=BaseModel)
Location = tuple[str | int, ...]

MAX_DEPTH = most("nesting")
MAX_REPEATED = most("characters")  # Characters that aliases may add: a few nested ones can stand for gigabytes.

_CAUSES = {
    "missing": "is missing",
    "string_type": "must be text (put it in quotes if it holds a colon or starts with a bracket)",
    "string_too_short": "must not be empty",
    "string_too_long": "must have at most {max_length} characters",
    "too_short": "must list at least {min_length}",
    "literal_error": "must be {expected}",
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "must be a list"),
    **dict.fromkeys(("dict_type", "model_type"), "must be a set of 'key: value' lines"),
}
_HINTS = {
    "mapping values": "put text that holds a colon in quotes",
    "cannot start any token": "indent with spaces and not tabs, and put text that starts with @, % or ` in quotes",
    "expected key": "check the indentation, and put quotes around all of a text that starts with a bracket or a quote",
}


class YamlError(ValueError):
    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.line, self.cause = line, cause


def invalid(cause: str, *at: str | int) -> PydanticCustomError:
    """The error for a model's validator to raise about one of its parts, so that the part's line is reported."""
    return PydanticCustomError("invalid_part", "{cause}", {"at": at, "cause": cause})


@contextmanager
def as_invalid() -> Iterator[None]:
    """For a validator that calls checks which raise ScenarioError."""
    try:
        yield
    except ScenarioError as error:
        raise invalid(error.cause, error.path) from None


class YamlFile:
    """One parsed document: its `data` as plain dicts, lists and text, and the line of each part."""

    def __init__(self, text: str) -> None:
        try:
            self._root = _Reader(text).document()
        except yaml.MarkedYAMLError as error:
            raise syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            line = text.encode()[: error.position].count(b"\n") + 1
            raise YamlError(line, "this line holds a control character, which YAML does not allow") from None

    @cached_property
    def data(self) -> Any:
        return self._root.plain()

    def line(self, location: Location) -> int:
        """The line of that part, or of the nearest part around it that the file has."""
        node = self._root
        for step in location:
            if isinstance(node.value, dict) and step in node.value:
                node = node.value[str(step)]
            elif isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
        return node.line

    def validate(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            # A misspelt key is also a missing one, and the misspelling is the cause.
            first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
            location, cause = explain(model, first)
            raise YamlError(self.line(location), cause) from None


def explain(model: type[BaseModel], problem: ErrorDetails) -> tuple[Location, str]:
    """Where one of pydantic's errors lies, and its cause in a sentence."""
    location, context = problem["loc"], problem.get("ctx", {})
    if problem["type"] == "invalid_part":
        return (*location, *context["at"]), context["cause"]
    if problem["type"] == "extra_forbidden":
        names = _field_names(model, location[:-1])
        nearest = get_close_matches(str(location[-1]).casefold(), names, n=1)
        advice = f"did you mean '{nearest[0]}'?" if nearest else f"the keys here are {', '.join(names)}"
        return location, f"unknown key '{location[-1]}'; {advice}"
    if location and str(location[-1]).startswith(("constrained-", "literal[")):
        # Pydantic's name for one side of a union, which is no key of the file.
        location = location[:-1]
    name = next((f"'{step}'" for step in reversed(location) if isinstance(step, str)), "the file")
    subject = f"each entry of {name}" if location and isinstance(location[-1], int) else name
    if problem["type"] in _CAUSES:
        return location, f"{subject} {_CAUSES[problem['type']].format(**context)}"
    return location, f"{subject}: {context.get('error', problem['msg'])}"


def _field_names(model: type[BaseModel], location: Location) -> list[str]:
    for step in location:
        if step in model.model_fields:
            model = next(_models_in(model.model_fields[str(step)].annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if hasattr(annotation, "model_fields"):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def syntax_error(error: yaml.MarkedYAMLError) -> YamlError:
    # An unclosed quote or a forgotten colon is noticed lines after the place to mend, which is where it began.
    began = error.context_mark if "while scanning a" in (error.context or "") else None
    if began and "tab" not in (error.problem or ""):
        return YamlError(began.line + 1, f"not valid YAML: {error.problem} {error.context}")
    hint = next((f" ({hint})" for problem, hint in _HINTS.items() if problem in (error.problem or "")), "")
    line = error.problem_mark.line + 1 if error.problem_mark else None
    return YamlError(line, f"not valid YAML: {error.problem}{hint}")


@dataclass(slots=True)
class _Node:
    value: "str | list[_Node] | dict[str, _Node] | None"
    line: int
    size: int
    depth: int = 0

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items() if node.value is not None}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


class _Reader:
    """Builds nodes from the parser's events, since libyaml's own composer has no bound on depth or aliases."""

    def __init__(self, text: str) -> None:
        self.events = yaml.parse(text, Loader=yaml.CBaseLoader)
        self.anchors: dict[str, _Node] = {}
        self.repeated = 0

    def document(self) -> _Node:
        nodes = (self.node(next(self.events), 0) for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        documents = [node for node in nodes if node.value is not None]
        if not documents:
            raise YamlError(1, "the file is empty")
        if len(documents) > 1:
            raise YamlError(documents[1].line, "a second document starts here; a file holds one")
        return documents[0]

    def node(self, event: Any, depth: int) -> _Node:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), line, depth)
        if depth > MAX_DEPTH:
            raise YamlError(line, f"nested more than {MAX_DEPTH} levels deep")
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise YamlError(line, "YAML tags are not read; put text that starts with '!' in quotes")
        if isinstance(event, yaml.ScalarEvent):
            node = _Node(event.value if event.value or event.style else None, line, len(event.value) + 1)
        else:
            parts = []
            while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
                parts.append(self.node(inner, depth + 1))
            value = parts if isinstance(event, yaml.SequenceStartEvent) else _mapping(parts)
            size, below = sum(part.size for part in parts), max((part.depth for part in parts), default=0)
            node = _Node(value, line, size + 1, below + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def alias(self, name: str, line: int, depth: int) -> _Node:
        if name not in self.anchors:
            raise YamlError(line, f"'*{name}' refers to nothing above it; put text that starts with '*' in quotes")
        node = self.anchors[name]
        self.repeated += node.size
        if self.repeated > MAX_REPEATED or depth + node.depth > MAX_DEPTH:
            raise YamlError(line, "aliases repeat too much of the file; write these parts out")
        return _Node(node.value, line, node.size, node.depth)


def _mapping(parts: list[_Node]) -> dict[str, _Node]:
    mapping: dict[str, _Node] = {}
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if not isinstance(key.value, str):
            raise YamlError(key.line, "a key must be text")
        if key.value in mapping:
            raise YamlError(key.line, f"'{key.value}' is given twice, first on line {mapping[key.value].line}")
        mapping[key.value] = _Node(value.value, key.line, value.size, value.depth)
    if (merged := mapping.pop("<<", None)) is not None:
        for source in merged.value if isinstance(merged.value, list) else [merged]:
            if not isinstance(source.value, dict):
                raise YamlError(merged.line, "'<<' must be followed by an alias of 'key: value' lines")
            mapping = source.value | mapping
    return mapping
