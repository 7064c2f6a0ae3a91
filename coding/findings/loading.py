"""The effects that a member may see, each with the decision points that it belongs to, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse
from pydantic import TypeAdapter

from coding.analysis.effects import Effect, Measured, in_headline_order, measure
from coding.findings.choices import Choice, Choices, with_places
from coding.findings.models import CopiedBinding, Copy, Digest
from coding.findings.words import finding
from coding.instruments.models import Item
from coding.projects.models import Member
from coding.reruns.models import Binding, Experiment, Piece, Stage
from coding.sheets.independence import saw
from coding.sheets.models import DecisionPoint, Determinability

BY_AXIS = TypeAdapter(dict[str, Measured])
_FORKPOINT = version("forkpoint")


@dataclass(frozen=True)
class Bound:
    """An axis of an experiment's plan, and what it stands for."""

    source: Experiment | Copy
    axis: str
    lineage: UUID | None
    point: DecisionPoint | None
    # More than one where the point was edited after its sheet was carried forward. The last is the latest.
    choices: tuple[Choice, ...]
    otherwise: str

    @property
    def choice(self) -> str:
        return repr(self.choices[-1]) if self.choices else self.otherwise

    @property
    def misreading(self) -> bool | None:
        """The coder's word outweighs the plan's. None where there is no coder's."""
        return self.point.determinability == Determinability.BURIED if self.point else None


def bindings(member: Member, paper_ids: Collection[int] | None = None) -> tuple[list[Bound], Choices | None]:
    """Oldest first. With `paper_ids`, only those of experiments on these papers."""
    chosen = Q() if paper_ids is None else Q(paper__in=paper_ids)
    copies = {each.pk: each for each in Copy.objects.visible_to(member).filter(chosen).defer("archive")}
    summarised = Piece.objects.filter(experiment=OuterRef("pk"), stage=Stage.SUMMARISING).values("done_at")[:1]
    listed = Experiment.objects.visible_to(member).filter(chosen).defer("plan_text", "summary_text")
    experiments = {each.pk: each for each in listed.annotate(summarised_at=Subquery(summarised))}
    rows: list[tuple[Experiment | Copy, Binding | CopiedBinding, str]] = [
        (copies[row.copy_id], row, row.choice) for row in CopiedBinding.objects.filter(copy__in=copies).order_by("pk")
    ]
    for binding in Binding.objects.filter(experiment__in=experiments):
        experiment = experiments[binding.experiment_id]
        rows.append((experiment, binding, repr((experiment.paper_id, experiment.name, binding.axis))))
    if not rows:
        return [], None

    papers = {source.paper_id for source, _, _ in rows if source.paper_id}
    bound = DecisionPoint.objects.filter(pk__in={row.decision_point_id for _, row, _ in rows} - {None})
    same = DecisionPoint.objects.filter(sheet__paper__in=papers, uuid__in=bound.values("uuid"))
    points = {point.pk: point for point in with_places(same).order_by("pk")}
    lines = defaultdict(list)
    for point in points.values():
        lines[point.sheet.paper_id, point.sheet.coder_id, point.uuid].append(point)
    choices, found = Choices(member, papers), []
    for source, row, otherwise in rows:
        given = points.get(row.decision_point_id or 0)
        line = lines[given.sheet.paper_id, given.sheet.coder_id, given.uuid] if given else []
        latest = line[-1] if line else None
        found.append(Bound(source, row.axis, row.lineage, latest, tuple(map(choices.of, line)), otherwise))
    return found, choices


class Findings:
    """`keys` are the items' keys by lineage, by default their latest."""

    def __init__(
        self, member: Member, paper_ids: Collection[int] | None = None, keys: Mapping[UUID, str] | None = None
    ) -> None:
        self.member = member
        bound, self.choices = bindings(member, paper_ids)
        if bound and keys is None:
            items = Item.objects.filter(version__project=member.project_id).order_by("version__number")
            keys = dict(items.values_list("lineage", "key"))
        measured = _measured({each.source for each in bound})
        self.all = [(each, _effect(each, measured[each.source], keys or {})) for each in bound]
        self._by_choice: dict[Choice, list[tuple[Bound, Effect]]] = defaultdict(list)
        for pair in self.all:
            for choice in set(pair[0].choices):
                self._by_choice[choice].append(pair)

    def of_choices(self, choices: Sequence[Choice | None]) -> list[dict[str, Any]]:
        """What to show for each. That is a sight of the sheets whose decision points were run."""
        found = [self._by_choice.get(choice, []) if choice else [] for choice in choices]
        self.shown(bound for pairs in found for bound, _ in pairs)
        synthetic = self.member.project.synthetic
        return [finding(in_headline_order([effect for _, effect in pairs]), synthetic) for pairs in found]

    def of_points(self, points: Iterable[DecisionPoint]) -> list[dict[str, Any]]:
        """The points must have been read `with_places`."""
        return self.of_choices([self.choices.of(point) if self.choices else None for point in points])

    def shown(self, bound: Iterable[Bound]) -> None:
        if sheets := {each.point.sheet_id for each in bound if each.point}:
            saw(self.member, sheets, "experiment")


def _effect(bound: Bound, by_axis: Mapping[str, Measured], keys: Mapping[UUID, str]) -> Effect:
    source, measured = bound.source, by_axis.get(bound.axis)
    if isinstance(source, Copy):
        name, url = f"R{source.number}", reverse("findings:copy", args=[source.project_id, source.number])
    else:
        name, url = str(source.pk), reverse("reruns:detail", args=[source.project_id, source.pk])
    return Effect(
        experiment=name,
        name=source.name,
        state=source.state,
        paper=source.paper.key if source.paper else "",
        item=keys.get(bound.lineage, "") if bound.lineage else "",
        axis=bound.axis,
        choice=bound.choice,
        measured=measured.as_coded(bound.misreading) if measured else None,
        url=url,
    )


def _measured(sources: Collection[Experiment | Copy]) -> dict[Experiment | Copy, dict[str, Measured]]:
    """An experiment's summary is read only the first time after it has changed."""
    stamps = {
        each.pk: f"{_FORKPOINT} {vars(each)['summarised_at']}"
        for each in sources
        if isinstance(each, Experiment) and not each.active
    }
    texts = {row.pk: row.measured for row in Digest.objects.filter(pk__in=stamps) if row.stamp == stamps[row.pk]}
    stale = Experiment.objects.filter(pk__in=stamps.keys() - texts.keys()).only("summary_text").order_by("pk")
    made = [
        Digest(pk=each.pk, stamp=stamps[each.pk], measured=BY_AXIS.dump_json(measure(each.summary)).decode())
        for each in stale.iterator(20)
    ]
    Digest.objects.bulk_create(made, update_conflicts=True, update_fields=["stamp", "measured"], unique_fields=["pk"])
    texts |= {each.pk: each.measured for each in made}
    return {
        each: BY_AXIS.validate_json(each.measured if isinstance(each, Copy) else texts.get(each.pk, "{}"))
        for each in sources
    }
