"""A specification as a file to fill in: every item has its key, under a comment that says what a full answer holds."""

from collections.abc import Iterator
from textwrap import indent, wrap
from typing import Any

from simulation.protocol.check import request
from simulation.protocol.instrument import Scope
from simulation.protocol.places import ELEMENTS, RECORDS, Place, at, places_in
from simulation.protocol.specification import Specification
from simulation.protocol.specification_file import readable_yaml, written

_HEAD = """\
# An ODD+LLM specification. `forkpoint spec check FILE` lists what it lacks, and `render` writes the appendix.
#
# Answer an item in words after its key. Where the words hold a colon or run over several lines, write `KEY: >-` and
# indent them below it, or `KEY: |` to keep line breaks, as a prompt needs. Where an item allows it, you can write
# `KEY: {not_applicable: the reason}`. Roles and call sites can also be given as structure, which Forkpoint can run.
"""
_INTRODUCTIONS = {
    "odd": "ODD's seven elements.",
    "answers": "The items that are answered once for the whole system.",
    "params": "Write ${name} for one of these in a role, a call site, a component's options or an answer.",
    "roles": "One for each model as it is used. Rename this one, and copy it for the next.",
    "call_sites": "One for each place where a model is called. Rename this one, and copy it for the next.",
    "simulation": "The rest of a scenario, for a system that runs on Forkpoint.",
    "gaps": "Decision points still to settle, each as {item, record, question, levels}.",
}
_STRUCTURE = {
    "role": """\
model: NAME
endpoint: NAME
decoding: {temperature: 0.7, top_p: 1, max_tokens: 256}
""",
    "call_site": """\
role: agent
scheduling: simultaneous  # or sequential, asynchronous
signature: {inputs: {history: what it holds}, output: what comes back}
binding:
  text: {ask: "So far: {{ history }} Choose from {{ options }}."}
  slots: {history: {format: lines}}
  order: [{role: user, parts: [ask]}]
  history: {history: {policy: last, count: 5, order: oldest_first}}
  truncation: none
  budget: none
  actions: {shuffle: true}
resolution:
  parser: {kind: json, key: action}
  validity: {ignore_case: false}
  retries: {count: 0}
  failure: {action: fallback}
""",
}


def template(spec: Specification | None = None) -> str:
    """With no specification, an empty one that has one role and one call site."""
    document = written(spec or Specification(roles={"agent": {}}, call_sites={"decide": {}}))
    parts = [_HEAD + "".join(_entry(key, document.get(key)) for key in ("format", "name", "title"))]
    odd = document.get("odd", {})
    guided = {
        "odd": "\n".join(_comment(f"{e.title}. {e.guidance}") + _entry(e.key, odd.get(e.key)) for e in ELEMENTS),
        "answers": "\n".join(_answers("system", document)),
    }
    for scope, (section, _) in RECORDS.items():
        guided[section] = "\n".join(_record(scope, *each) for each in document.get(section, {}).items())
    for key in list(Specification.model_fields)[3:]:
        if key in _INTRODUCTIONS or key in document:
            body = f"{key}:\n{indent(guided[key], '  ')}" if key in guided else _entry(key, document.get(key))
            parts.append(_comment(_INTRODUCTIONS.get(key, "")) + body)
    return "\n".join(parts)


def _record(scope: Scope, name: str, record: dict[str, Any]) -> str:
    structure = {key: part for key, part in record.items() if key != "answers"}
    sketch = "# As structure, it would begin like this.\n" + indent(_STRUCTURE[scope], "#   ")
    answers = indent("\n".join(_answers(scope, record)), "  ")
    body = f"{readable_yaml(structure) if structure else sketch}answers:\n{answers}"
    return readable_yaml({name: None}).removesuffix(" null\n") + "\n" + indent(body, "  ")


def _answers(scope: Scope, holder: dict[str, Any]) -> Iterator[str]:
    for place in places_in(scope):
        yield _guidance(place, holder) + _entry(place.item.key, at(holder, ("answers", place.item.key)))


def _guidance(place: Place, holder: dict[str, Any]) -> str:
    item = place.item
    title = f"{item.title}{' (minimum disclosure)' * item.minimum_disclosure}."
    if at(holder, place.path):
        return _comment(f"{title} Given by {'.'.join(place.path)}; add here only what that leaves out.")
    excuse = _comment(f"Not applicable when: {item.not_applicable}") * bool(item.not_applicable)
    return _comment(f"{title} {request(item.question)} In a full answer: {item.anchor_2}") + excuse


def _entry(key: str, value: Any) -> str:
    return readable_yaml({key: value}) if value else f"{key}:\n"


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in wrap(text, 110, break_on_hyphens=False))
