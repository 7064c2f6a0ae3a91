"""Where axes were used. Their names are shared, but this comes only from the sheets that the member may see."""

from collections.abc import Collection
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Count, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce, Lower

from coding.findings.points import axis_tallies
from coding.projects.models import Member
from coding.sheets import queue
from coding.sheets.models import Axis, DecisionPoint


def listed(member: Member, words: str = "") -> QuerySet[Axis]:
    """The surviving axes, each with those `merged` into it. A search also finds an axis by those names."""
    axes = member.project.axes.live()
    for word in words.replace("\0", " ").split():
        found = member.project.axes.filter(name__icontains=word)
        axes = axes.filter(pk__in=found.values(id_=Coalesce("survivor", "pk")))
    return axes.prefetch_related(Prefetch("merged", Axis.objects.order_by(Lower("name")))).order_by(Lower("name"))


def points_on(member: Member, axis_ids: Collection[int]) -> QuerySet[DecisionPoint]:
    axes = member.project.axes.filter(Q(pk__in=axis_ids) | Q(survivor__in=axis_ids))
    points = DecisionPoint.objects.filter(
        axis__in=list(axes.values_list("pk", flat=True)), sheet__in=queue.current().visible_to(member), retired=False
    )
    return points.exclude(record__retired=True).exclude(item__retired=True)


def described(member: Member, axes: Collection[Axis]) -> list[dict[str, Any]]:
    points = points_on(member, [axis.pk for axis in axes]).values(root=Coalesce("axis__survivor", "axis"))
    rows = points.annotate(papers=Count("sheet__paper", distinct=True), keys=ArrayAgg("item__key", distinct=True))
    usage = {row["root"]: (row["papers"], row["keys"]) for row in rows}
    tallies = axis_tallies(member, [axis.pk for axis in axes])
    return [
        {
            "id": axis.pk,
            "name": axis.name,
            "papers": papers,
            "items": [key or "miss" for key in keys],
            **tallies[axis.pk],
            "merged": [{"id": each.pk, "name": each.name} for each in axis.merged.all() if not each.former_name],
            "former_names": [each.name for each in axis.merged.all() if each.former_name],
        }
        for axis in axes
        for papers, keys in [usage.get(axis.pk, (0, []))]
    ]
