"""Keeping and reading the experiments of a release that was opened here."""

import io
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime

from django.http import Http404
from django.shortcuts import get_object_or_404

from coding.findings.loading import BY_AXIS
from coding.findings.models import CopiedBinding, Copy
from coding.formats.cells import fold_name
from coding.formats.corpus import CONSENSUS
from coding.projects.models import Member
from coding.releases.archive import pack
from coding.releases.experiments import read_experiments
from coding.sheets.independence import saw
from coding.sheets.models import DecisionPoint


def restore(admin: Member, files: Mapping[str, bytes]) -> None:
    """Into a project that has just imported the release's tables."""
    if not (experiments := read_experiments(files)):
        return
    project = admin.project
    papers = dict(project.papers.values_list("key", "pk"))
    lineages = dict(project.versions.get().items.values_list("key", "lineage"))
    stored = DecisionPoint.objects.filter(sheet__paper__in={papers.get(each.about.paper) for each in experiments})
    fields = ["sheet__paper__key", "sheet__coder__handle", "record__name", "item__key", "axis__name"]
    points = {
        _place(paper, coder or CONSENSUS, *rest): pk for pk, paper, coder, *rest in stored.values_list("pk", *fields)
    }
    for each in experiments:
        about = each.about
        measured = {effect.axis: effect.measured for effect in each.effects if effect.measured}
        copy = Copy.objects.create(
            project=project,
            paper_id=papers.get(about.paper),
            **about.model_dump(include={"number", "name", "state", "launched_on"}),
            measured=BY_AXIS.dump_json(measured).decode(),
            files=list(each.files),
            archive=pack(each.files, datetime.now(UTC)),
        )
        for axis in about.axes:
            places = (_place(about.paper, p.coder, p.record, p.item, p.axis) for p in axis.decision_points)
            CopiedBinding.objects.create(
                copy=copy,
                axis=axis.name,
                decision_point_id=next((points[place] for place in places if place in points), None),
                lineage=lineages.get(axis.item),
                choice=f"released {axis.choice}",
            )


def _place(*names: str | None) -> tuple[str, ...]:
    return tuple(fold_name(name or "") for name in names)


def find(member: Member, number: int) -> Copy:
    copy = get_object_or_404(Copy.objects.visible_to(member).defer("archive"), number=number)
    saw(
        member, copy.bindings.exclude(decision_point=None).values_list("decision_point__sheet", flat=True), "experiment"
    )
    return copy


def read(copy: Copy, file: str) -> bytes:
    if file not in copy.files:
        raise Http404("This experiment has no such file.")
    return zipfile.ZipFile(io.BytesIO(copy.archive)).read(file)
