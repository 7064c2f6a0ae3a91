from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from rest_framework.serializers import Serializer

from coding.consensus import axes, serializers, usage
from coding.consensus.listing import withheld_sheets
from coding.consensus.twins import project_twins
from coding.errors import Refusal
from coding.findings.loading import Findings
from coding.projects.access import admin_page, member_page
from coding.projects.models import Member
from coding.sheets.independence import saw

PAGE = 100
TWINS_SHOWN = 8


@require_safe
@member_page
def axis_list(request: HttpRequest, member: Member) -> HttpResponse:
    words = request.GET.get("q", "")
    page = Paginator(usage.listed(member, words), PAGE).get_page(request.GET.get("page"))
    twins = project_twins(member.project) if member.is_admin and page.number == 1 and not words else []
    paired = usage.listed(member).filter(pk__in={pk for pair in twins[:TWINS_SHOWN] for pk in pair})
    rows = {row["id"]: row for row in usage.described(member, {*page, *paired})}
    context = {
        "page": page,
        "words": words,
        "rows": [rows[each.pk] for each in page],
        "twins": [[rows[pk] for pk in pair] for pair in twins[:TWINS_SHOWN]],
        "twin_count": len(twins),
        "withheld": withheld_sheets(member),
    }
    return render(request, "consensus/axes.html", context)


@require_safe
@member_page
def axis(request: HttpRequest, member: Member, axis_id: int) -> HttpResponse:
    found = get_object_or_404(member.project.axes, pk=axis_id)
    if found.survivor_id:
        return redirect("consensus:axis", member.project_id, found.survivor_id)
    points = usage.points_on(member, [axis_id]).select_related("axis", "item", "record", "sheet__paper", "sheet__coder")
    page = Paginator(points.order_by("sheet__paper__order", "sheet", "pk"), PAGE).get_page(request.GET.get("page"))
    saw(member, {point.sheet_id for point in page}, "axes")
    findings = Findings(member, {point.sheet.paper_id for point in page}).of_points(page)
    context = {
        "rows": list(zip(page, findings, strict=True)),
        "axis": usage.described(member, [found])[0],
        "page": page,
        "others": member.project.axes.live().exclude(pk=axis_id).order_by("name") if member.is_admin else [],
        "withheld": withheld_sheets(member),
    }
    return render(request, "consensus/axis.html", context)


@require_POST
@admin_page
def rename(request: HttpRequest, member: Member, axis_id: int) -> HttpResponse:
    given = _given(serializers.RenamingSerializer, request, "Give a name of up to 200 characters.")
    messages.success(request, f"Renamed to “{axes.rename(member, axis_id, **given)}”.")
    return redirect("consensus:axis", member.project_id, axis_id)


@require_POST
@admin_page
def merge(request: HttpRequest, member: Member) -> HttpResponse:
    given = _given(serializers.MergingSerializer, request, "Tick the axes to merge, and choose the one that stays.")
    survivor = axes.merge(member, given["axes"], given["into"])
    messages.success(request, f"Merged into “{survivor}”. Its page can undo this.")
    if "stay" in request.POST:
        return redirect("consensus:axis", member.project_id, survivor.pk)
    return redirect("consensus:axes", member.project_id)


@require_POST
@admin_page
def unmerge(request: HttpRequest, member: Member, axis_id: int) -> HttpResponse:
    messages.success(request, f"“{axes.unmerge(member, axis_id)}” is an axis of its own again.")
    return redirect("consensus:axis", member.project_id, axis_id)


@require_POST
@admin_page
def keep_apart(request: HttpRequest, member: Member) -> HttpResponse:
    axes.keep_apart(member, *_given(serializers.TwinsSerializer, request, "Choose two axes.")["axes"])
    return redirect("consensus:axes", member.project_id)


def _given(serializer: type[Serializer], request: HttpRequest, advice: str) -> dict[str, Any]:
    given = serializer(data=request.POST)
    if not given.is_valid():
        raise Refusal(advice)
    return given.validated_data
