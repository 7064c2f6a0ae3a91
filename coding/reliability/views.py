from typing import Any, NamedTuple
from urllib.parse import urlencode

import numpy as np
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from coding.analysis.agreement import Figure
from coding.analysis.coefficients import BLANK, NAMES, NOMINAL, packed, written
from coding.analysis.drawing import to_svg
from coding.analysis.reliability import ANSWERS, SCALES, Summary
from coding.analysis.reliability_tables import LEFT_OUT, draw_agreement
from coding.projects.access import member_page
from coding.projects.models import Member
from coding.reliability.report import AgreementFigureQuery, AgreementQuery, Reliability, download, reliability
from coding.reports.queries import checked
from coding.reports.views import filter_choices

UNITS_A_PAGE = 50
COLUMNS = {
    "scores": {"percent": "Agreement", "alpha_ordinal": "Ordinal alpha", "ac2_linear": "Linear AC2"},
    "applicability": {"percent": "Agreement", "alpha_nominal": "Alpha", "ac1": "AC1"},
}
PAIR_COLUMNS = COLUMNS["scores"] | {"cohen_kappa": "Cohen's kappa", "kappa_linear": "Linear kappa"}


class Cell(NamedTuple):
    title: str
    value: str
    interval: str
    item_range: str
    reason: str


class _Layout:
    """Figures as rows of text, with addresses that keep the version, the filters and the coders."""

    def __init__(self, found: Reliability) -> None:
        selection, instrument = found.selection, found.selection.instrument
        self.kept = {"version": selection.version.number, **selection.filters, "coder": found.coders}
        self.query = urlencode(self.kept, doseq=True)
        self.items = {item.key: item for item in instrument.items}
        self.titles = {("block", block.key): f"{block.key} {block.title}" for block in instrument.blocks}
        self.titles |= {("item", key): f"{key} {item.title}" for key, item in self.items.items()}
        self._page = reverse("reliability:figure", args=[selection.project.pk])

    def to(self, about: str, of: str, name: str) -> str:
        return f"{self._page}?{self.query}&{urlencode({'about': about, 'of': of, 'name': name})}"

    def row(self, about: str, of: str, name: str, figure: Figure) -> dict[str, Any]:
        title = self.titles.get((of, name), "All items")
        return figure | {"title": title, "address": self.to(about, of, name), "cells": _cells(figure, COLUMNS[about])}

    def rows(self, about: str, of: str, figures: Summary) -> list[dict[str, Any]]:
        return [self.row(about, of, name, figure) for name, figure in figures[f"{of}s"].items()]


@require_safe
@member_page
def report(request: HttpRequest, member: Member) -> HttpResponse:
    found = reliability(member, checked(AgreementQuery, request.GET))
    summary, layout = found.summary, _Layout(found)
    found.summary_shown()
    context = {
        "found": found,
        "selection": found.selection,
        "summary": summary,
        "query": layout.query,
        "filters": filter_choices(found.selection),
        "left_out": [(LEFT_OUT[reason], count) for reason, count in summary["left_out"].items() if count],
    }
    if summary["papers"]:
        applies = summary["applicability"]
        overall = layout.row("scores", "overall", "", summary["overall"])
        applicability = layout.row("applicability", "overall", "", applies["overall"])
        drawing = draw_agreement(summary, found.selection.instrument)
        context |= {
            "overall": overall,
            "applies": applicability,
            "blocks": [overall, *layout.rows("scores", "block", summary)],
            "items": layout.rows("scores", "item", summary),
            "applies_blocks": [applicability, *layout.rows("applicability", "block", applies)],
            "applies_items": layout.rows("applicability", "item", applies),
            "weakest": [
                each | layout.row("scores", "item", each["item"], summary["items"][each["item"]])
                for each in summary["needs_anchors"]
            ],
            "pairs": [
                pair
                | {"title": " and ".join(pair["between"]), "cells": _cells(pair, PAIR_COLUMNS)}
                | {"address": "?" + urlencode(layout.kept | {"coder": pair["between"]}, doseq=True)}
                for pair in summary["pairs"]
            ],
            "drawing": mark_safe(to_svg(drawing, lambda subject: layout.to("scores", "item", subject.key))),
        }
    return render(request, "reliability/report.html", context)


@require_safe
@member_page
def figure(request: HttpRequest, member: Member) -> HttpResponse:
    query = checked(AgreementFigureQuery, request.GET)
    found = reliability(member, query)
    about, of, name, layout = query["about"], query["of"], query["name"], _Layout(found)
    page, disputed = _disagreements(found, query, request.GET.get("page"))
    figures = found.summary if about == "scores" else found.summary[about]
    values = figures[of] if of == "overall" else figures[f"{of}s"][name]
    found.shown()
    context = {
        "found": found,
        "selection": found.selection,
        "query": layout.query,
        "asked": query,
        "figure": layout.row(about, of, name, values),
        "cells": _cells(values, NAMES if about == "scores" else {each: NAMES[each] for each in NOMINAL}),
        "item": layout.items[name] if of == "item" else None,
        "answers": ANSWERS,
        "confusion": list(zip(ANSWERS, values["confusion"], strict=True)),
        "scale": ",".join(map(str, SCALES[about])),
        "page": page,
        "disputed": disputed,
    }
    return render(request, "reliability/figure.html", context)


@require_safe
@member_page
def export(request: HttpRequest, member: Member, file: str) -> HttpResponse:
    return download(member, file, checked(AgreementFigureQuery, request.GET))


def _disagreements(found: Reliability, query: dict[str, Any], number: str | None) -> tuple[Page, list[dict[str, Any]]]:
    """One page of the units on which the coders differ, without saying who gave what."""
    compared = found.compared
    units, kept = compared.units(query["about"])
    codes = packed(units.codes)
    differ = ((codes != codes[:, :1]) & (codes != BLANK)).any(axis=1) & found.pool(query)[compared.item_at[kept]]
    page = Paginator(np.flatnonzero(kept)[differ].tolist(), UNITS_A_PAGE).get_page(number)
    ids = dict(zip(found.selection.papers["paper"], found.selection.papers.index, strict=True))
    rows = []
    for at in page:
        group = compared.groups.iloc[compared.group_at[at]]
        paper, item = compared.papers[group["paper_at"]], compared.instrument.items[compared.item_at[at]]
        answers = [ANSWERS[answer] for answer in sorted(compared.answers[at]) if answer != BLANK]
        rows.append({"paper": paper, "id": ids[paper], "record": group["match"], "item": item, "answers": answers})
    return page, rows


def _cells(figure: Figure, titles: dict[str, str]) -> list[Cell]:
    cells = []
    for name, title in titles.items():
        spans = (figure["intervals"][name], figure.get("item_range", {}).get(name))
        interval, item_range = (" to ".join(_number(name, end) for end in span or ()) for span in spans)
        reason = figure["undefined"].get(name, "")
        cells.append(Cell(title, "undefined" if reason else _number(name, figure[name]), interval, item_range, reason))
    return cells


def _number(name: str, value: float) -> str:
    return written(name, value).replace("-", "−")
