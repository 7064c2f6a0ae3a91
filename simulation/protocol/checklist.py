"""For an editor or a referee: whether the minimum disclosure is met, and what to ask the authors."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from simulation.protocol.appendix import Blocks, title_of
from simulation.protocol.check import LIMIT, check_specification, request
from simulation.protocol.formats import WRITERS, Format
from simulation.protocol.instrument import Instrument, Item, fold_key
from simulation.protocol.instrument_file import shipped_instrument
from simulation.protocol.pages import Aside, Code, Heading, Page, Row
from simulation.protocol.specification import Gap, Specification

Standing = Literal["met", "not applicable", "partly given", "absent", "unscored"]

_BY_STATE: dict[str, Standing] = {"filled": "met", "empty": "absent", "not_applicable": "not applicable"}
_BY_SCORE: dict[int | str | None, Standing] = {2: "met", 1: "partly given", 0: "absent", None: "unscored"}
_BY_SCORE["not_applicable"] = "not applicable"
_SCORED = "An item is met by a score of 2, and not by a 1 (partly given) or while it is unscored."
_FOUND = {"supplement": "Settled only by the supplement or the code.", "buried": "In the main text, but easy to miss."}


class CodedScore(NamedTuple):
    """`record` is a role's or a call site's name, or empty. `value` is None where nobody has scored the item."""

    item: str
    record: str
    value: Literal[0, 1, 2, "not_applicable"] | None


@dataclass(frozen=True)
class Requirement:
    item: str
    title: str
    record: str
    standing: Standing

    @property
    def met(self) -> bool:
        return self.standing in ("met", "not applicable")


@dataclass(frozen=True)
class Question:
    item: str
    title: str
    record: str
    question: str
    levels: tuple[str, ...] = ()
    # Whether its item is part of the minimum disclosure.
    minimum: bool = False
    # Where its answer is, for a decision point that is not open.
    found: str = ""


@dataclass(frozen=True)
class Checklist:
    title: str
    # How far the verdict can be trusted.
    basis: str
    minimum: tuple[Requirement, ...]
    questions: tuple[Question, ...]
    # Decision points that have an answer, which a reader would have to dig for.
    to_move: tuple[Question, ...] = ()

    @property
    def minimum_met(self) -> bool:
        return bool(self.minimum) and all(requirement.met for requirement in self.minimum)

    def document(self) -> dict[str, Any]:
        return {"minimum_met": self.minimum_met} | asdict(self)


def checklist_of(spec: Specification) -> Checklist:
    """A question for each open decision point, and for each empty item that has none."""
    standings = {(each.item, each.record): _BY_STATE[each.state] for each in check_specification(spec).entries}
    # That a paper settles a point does not excuse its specification from saying how.
    covering = [gap for gap in spec.gaps if gap.determinability == "open"]
    return _checklist(title_of(spec), LIMIT, standings, spec.gaps, covering, shipped_instrument())


def checklist_of_scores(
    title: str, scores: Iterable[CodedScore], decision_points: Iterable[Gap] = (), instrument: Instrument | None = None
) -> Checklist:
    """For a coded paper. An item with no score in one of the records that `scores` names counts as unscored there."""
    instrument = instrument or shipped_instrument()
    items = {fold_key(item.key): item for item in instrument.items}
    given = {(items[fold_key(key)], name): value for key, name, value in scores if fold_key(key) in items}
    standings = {
        (item.key, record): _BY_SCORE[given.get((item, record))]
        for item in instrument.items
        for record in dict.fromkeys(name for other, name in given if other.scope == item.scope) or [""]
    }
    points = list(decision_points)
    return _checklist(title, _SCORED, standings, points, points, instrument)


def _checklist(
    title: str,
    basis: str,
    standings: dict[tuple[str, str], Standing],
    points: Sequence[Gap],
    covering: Sequence[Gap],
    instrument: Instrument,
) -> Checklist:
    """An item that falls short gets a question of its own unless one of the `covering` points is about it."""
    items = {item.key: item for item in instrument.items}
    minimum = tuple(
        Requirement(key, items[key].title, record, standing)
        for (key, record), standing in standings.items()
        if items[key].minimum_disclosure
    )
    folded = {fold_key(key): item for key, item in items.items()}
    questions = [_question(folded.get(fold_key(p.item)), p) for p in points]
    covered = {(fold_key(point.item), point.record.casefold()) for point in covering}
    questions += [
        _question(items[key], Gap(item=key, record=record))
        for (key, record), standing in standings.items()
        if standing in ("absent", "partly given")
        if not covered & {(fold_key(key), record.casefold()), (fold_key(key), "")}
    ]
    places = {key: place for place, key in enumerate(items)}
    questions.sort(key=lambda question: (not question.minimum, places.get(question.item, len(places))))
    asked = tuple(each for each in questions if not each.found and (each.question or each.item or each.levels))
    return Checklist(title, basis, minimum, asked, tuple(each for each in questions if each.found))


def _question(item: Item | None, gap: Gap) -> Question:
    usual = {axis.name.casefold(): axis.question for axis in item.axes} if item else {}
    words = gap.question.strip() or usual.get(gap.axis.casefold(), "")
    found = _FOUND.get(gap.determinability, "")
    axis = f"{'In particular' if found else 'Left open'}: {gap.axis}." * bool(gap.axis)
    words = words or f"{request(item.question) if item else ''} {axis}".strip()
    key, title = (item.key, item.title) if item else (gap.item, "")
    return Question(key, title, gap.record, words, tuple(gap.levels), bool(item and item.minimum_disclosure), found)


def render_checklist(checklist: Checklist, format: Format = "markdown") -> str:
    return WRITERS[format](Page(f"{checklist.title}: referee's checklist", list(_blocks(checklist))))


def _blocks(checklist: Checklist) -> Blocks:
    unmet = sum(not requirement.met for requirement in checklist.minimum)
    if not checklist.minimum:
        yield Heading(1, "This instrument names no minimum disclosure")
    else:
        yield Heading(1, f"The minimum disclosure is {'not met' if unmet else 'met'}")
        yield (f"{len(checklist.minimum) - unmet} of its {len(checklist.minimum)} entries are met. {checklist.basis}",)
    for key, title in dict.fromkeys((each.item, each.title) for each in checklist.minimum):
        lines = [(*_record(each.record), _verdict(each)) for each in checklist.minimum if each.item == key]
        yield Row(key, title, lines)
    yield Heading(1, "Questions for the authors")
    if not checklist.questions:
        yield ("There are none.",)
    yield from _numbered(checklist.questions, 1)
    if checklist.to_move:
        yield Heading(1, "To move into plain view")
        yield ("Each of these has an answer. Ask the authors to state it where they describe the system.",)
        yield from _numbered(checklist.to_move, len(checklist.questions) + 1)


def _numbered(questions: Sequence[Question], first: int) -> Iterator[Row]:
    for number, asked in enumerate(questions, first):
        lines = [(f"({number}) ", *_record(asked.record), asked.question)]
        lines += [(Aside("For example:"), f" {'; '.join(asked.levels)}.")] * bool(asked.levels)
        yield Row(asked.item or "Other", asked.title, lines + [(Aside(asked.found),)] * bool(asked.found))


def _verdict(requirement: Requirement) -> str:
    return f"{requirement.standing.capitalize()}." if requirement.met else f"Not met ({requirement.standing})."


def _record(name: str) -> Iterator[str]:
    return iter((Code(name), ": ") if name.strip() else ())
