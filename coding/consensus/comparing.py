"""Comparing the coders' sheets: roles and call sites first, then each item on those kept, then the misses."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from uuid import UUID

from coding.analysis.matching import Listed, group_records, leader
from coding.consensus.cases import NOT_APPLICABLE, Case, Point, Work
from coding.consensus.models import Ruling
from coding.consensus.questions import Choice, Question, Side, digest, fullest, gist
from coding.formats.cells import fold_name
from coding.instruments.models import Item, Scope
from coding.sheets.models import Kind

KEEP, DROP = "keep ", "drop"
# Starts the key of a record that an imported consensus lists and no coder does.
OWN = "own-"


@dataclass
class Listing:
    """One role or call site, as the coders list it. `inherited` is its record on an imported consensus."""

    key: str
    kind: str
    records: list[Listed]
    inherited: Listed | None = None
    name: str = ""
    primary: bool = False


class Comparison:
    """questions: all of them, agreed or not. kept: the consensus's roles and call sites, as things stand."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.questions: list[Question] = []
        self.kept: list[Listing] = []
        # An imported consensus has no rulings, so its answers are taken as rulings wherever the coders say otherwise.
        self.imported = case.consensus if case.consensus and not case.consensus.sheet.worked_at else None
        for listing in self._listings():
            self._ask_record(listing)
        for kind in Kind:
            self._ask_primary(kind)
        for item in case.items:
            if item.scope == Scope.SYSTEM:
                self._ask_item(item, None)
            for listing in self.kept:
                if listing.kind == item.scope:
                    self._ask_item(item, listing)
        self._ask_misses()

    @property
    def open(self) -> list[Question]:
        return [question for question in self.questions if question.outcome is None]

    @property
    def disputed(self) -> list[Question]:
        return [question for question in self.questions if question.state != "agreed"]

    def _listings(self) -> Iterator[Listing]:
        listed = [record for work in self.case.coders for record in work.records.values()]
        inherited = self.imported.records if self.imported else {}
        # Rulings are filed under the earliest coder's record, so that a later coder's leaves them in place.
        anchors = {key: group[0] for group in self.case.groups for key in group}
        for group in group_records([*listed, *inherited.values()], self.case.groups):
            records = [record for record in group if record.key not in inherited]
            own = next((record for record in group if record.key in inherited), None)
            key = digest(anchors.get(records[0].key)) if records else f"{OWN}{group[0].kind}-{group[0].key}"
            yield Listing(key, group[0].kind, records, own)
        for key, ruling in list(self.case.rulings.items()):
            if key.startswith(OWN) and ruling.answer != DROP and not self.imported:
                yield Listing(key, key.split("-")[1], [])

    def _ask_record(self, listing: Listing) -> None:
        case, what = self.case, Kind(listing.kind).label
        theirs = {record.owner: record.name for record in listing.records}
        sides = [
            Side(work, Choice(KEEP + theirs[work.sheet.pk] if work.sheet.pk in theirs else DROP))
            for work in case.coders
        ]
        inherited = Choice(KEEP + listing.inherited.name if listing.inherited else DROP)
        earlier = case.rulings[listing.key].answer if listing.key in case.rulings else inherited.answer
        names = sorted({*theirs.values(), *[earlier.removeprefix(KEEP)] * (earlier != DROP)})
        name = leader(listing.records).name if listing.records else names[0]
        same = case.confirmed or len({each.casefold() for each in theirs.values()}) == 1
        options = {KEEP + each: f"Keep it as “{each}”" for each in names} | {DROP: "Leave it out"}
        agreed = Choice(KEEP + name) if same and len(theirs) == len(case.coders) else None
        question = Question(case, listing.key, "record", f"{what} “{name}”", sides, options, agreed)
        self._add(question, inherited)
        # The items of a record that several coders list can be compared before it is ruled on.
        answer = question.outcome.answer if question.outcome else KEEP + name if len(theirs) > 1 else DROP
        if answer != DROP:
            listing.name = self._free_name(listing.kind, answer.removeprefix(KEEP))
            self.kept.append(listing)

    def _free_name(self, kind: str, name: str) -> str:
        taken = {fold_name(listing.name) for listing in self.kept if listing.kind == kind}
        names = (f"{name[:190]} ({number})" if number > 1 else name for number in count(1))
        return next(each for each in names if fold_name(each) not in taken)

    def _ask_primary(self, kind: Kind) -> None:
        if not (kept := [listing for listing in self.kept if listing.kind == kind]):
            return
        primary = {record.owner: listing.key for listing in kept for record in listing.records if record.primary}
        sides = [Side(work, Choice(primary.get(work.sheet.pk, ""))) for work in self.case.coders]
        named = set(primary.values()) if len(kept) > 1 else {kept[0].key}
        agreed = Choice(named.pop()) if len(named) == 1 else None
        options = {listing.key: f"“{listing.name}” is the primary one" for listing in kept}
        title = f"Primary {kind.label.lower()}"
        question = Question(self.case, f"primary-{kind}", "primary", title, sides, options, agreed)
        self._add(
            question, next((Choice(each.key) for each in kept if each.inherited and each.inherited.primary), None)
        )
        chosen = question.outcome.answer if question.outcome else kept[0].key
        for listing in kept:
            listing.primary = listing.key == chosen

    def _ask_item(self, item: Item, listing: Listing | None) -> None:
        theirs = {record.owner: record.key for record in listing.records} if listing else {}
        sides = [
            _side(work, item, theirs.get(work.sheet.pk))
            for work in self.case.coders
            if listing is None or work.sheet.pk in theirs
        ]
        options = {"0": item.anchor_0, "1": item.anchor_1, "2": item.anchor_2}
        inherited = None
        if self.imported and (listing is None or listing.inherited):
            record = listing.inherited.key if listing and listing.inherited else None
            inherited = _side(self.imported, item, record).choice
        key = digest(item.lineage.hex, listing and listing.key)
        said = {
            choice.answer
            for choice in [*(side.choice for side in sides), inherited, self.case.rulings.get(key)]
            if choice
        }
        if item.not_applicable or NOT_APPLICABLE in said:
            options[NOT_APPLICABLE] = item.not_applicable or "Not applicable"
        agreed = self._agreed(sides)
        if agreed and (agreed.answer not in options or lacks_point(agreed)):
            agreed = None
        title, name = f"{item.key} {item.title}", listing.name if listing else ""
        self._add(Question(self.case, key, "item", title, sides, options, agreed, item, name), inherited)

    def _ask_misses(self) -> None:
        sides = [Side(work, Choice("", _points(work, None, None))) for work in self.case.coders]
        question = Question(self.case, "misses", "misses", "Misses", sides, {"": ""}, self._agreed(sides))
        self._add(question, Choice("", _points(self.imported, None, None)) if self.imported else None)

    def _agreed(self, sides: list[Side]) -> Choice | None:
        if len({gist(self.case, side.choice) for side in sides}) != 1:
            return None
        points = fullest(self.case, (point for side in sides for point in side.choice.points))
        return Choice(sides[0].choice.answer, points)

    def _add(self, question: Question, inherited: Choice | None) -> None:
        self.questions.append(question)
        usable = inherited and inherited.answer in question.options and not lacks_point(inherited)
        if self.imported and inherited and usable and inherited != question.agreed:
            self.case.rulings[question.key] = Ruling(
                paper=self.case.paper,
                key=question.key,
                basis=question.basis,
                answer=inherited.answer,
                points=inherited.points,
                reason="As in the imported consensus.",
            )


def lacks_point(choice: Choice) -> bool:
    return choice.answer in ("0", "1") and not choice.points


def _side(work: Work, item: Item, record: int | None) -> Side:
    answer = work.answers.get((item.lineage, record))
    value = answer.value if answer and answer.meaning == item.meaning else ""
    return Side(work, Choice(value, _points(work, item.lineage, record)), answer.note if answer else "", record)


def _points(work: Work, lineage: UUID | None, record: int | None) -> tuple[Point, ...]:
    return tuple(work.points.get((lineage, record), {}).values())
