"""A specification as a paper's appendix: ODD's seven elements, with blocks A to E after the design concepts."""

import re
from collections.abc import Iterator
from typing import Any

from simulation.llm.sandbox import Meter
from simulation.protocol.check import Entry, check_specification
from simulation.protocol.drafts import is_blank, left_unsaid, with_params
from simulation.protocol.formats import WRITERS, Format
from simulation.protocol.instrument import Block, Scope
from simulation.protocol.instrument_file import shipped_instrument
from simulation.protocol.pages import Aside, Code, Heading, Line, Page, Row, Verbatim
from simulation.protocol.places import ELEMENTS, Element, at, item_places, places_in
from simulation.protocol.preview import preview_prompt
from simulation.protocol.specification import Specification
from simulation.protocol.statements import Said, pairs, part_of_simulation, statement

Blocks = Iterator[Heading | Row | Line | Verbatim]

_NOT_STATED = (Aside("Not stated."),)
# Answers that are themselves prompt text.
_VERBATIM = ("B3", "DB-1")
_NOUNS: dict[Scope, str] = {"role": "Role", "call_site": "Call site"}


def render_specification(spec: Specification, format: Format = "markdown") -> str:
    """The appendix, with each parameter's value in its place. Notes, quotes and folders are left out."""
    # One allowance for all the example prompts, since a specification may have any number of call sites.
    with Meter(prompts=10):
        blocks = list(_appendix(spec))
    return WRITERS[format](Page(f"{title_of(spec)}: ODD+LLM specification", blocks))


def title_of(spec: Specification) -> str:
    return spec.title.strip() or spec.name.strip() or "Untitled"


def _appendix(spec: Specification) -> Blocks:
    check = check_specification(spec)
    entries = {(entry.item, entry.record): entry for entry in check.entries}
    yield ("This follows the ODD protocol (Grimm et al., 2020) and its extension ODD+LLM (Downes et al., 2026).",)
    for number, element in enumerate(ELEMENTS, 1):
        yield Heading(1, f"{number}. {element.title}")
        yield from _element(spec, element) if check.elements[element.key] else [_NOT_STATED]
        if element.key == "design_concepts":
            for block in shipped_instrument().blocks:
                yield from _block(spec, block, entries)
    if shown := pairs(spec.params):
        yield from (Heading(1, "Parameters"), (*shown, "."))
    if gaps := [gap for gap in spec.gaps if gap.determinability == "open"]:
        yield Heading(1, "Open decision points")
        for gap in gaps:
            levels = f" It could be: {'; '.join(gap.levels)}." * bool(gap.levels)
            title = item_places()[gap.item].item.title if gap.item in item_places() else ""
            record = (Code(gap.record), ": ") if gap.record.strip() else ()
            yield Row(gap.item or "Other", title, [(*record, (gap.question or gap.axis) + levels)])


def _element(spec: Specification, element: Element) -> Said:
    yield from _paragraphs(spec.worded(spec.odd.get(element.key, "")))
    for key in element.parts:
        if part := spec.simulation.get(key):
            yield from part_of_simulation(key, with_params(part, spec.params))


def _block(spec: Specification, block: Block, entries: dict[tuple[str, str], Entry]) -> Blocks:
    yield Heading(1, f"Block {block.key}. {block.title}")
    for scope in ("system", *_NOUNS):
        keys = [place.item.key for place in places_in(scope) if place.item.block == block.key]
        for name in [record for key, record in entries if key in keys[:1]]:
            holder = with_params(spec.records(scope).get(name, {}), spec.params)
            if scope != "system":
                yield Heading(2, f"{_NOUNS[scope]}: {name}" if name else f"No {_NOUNS[scope].lower()} is described")
            role = ("It calls the role ", Code(holder["role"]), ".") if holder.get("role") else ()
            timing = f"Its scheduling is {holder['scheduling']}." if holder.get("scheduling") else ""
            if role or timing:
                yield (*role, " " * bool(role and timing) + timing)
            for key in keys:
                yield Row(key, entries[key, name].title, list(_answer(spec, entries[key, name], holder)))
            if "example" in holder:
                yield from _example(spec, name)


def _answer(spec: Specification, entry: Entry, holder: dict[str, Any]) -> Said:
    answer, structure = holder.get("answers", {}).get(entry.item, ""), at(holder, item_places()[entry.item].path)
    words = spec.worded(str(answer["not_applicable"] or "") if isinstance(answer, dict) else str(answer or ""))
    if entry.state == "not_applicable":
        if isinstance(answer, dict):
            yield (Aside("Not applicable."), f" {words.strip()}")
        else:
            yield (words.strip() or str(structure),)
        return
    given = not is_blank(structure) if isinstance(structure, str) else structure
    said = list(statement(entry.item, structure, holder, bool(spec.simulation))) if given else []
    if entry.state == "empty":
        yield from [(Aside("Incomplete."),), *said] if said and not is_blank(structure) else [_NOT_STATED]
        return
    yield from said
    if isinstance(answer, dict) or is_blank(words):
        return
    # Beside texts that are all given, the words are a remark on them.
    verbatim = entry.item in _VERBATIM and (not said or left_unsaid(entry.item, holder))
    yield from [Verbatim("", words)] if verbatim else _paragraphs(words)


def _paragraphs(words: str) -> Iterator[Line]:
    return ((paragraph.strip(),) for paragraph in re.split(r"\n\s*\n", words) if paragraph.strip())


def _example(spec: Specification, name: str) -> Blocks:
    preview = preview_prompt(spec, name)
    # A preview guesses at messages that are not given, and an appendix must not.
    if preview.messages and at(spec.call_sites[name], ("binding", "order")):
        yield Row("", "Example prompt", [Verbatim(message.role, message.text) for message in preview.messages])
