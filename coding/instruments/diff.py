"""What differs between two states of an instrument, word by word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal

from coding.instruments.models import Item, Version

LABELS = {
    "anchor_0": "Anchor for 0",
    "anchor_1": "Anchor for 1",
    "anchor_2": "Anchor for 2",
    "not_applicable": "Not applicable when",
    "cues": "Cue terms",
    "axes": "Usual axes",
}


@dataclass
class Span:
    kind: Literal["same", "removed", "added"]
    text: str


@dataclass
class FieldChange:
    field: str
    spans: list[Span]

    @property
    def title(self) -> str:
        return LABELS.get(self.field, self.field.replace("_", " ").capitalize())


@dataclass
class ItemChange:
    item: Item
    kind: Literal["added", "retired", "restored", "changed", "moved"]
    meaning_changed: bool
    moved: bool
    changes: list[FieldChange]


@dataclass
class Diff:
    details: list[FieldChange]
    items: list[ItemChange]

    def __bool__(self) -> bool:
        return bool(self.details or self.items)


def words(before: str, after: str) -> list[Span]:
    old, new = (re.findall(r"\w+|\s+|.", text) for text in (before, after))
    spans: list[Span] = []
    removed = added = ""
    # Without autojunk the matcher is quadratic, which only prose of an anchor's length can afford.
    steps = SequenceMatcher(str.isspace, old, new, autojunk=len(new) > 2000).get_opcodes()
    for index, (step, a, b, c, d) in enumerate(steps):
        same = "".join(old[a:b])
        # A lone space between two changes would chop one new phrase into single words.
        if step == "equal" and not (same == " " and 0 < index < len(steps) - 1):
            spans += [Span("removed", removed), Span("added", added), Span("same", same)]
            removed = added = ""
        else:
            removed, added = removed + same, added + "".join(new[c:d])
    return [span for span in (*spans, Span("removed", removed), Span("added", added)) if span.text]


def _text(field: str, value: Any) -> str:
    if field == "axes":
        return "\n".join(f"{axis['name']}: {axis['question']} ({' | '.join(axis['levels'])})" for axis in value)
    if field == "blocks":
        return "\n".join(f"{block['key']} {block['title']}" for block in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " | ".join(value) if isinstance(value, list) else value


def compare_fields(before: dict[str, Any], after: dict[str, Any]) -> list[FieldChange]:
    return [
        FieldChange(name, words(_text(name, before[name]) if before else "", _text(name, value)))
        for name, value in after.items()
        if (before[name] != value if before else value)
    ]


def compare_items(before: Sequence[Item], after: Sequence[Item]) -> list[ItemChange]:
    """Items are followed by lineage, so one whose key changed is still the same item."""
    known = {item.lineage: item for item in before}
    old, new = ({item.lineage: item for item in items if not item.retired} for items in (before, after))
    was, now = [each for each in old if each in new], [each for each in new if each in old]
    runs = SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks()
    moved = set(was) - {lineage for run in runs for lineage in was[run.a : run.a + run.size]}
    found = []
    for lineage, item in new.items():
        if (earlier := known.get(lineage)) is None:
            found.append(ItemChange(item, "added", False, False, compare_fields({}, item.content)))
            continue
        changes, meaning = compare_fields(earlier.content, item.content), earlier.meaning != item.meaning
        if earlier.retired:
            found.append(ItemChange(item, "restored", meaning, False, changes))
        elif changes or meaning or lineage in moved:
            kind: Literal["changed", "moved"] = "changed" if changes or meaning else "moved"
            found.append(ItemChange(item, kind, meaning, lineage in moved, changes))
    return found + [ItemChange(item, "retired", False, False, []) for item in old.values() if item.lineage not in new]


def compare(before: Version, after: Version) -> Diff:
    items = compare_items(list(before.items.all()), list(after.items.all()))
    return Diff(compare_fields(before.details, after.details), items)
