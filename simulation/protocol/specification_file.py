"""Specifications as YAML files."""

import re
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from simulation.core.errors import ScenarioError
from simulation.core.scenario import Dumper, load_bounded_yaml
from simulation.core.yaml_file import YamlError, YamlFile, explain
from simulation.protocol.drafts import leaves
from simulation.protocol.runs import upgraded
from simulation.protocol.specification import Specification

SHIPPED = {"naming_game_specification": Path(__file__).with_name("naming_game_specification.yaml")}

# Parts that hold words alone, where `20`, `1.10` and `true` mean just what was typed.
_WORDS = ("name", "title", "odd", "answers", "gaps", "notes")


class SpecificationError(YamlError):
    """A file that is not a specification. Has the `line` and the `cause`."""


def is_specification(document: Any) -> bool:
    """Whether a YAML document has a key that a scenario or a plan could not have."""
    return isinstance(document, dict) and bool(document.keys() & {"format", "title", "odd", "answers", "simulation"})


def read_document(text: str) -> Any:
    """The file's plain values, as yet unchecked, which is what a form edits."""
    try:
        file, document = YamlFile(text), load_bounded_yaml(text)
    except YamlError as error:
        raise SpecificationError(error.line, error.cause) from None
    if isinstance(document, dict):
        if not is_specification(document):
            _refuse_a_scenario(document, file)
        document = upgraded(document) if document.get("format") == 1 else _as_typed(document, file.data, False)
    return document


def read_specification(text: str) -> Specification:
    """Reads today's format and that of older runs. It runs nothing that the text names."""
    document = read_document(text)
    _refuse_words_cut_short(document, text)
    try:
        return Specification.model_validate(document)
    except ValidationError as error:
        first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        location, cause = explain(Specification, first)
        raise SpecificationError(YamlFile(text).line(location), cause) from None


def read_specification_file(path: Path) -> Specification:
    try:
        return read_specification(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ScenarioError(str(path), error.strerror or "cannot be read") from None
    except UnicodeDecodeError:
        raise ScenarioError(str(path), "is not UTF-8 text; save it as that") from None
    except SpecificationError as error:
        raise ScenarioError(f"{path}, line {error.line}" if error.line else str(path), error.cause) from None


def shipped_specification() -> Specification:
    """The naming game, with every item answered."""
    return read_specification_file(SHIPPED["naming_game_specification"])


def _refuse_a_scenario(document: dict[str, Any], file: YamlFile) -> None:
    for key in document.keys() & {"steps", "adapter"}:
        cause = "this is a scenario; `forkpoint spec new FILE --from SCENARIO` starts a specification from it"
        raise SpecificationError(file.line((key,)), cause)


def _refuse_words_cut_short(document: Any, text: str) -> None:
    """YAML reads `Agent #3 sees all` as `Agent`. Two spaces before the # show that a comment was meant."""
    if not re.search(r"\S #", text):
        return
    lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text := text.removeprefix("\ufeff"))
    cut = {
        (event.value, start.line + 1): end.line + 1
        for event in yaml.parse(text, Loader=yaml.CBaseLoader)
        if isinstance(event, yaml.ScalarEvent) and event.value and not event.style
        if (start := event.start_mark) and (end := event.end_mark) and lines[end.line].startswith(" #", end.column)
    }
    file = YamlFile(text)
    for location, value in leaves(document):
        if location and (location[0] in {*_WORDS} - {"name"} or {"answers", "text"} & set(location[2:4])):
            # Words start on their key's line or on the next.
            key = file.line(location)
            if line := cut.get((value, key)) or cut.get((value, key + 1)):
                cause = "YAML drops the words from # on; put the text in quotes, or two spaces before a comment"
                raise SpecificationError(line, cause)


def _as_typed(value: Any, typed: Any, words: bool, depth: int = 0) -> Any:
    if isinstance(value, dict) and isinstance(typed, dict):
        wordy = _WORDS if depth == 0 else ("answers", "model", "precision") if depth == 2 else ()
        inside = ("roles", "call_sites", *_WORDS)
        return {
            key: _as_typed(part, typed.get(str(key)), words or key in wordy, depth + 1)
            if depth or key in inside
            else part
            for key, part in value.items()
        }
    if isinstance(value, list) and isinstance(typed, list):
        return [_as_typed(*pair, words, depth + 1) for pair in zip(value, typed, strict=True)]
    return typed if words and isinstance(value, int | float) else value


class _Dumper(Dumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    style = "|" if "\n" in text.strip() else '"' if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)


def _represent_list(dumper: _Dumper, entries: list[object]) -> yaml.Node:
    short = all(not isinstance(entry, dict | list) and len(str(entry)) < 60 for entry in entries)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", entries, flow_style=short)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(list, _represent_list)


def readable_yaml(content: Any) -> str:
    return yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


def dump_specification(spec: Specification) -> str:
    """YAML that reads back as the same specification."""
    return document_text(written(spec))


def document_text(document: dict[str, Any]) -> str:
    return "\n".join(readable_yaml({key: document[key]}) for key in Specification.model_fields if document.get(key))


def written(spec: Specification) -> dict[str, Any]:
    """The document as plain values, without what is unwritten."""
    content = spec.model_dump()
    content |= spec.model_dump(include={"gaps", "notes"}, exclude_defaults=True)
    return {key: part for key, part in content.items() if part}
