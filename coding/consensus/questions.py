"""One thing that the consensus has to settle: what each coder said, and what has been ruled."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from django.utils.crypto import salted_hmac

from coding.consensus.cases import NOT_APPLICABLE, Case, Point, Work
from coding.consensus.models import Ruling
from coding.instruments.models import Item


class Choice(NamedTuple):
    answer: str
    points: tuple[Point, ...] = ()


class Side(NamedTuple):
    """What one coder said. `record` is the key of their own role or call site."""

    work: Work
    choice: Choice
    note: str = ""
    record: int | None = None


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@dataclass
class Question:
    """options: each answer that can be given, and what it says. agreed: what stands without a ruling, if anything."""

    case: Case
    key: str
    kind: Literal["record", "primary", "item", "misses"]
    title: str
    sides: list[Side]
    options: dict[str, str]
    agreed: Choice | None
    item: Item | None = None
    record: str = ""

    @property
    def ruling(self) -> Ruling | None:
        return self.case.rulings.get(self.key)

    @property
    def ruled(self) -> Choice | None:
        if self.ruling is None:
            return None
        points = (Point(axis, kind, question, tuple(levels)) for axis, kind, question, levels in self.ruling.points)
        return Choice(self.ruling.answer, tuple(points))

    @cached_property
    def basis(self) -> str:
        """Notes, wording and merges of axes are left out, so that none of them undoes a ruling."""
        said = sorted((side.choice.answer, sorted(point[:2] for point in side.choice.points)) for side in self.sides)
        return digest(said, self.item and self.item.meaning)

    @property
    def revision(self) -> str:
        """A ruling quotes this, to show that it answers what is there now."""
        return digest(self.basis, self.ruling.pk if self.ruling and self.ruling.by_id else None)

    @property
    def state(self) -> Literal["agreed", "ruled", "open", "changed"]:
        if not (self.ruling and self.ruled):
            return "agreed" if self.agreed else "open"
        if self.ruling.basis == self.basis and self.ruling.answer in self.options:
            return "ruled"
        return "agreed" if self.agreed and gist(self.case, self.agreed) == gist(self.case, self.ruled) else "changed"

    @cached_property
    def outcome(self) -> Choice | None:
        return {"agreed": self.agreed, "ruled": self.ruled}.get(self.state)

    @property
    def in_words(self) -> str:
        if not self.outcome:
            return ""
        answer = self.outcome.answer
        said = answer.replace(NOT_APPLICABLE, "not applicable") if self.item else self.options[answer]
        return (
            " · ".join(filter(None, [said, *(self.case.axes[point.axis] for point in self.outcome.points)])) or "None"
        )

    @property
    def shuffled(self) -> list[Side]:
        """In an order of its own for each question, so that knowing one coder's answer gives away no others."""

        def place(side: Side) -> str:
            return salted_hmac("sides", f"{self.case.paper.pk} {self.key} {side.work.sheet.coder_id}").hexdigest()

        return sorted(self.sides, key=place)

    @property
    def candidates(self) -> list[Point]:
        """The decision points to choose from. Those already ruled on keep their wording."""
        logged = fullest(self.case, (point for side in self.sides for point in side.choice.points))
        ruled = self.ruled.points if self.ruled else ()
        by_label = {label(self.case, point): point for point in (*logged, *ruled)}
        return [by_label[each] for each in sorted(by_label)]


def label(case: Case, point: Point) -> tuple[str, str]:
    return case.axes[point.axis], point.determinability


def gist(case: Case, choice: Choice) -> tuple[str, frozenset[tuple[str, str]]]:
    """Two choices agree if this is the same, however their decision points are worded."""
    return choice.answer, frozenset(label(case, point) for point in choice.points)


def fullest(case: Case, points: Iterable[Point]) -> tuple[Point, ...]:
    """One of each axis and determinability: that with the most levels, and then the longest question."""
    ranked = sorted(points, key=lambda point: (len(point.levels), len(point.question), point))
    return tuple({label(case, point): point for point in ranked}.values())
