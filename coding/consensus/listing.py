"""Which papers there are to adjudicate, and how far each has got."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F
from django.db.models.functions import Greatest

from coding.consensus.cases import load_cases
from coding.consensus.comparing import Comparison
from coding.papers.models import Stage
from coding.projects.models import Member
from coding.reliability.codings import double_coded
from coding.sheets.models import Sheet

# In the order in which they are listed. All but the last need an adjudicator.
STATES = ["in progress", "reopened", "out of date", "to adjudicate", "submitted"]


@dataclass
class Entry:
    paper: int
    state: str
    coders: int
    at_work: int  # Coders who have yet to submit, or have reopened.
    key: str = ""
    title: str = ""
    disagreements: int = 0
    open: int = 0


def entries(member: Member, paper_id: int | None = None) -> list[Entry]:
    """The included papers with two or more sheets that count and that this member may see, or just one paper."""
    sheets = Sheet.objects.visible_to(member).filter(withdrawn_at=None)
    if paper_id is None:
        sheets = sheets.filter(paper__stage=Stage.INCLUDED, paper__excluded=False)
    else:
        sheets = sheets.filter(paper=paper_id)
    rows = sheets.annotate(since=Greatest("submitted_at", "counted_at")).order_by(
        F("paper__order").asc(nulls_last=True), "paper", "version__number"
    )
    latest: dict[int, dict[int | None, Any]] = defaultdict(dict)
    counted: dict[int, dict[int, datetime]] = defaultdict(dict)
    for row in rows.values_list("paper", "coder", "since", "submitted_at", "assigned_at", named=True):
        latest[row.paper][row.coder] = row
        if row.coder and row.since:
            counted[row.paper][row.coder] = row.since
    found = []
    for paper, times in counted.items():
        if len(times) > 1:
            state = _state(latest[paper].pop(None, None), max(times.values()))
            found.append(Entry(paper, state, len(times), sum(not row.submitted_at for row in latest[paper].values())))
    return sorted(found, key=lambda entry: STATES.index(entry.state))


def _state(consensus: Any, last_submission: datetime) -> str:
    if consensus is None:
        return "to adjudicate"
    if not consensus.submitted_at:
        return "reopened" if consensus.since else "in progress"
    # An import dates its sheets in the file's order, all of them before the consensus was stored.
    return "out of date" if last_submission > max(consensus.submitted_at, consensus.assigned_at) else "submitted"


def with_counts(member: Member, page: Sequence[Entry]) -> Sequence[Entry]:
    sheets = Sheet.objects.visible_to(member).filter(paper__in=[entry.paper for entry in page])
    cases = load_cases(member, double_coded(sheets))
    for entry in page:
        case = cases[entry.paper]
        comparison = Comparison(case)
        entry.key, entry.title = case.paper.key, case.paper.title
        entry.disagreements = sum(question.agreed is None for question in comparison.questions)
        entry.open = len(comparison.open)
    return page


def withheld_sheets(member: Member) -> int:
    return Sheet.objects.withheld_from(member).filter(counted_at__isnull=False, paper__excluded=False).count()
