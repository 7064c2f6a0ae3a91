"""A check and a comparison, as lines for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from simulation.protocol.check import LIMIT, Check, Entry
from simulation.protocol.diff import Difference
from simulation.protocol.places import ELEMENTS


def check_lines(file: str, check: Check, cannot_run: str) -> Iterator[str]:
    counts = Counter(entry.state for entry in check.entries)
    yield f"{file}: {counts['filled']} filled, {counts['not_applicable']} not applicable, {counts['empty']} empty"
    for heading, minimum in (("Empty, and part of the minimum disclosure", True), ("Empty", False)):
        if entries := [entry for entry in check.empty if entry.minimum == minimum]:
            yield f"\n{heading}:"
            yield from (f"  {entry.item:5} {entry.title}{_where(entry)}: {entry.lacks}" for entry in entries)
    if elements := [element for element in ELEMENTS if not check.elements[element.key]]:
        yield "\nEmpty elements of ODD:"
        yield from (f"  {element.key}: {element.guidance}" for element in elements)
    if check.open_decision_points:
        yield f"\nOpen decision points: {check.open_decision_points}. `forkpoint spec checklist` lists them."
    if cannot_run:
        yield f"\nIt cannot be run: {cannot_run}"
    yield f"\nThe minimum disclosure is {'met' if check.minimum_met else 'not met'}.\n{LIMIT}"


def _where(entry: Entry) -> str:
    noun = entry.scope.replace("_", " ")
    return "" if entry.scope == "system" else f" ({noun} {entry.record})" if entry.record else f" (there is no {noun})"


def diff_lines(differences: Sequence[Difference]) -> Iterator[str]:
    if not differences:
        yield "No item differs."
    for each in differences:
        yield f"{each.item} {each.title}{f' ({each.record})' * bool(each.record)}"
        yield from (f"  - {line}" for line in each.before)
        yield from (f"  + {line}" for line in each.after)
