from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from coding.analysis.counted import GROUPINGS
from coding.errands.views import respond
from coding.findings.mapping import ItemMap
from coding.projects.access import member_page
from coding.projects.models import Member
from coding.reports import exports, loading, rows
from coding.reports.demo_rerun import PAPER
from coding.reports.errands import to_export
from coding.reports.page import Links, lay_out
from coding.reports.queries import FigureQuery, RowsQuery, checked
from coding.reports.report import build_report, heat_map
from coding.reports.selection import Selection, select
from coding.sheets.independence import saw

ROWS_A_PAGE = 100
ROWS = {"scores": rows.score_rows, "points": rows.point_rows, "papers": rows.paper_rows}
TEXTS = {"scores": loading.notes, "points": loading.questions}


@require_safe
@member_page
def report(request: HttpRequest, member: Member) -> HttpResponse:
    query = checked(FigureQuery, request.GET)
    selection = select(member, query)
    links = Links(selection)
    context = {"selection": selection, "links": links, "filters": filter_choices(selection), "tables": exports.TABLES}
    if len(selection.counted_papers):
        built = build_report(selection)
        context |= lay_out(built, links) | _heat_map(selection, links, query)
        mapped = ItemMap.of(selection, built.statistics.counted)
        context["item_map"] = mapped.for_page() | {"drawing": links.drawn(mapped.drawing())}
        if member.project.synthetic:
            context["to_rerun"] = member.project.papers.filter(key=PAPER, documents__name=f"{PAPER}.pdf").first()
    return render(request, "reports/report.html", context)


@require_safe
@member_page
def heat_map_page(request: HttpRequest, member: Member) -> HttpResponse:
    query = checked(FigureQuery, request.GET)
    selection = select(member, query)
    links = Links(selection)
    context = {"selection": selection, "links": links} | _heat_map(selection, links, query)
    return render(request, "reports/heat_map.html", context)


@require_safe
@member_page
def rows_behind(request: HttpRequest, member: Member, table: str) -> HttpResponse:
    query = checked(RowsQuery, request.GET)
    selection = select(member, query)
    heading, found = ROWS[table](selection, query)
    page = Paginator(range(len(found)), ROWS_A_PAGE).get_page(request.GET.get("page"))
    shown = found.iloc[list(page)]
    saw(member, shown["sheet_id"].unique().tolist(), "report")
    if table in TEXTS:
        shown = shown.assign(**TEXTS[table](shown))
    context = {
        "selection": selection,
        "links": Links(selection),
        "heading": heading,
        "query": query,
        "states": rows.STATE_NAMES,
        "page": page,
        "rows": shown.to_dict("records"),
    }
    return render(request, f"reports/rows_{table}.html", context)


@require_safe
@member_page
def export(request: HttpRequest, member: Member, file: str) -> HttpResponse:
    return respond(request, to_export(member, file, checked(FigureQuery, request.GET)), exports.is_long(member, file))


def _heat_map(selection: Selection, links: Links, query: Mapping[str, Any]) -> dict[str, Any]:
    drawing, page = heat_map(selection, query)
    return {"heat_map": links.drawn(drawing), "page": page, "find": query.get("find", "")}


def filter_choices(selection: Selection) -> list[dict[str, Any]]:
    """Those with something to choose between, and any that is set."""
    filters = []
    for grouping in ("pass", "stratum", "claim_type", "year", "venue"):
        chosen, choices = selection.filters.get(grouping), selection.groups[grouping]
        if chosen or len(choices) > 1:
            choices = [*choices, chosen] if chosen and chosen not in choices else choices
            filters.append({"name": grouping, "title": GROUPINGS[grouping], "chosen": chosen, "choices": choices})
    return filters
