"""The pages on which a person confirms or corrects the matches. They name no coder, as adjudication does not."""

from itertools import product
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from coding.errors import Conflict, Refusal
from coding.projects.access import admin_page, member_page
from coding.projects.models import Member
from coding.reliability import matching
from coding.reliability.codings import DoubleCoded, double_coded
from coding.sheets.independence import saw
from coding.sheets.models import Kind, Sheet

PAPERS_A_PAGE = 50


def overview(member: Member) -> list[dict[str, Any]]:
    """The included double-coded papers that the member may see, those still to confirm first."""
    found = double_coded(Sheet.objects.visible_to(member).filter(paper__excluded=False))
    saw(member, {group[0].owner for each in found.values() for group in each.groups if len(group) == 1}, "agreement")
    papers = member.project.papers.order_by("order", "pk").values("id", "key", "title")
    rows = [
        {
            **row,
            "confirmed": paper.confirmed,
            "plain": matching.is_plain(paper),
            "matched": sum(len(group) > 1 for group in paper.groups),
            "unmatched": [group[0].name for group in paper.groups if len(group) == 1],
        }
        for row in papers
        if (paper := found.get(row["id"]))
    ]
    return sorted(rows, key=lambda row: (row["confirmed"], row["plain"]))


@require_safe
@member_page
def papers(request: HttpRequest, member: Member) -> HttpResponse:
    rows = overview(member)
    context = {
        "page": Paginator(rows, PAPERS_A_PAGE).get_page(request.GET.get("page")),
        "waiting": sum(not row["confirmed"] for row in rows),
        "plain": sum(row["plain"] and not row["confirmed"] for row in rows),
        "withheld": Sheet.objects.withheld_from(member).filter(counted_at__isnull=False).count(),
    }
    return render(request, "reliability/papers.html", context)


@require_POST
@admin_page
def confirm_plain(request: HttpRequest, member: Member) -> HttpResponse:
    count = matching.confirm_plain(member)
    messages.success(request, f"Confirmed the matches on {count:,} paper{'s' * (count != 1)}.")
    return redirect("reliability:papers", member.project_id)


@require_http_methods(["GET", "HEAD", "POST"])
@member_page
def match(request: HttpRequest, member: Member, paper_id: int) -> HttpResponse:
    paper = matching.paper_shown(member, paper_id)
    about = member.project.papers.get(pk=paper_id)
    fault, chosen = None, None
    if request.method == "POST":
        try:
            matching.confirm(member, paper_id, _posted_groups(request.POST), request.POST.get("revision", ""))
        except Refusal as refusal:
            fault, chosen = refusal, None if isinstance(refusal, Conflict) else request.POST
        else:
            messages.success(request, f"Confirmed the matches on {about.key}.")
            waiting = [row["id"] for row in overview(member) if not row["confirmed"]] if "next" in request.POST else []
            if waiting:
                return redirect("reliability:match", member.project_id, waiting[0])
            return redirect("reliability:papers", member.project_id)
    context = {
        "paper": about,
        "confirmed": paper.confirmed,
        "revision": matching.revision(paper),
        "grids": [_grid(paper, kind, chosen) for kind in Kind],
        "fault": fault,
    }
    return render(request, "reliability/match.html", context)


def _posted_groups(posted: QueryDict) -> list[list[int]]:
    rows = (posted.getlist(name) for name in posted if name.startswith(tuple(f"{kind}-" for kind in Kind)))
    try:
        return [[int(key) for key in row if key] for row in rows]
    except ValueError:
        raise Refusal("Choose each record from its list.") from None


def _grid(paper: DoubleCoded, kind: Kind, chosen: QueryDict | None) -> dict[str, Any]:
    """A row for each group and a column for each list, in an order that does not tell whose list it is."""
    codings = sorted(paper.codings, key=lambda coding: sorted(record.name for record in coding.listed.values()))
    lists = [[record for record in coding.listed.values() if record.kind == kind] for coding in codings]
    groups = [[str(record.key) for record in group] for group in paper.groups if group[0].kind == kind]
    groups += [[]] * (len(lists) > 3 and bool(groups))  # With four lists, one group may have to become two.
    rows: list[list[dict[str, Any]]] = [[] for _ in groups]
    for at, records in product(range(len(groups)), lists):
        keys = chosen.getlist(f"{kind}-{at}") if chosen else groups[at]
        picked = next((record for record in records if str(record.key) in keys), None)
        rows[at].append({"name": f"{kind}-{at}", "records": records, "picked": picked})
    return {"title": f"{kind.label}s", "lists": lists, "rows": rows}
