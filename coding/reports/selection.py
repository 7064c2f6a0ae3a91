"""Which sheets a member's report rests on: one version, some or all of the papers, and nothing withheld from them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from django.db.models import Exists, F, OuterRef

from coding.analysis.counted import GROUPINGS, NOT_SET, group_names, in_order
from coding.errors import Refusal
from coding.formats.cells import fold_label
from coding.formats.corpus import CONSENSUS
from coding.instruments.models import Version
from coding.papers.models import Stage
from coding.projects.models import Member, Project
from coding.sheets.independence import How, saw
from coding.sheets.models import Sheet
from simulation.api import Instrument

_PAPER_COLUMNS = ["paper", "title", "year", "stratum", "claim_type", "venue", "pass", "order", "excluded"]
_FIELDS = {"paper": "key", "pass": "coding_pass"}


@dataclass(frozen=True)
class Selection:
    """papers: as in a `Corpus`, by id and in coding order.
    sheets: paper (its id), coder and open, by id. A paper's first coder comes first.
    groups: what each filter could be set to.
    """

    member: Member
    project: Project
    version: Version
    versions: list[Version]
    instrument: Instrument
    filters: dict[str, str]
    all_call_sites: bool
    groups: dict[str, list[str]]
    papers: pd.DataFrame
    sheets: pd.DataFrame
    withheld: int

    @property
    def counted_papers(self) -> pd.DataFrame:
        return self.papers[~self.papers["excluded"] & self.papers.index.isin(self.sheets["paper"])]

    @property
    def open_sheets(self) -> int:
        return int(self.sheets.loc[self.sheets["paper"].isin(self.counted_papers.index), "open"].sum())

    @property
    def basis(self) -> str:
        """What stands behind every figure, in a line."""
        parts = [f"{self.instrument.name} {self.version}"]
        parts += [] if "pass" in self.filters else ["both passes"]
        parts += [f"{GROUPINGS[grouping].lower()} {name}" for grouping, name in self.filters.items()]
        parts.append("all call sites" if self.all_call_sites else "primary call sites")
        if self.withheld:
            parts.append(f"{self.withheld:,} sheet{'s' * (self.withheld > 1)} withheld")
        return " · ".join(["Synthetic data"] * self.project.synthetic + parts)

    def shown(self, how: How) -> None:
        """Note that the member has been shown these sheets one by one, and so can no longer code their papers blind."""
        saw(self.member, self.sheets.index.tolist(), how)

    def only(self, paper_ids: Collection[int]) -> "Selection":
        papers = self.papers[self.papers.index.isin(paper_ids)]
        return replace(self, papers=papers, sheets=self.sheets[self.sheets["paper"].isin(paper_ids)])


def select(member: Member, query: Mapping[str, Any]) -> Selection:
    """`query` may give a version, call_sites and a group for each of `GROUPINGS`."""
    counted = Sheet.objects.filter(counted_at__isnull=False)
    versions = list(member.project.versions.annotate(in_use=Exists(counted.filter(version=OuterRef("pk")))))
    if number := query.get("version"):
        version = next((each for each in versions if each.number == number), None)
        if version is None:
            raise Refusal(f"This project's instrument has no version {number}.")
    else:
        # Drafting and piloting the next version leave the report as it was.
        version = max(versions, key=lambda each: (each.in_use, each.in_use and each.frozen, each.number))

    papers = _papers(member.project)
    names = {grouping: group_names(papers, grouping) for grouping in GROUPINGS}
    groups = {grouping: in_order(names[grouping].unique()) for grouping in GROUPINGS}
    for grouping in ("stratum", "claim_type"):  # One spelling of each, whichever papers a filter leaves.
        papers[grouping] = names[grouping].replace(NOT_SET, "")
    filters, wanted = {}, pd.Series(True, index=papers.index)
    for grouping in GROUPINGS:
        if given := query.get(grouping):
            filters[grouping] = next((g for g in groups[grouping] if fold_label(g) == fold_label(given)), given)
            wanted &= names[grouping] == filters[grouping]
    papers = papers[wanted]

    counted = counted.filter(version__number__lte=version.number)
    fields = ["pk", "paper", "coder__handle", "version__number", "submitted_at"]
    latest: dict[tuple[int, str], tuple[int, int, bool]] = {}
    for pk, paper, handle, its_number, at in (
        counted.visible_to(member).order_by("counted_at", "pk").values_list(*fields)
    ):
        # A coder keeps the place of their first sheet on the paper, with the content of their latest.
        place, sheet = (paper, handle or CONSENSUS), (its_number, pk, at is None)
        latest[place] = max(latest.get(place, sheet), sheet)
    sheets = pd.DataFrame(
        [(pk, *place, is_open) for place, (_, pk, is_open) in latest.items()], columns=["id", "paper", "coder", "open"]
    )
    sheets = sheets.assign(at=papers.index.get_indexer(pd.Index(sheets["paper"]))).sort_values("at", kind="stable")
    withheld = pd.Series(counted.withheld_from(member).values_list("paper", flat=True), dtype=int)
    return Selection(
        member=member,
        project=member.project,
        version=version,
        versions=list(versions),
        instrument=version.as_instrument(),
        filters=filters,
        all_call_sites=query.get("call_sites") == "all",
        groups=groups,
        papers=papers,
        sheets=sheets[sheets["at"] >= 0].drop(columns="at").set_index("id"),
        withheld=int(withheld.isin(papers.index).sum()),
    )


def _papers(project: Project) -> pd.DataFrame:
    rows = project.papers.filter(stage=Stage.INCLUDED).order_by(F("order").asc(nulls_last=True), "pk")
    fields = [_FIELDS.get(column, column) for column in _PAPER_COLUMNS]
    papers = pd.DataFrame(list(rows.values_list("pk", *fields)), columns=["id", *_PAPER_COLUMNS]).set_index("id")
    kinds = {"year": "Int64", "pass": "Int64", "order": "Int64", "excluded": "bool"}
    return papers.astype(dict.fromkeys(_PAPER_COLUMNS, "str") | kinds).assign(synthetic=project.synthetic)
