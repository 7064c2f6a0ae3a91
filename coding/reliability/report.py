"""The reliability that one member may see, for a page, the API or a file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.http import Http404, HttpResponse
from numpy.typing import NDArray
from pandas import DataFrame
from rest_framework import serializers

from coding.analysis.drawing import to_svg
from coding.analysis.figures import captioned
from coding.analysis.ratings import FILES as RATINGS_FILES
from coding.analysis.ratings import Ratings, ratings_files
from coding.analysis.reliability import SCALES, Compared, Summary, compare, summarise_reliability
from coding.analysis.reliability_tables import draw_agreement, reliability_tables
from coding.formats.writing import csv_bytes, workbook_bytes
from coding.projects.models import Member
from coding.reliability.loading import load_ratings
from coding.reports.exports import attachment
from coding.reports.queries import ReportQuery
from coding.reports.selection import Selection, select
from coding.sheets.independence import saw

FILES = ["units.csv", "agreement.xlsx", "agreement.svg", *RATINGS_FILES]


class AgreementQuery(ReportQuery):
    call_sites = None  # type: ignore[assignment]
    coder = serializers.ListField(child=serializers.CharField(), required=False, help_text="Only these coders.")


class AgreementFigureQuery(AgreementQuery):
    about = serializers.ChoiceField(list(SCALES), default="scores")
    of = serializers.ChoiceField(["overall", "block", "item"], default="overall")
    name = serializers.CharField(default="", allow_blank=True, help_text="The key of the block or item.")


@dataclass(frozen=True)
class Reliability:
    selection: Selection
    coders: list[str]  # Those asked for, if any were.
    ratings: Ratings

    @cached_property
    def compared(self) -> Compared:
        return compare(self.ratings)

    @cached_property
    def summary(self) -> Summary:
        return summarise_reliability(self.compared)

    @property
    def basis(self) -> str:
        return self.selection.basis + f" · only {' and '.join(self.coders)}" * bool(self.coders)

    def pool(self, query: Mapping[str, Any]) -> NDArray[np.bool_]:
        try:
            return self.compared.pools(query["about"])[query["of"], query["name"]]
        except KeyError:
            raise Http404("This version has no such figure.") from None

    def shown(self) -> None:
        """Only the sheets in these figures, so that the member can still code the other papers blind."""
        saw(self.selection.member, self.ratings.records["sheet"].unique().tolist(), "agreement")

    def summary_shown(self) -> None:
        """It names each unmatched record with its paper. On one paper, its confusion tables are the scores too."""
        records, papers = self.ratings.records, self.compared.papers
        if len(papers) == 1:
            told = records[records["paper"] == papers[0]]
        else:
            told = records.merge(self.compared.unmatched[["paper", "coder"]].drop_duplicates())
        saw(self.selection.member, told["sheet"].unique().tolist(), "agreement")


def reliability(member: Member, query: Mapping[str, Any]) -> Reliability:
    selection = select(member, {**query, "call_sites": "all"})
    ratings, coders = load_ratings(selection), query.get("coder") or []
    return Reliability(selection, coders, ratings.of_coders(coders) if coders else ratings)


def download(member: Member, file: str, query: Mapping[str, Any]) -> HttpResponse:
    if file not in FILES:
        raise Http404(f"The files on agreement are {', '.join(FILES)}.")
    found = reliability(member, query)
    if file == "agreement.svg":
        drawing = draw_agreement(found.summary, found.selection.instrument)
        content = to_svg(captioned(drawing, f"{found.basis} · {found.summary['papers']:,} papers")).encode()
    elif file == "agreement.xlsx":
        content = workbook_bytes(reliability_tables(found.summary) | {"About": DataFrame({"basis": [found.basis]})})
        found.summary_shown()
    elif file == "units.csv":
        content = csv_bytes(found.compared.table(query["about"], found.pool(query)))
        found.shown()
        return attachment(found.selection, file, content, query["about"], query["name"], *found.coders)
    else:
        content = ratings_files(found.ratings)[file]
        found.shown()
    return attachment(found.selection, file, content, *found.coders)
