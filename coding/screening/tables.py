"""A project's searches, screening and draws as tables, with nothing in them that is hidden from any member."""

from collections import Counter

import pandas as pd

from coding.papers.models import Stage
from coding.projects.models import Project
from coding.screening.counting import deciding
from coding.screening.deciding import is_closed
from coding.screening.models import Decision, Rules

_RECORD = {"paper": "key", "title": "title", "year": "year", "doi": "doi", "stage": "stage"}
_RECORD |= {"source": "source_record__search__source", "duplicate_of": "merge__survivor__key"}
_DECISION = {"paper": "paper__key", "step": "step", "basis": "basis", "screener": "screener__handle"}
_DECISION |= {"verdict": "verdict", "reason": "reason", "note": "note"}


def screening_tables(project: Project) -> dict[str, pd.DataFrame]:
    ends = {pk: rest for pk, *rest in deciding(project).values_list("paper", "step", "verdict", "reason")}
    papers = project.papers.order_by("pk").values_list("pk", *_RECORD.values())
    records = pd.DataFrame(
        [(*row, *ends.get(pk, [""] * 3)) for pk, *row in papers], columns=[*_RECORD, "left_at", "verdict", "reason"]
    )
    given = Decision.objects.filter(paper__project=project).exclude(paper__stage=Stage.DUPLICATE)
    rows = list(given.order_by("paper", "-step", "pk").values_list("paper__stage", *_DECISION.values()))
    at_step = Counter(row[1:3] for row in rows)
    closed = [row for stage, *row in rows if is_closed(row[1], stage, at_step[row[0], row[1]])]
    searched = ["source", "searched_on", "query", "in_file"]
    searches = project.searches.filter(pk__in=project.papers.values("source_record__search")).order_by("pk")
    drawn = [
        (number, draw.purpose, str(draw.seed), stratum, key, key in chosen)
        for number, draw in enumerate(project.draws.all(), 1)
        for stratum, _, keys in draw.strata
        for chosen in [set(keys)]
        for key in draw.frame[stratum]
    ]
    return {
        "searches": pd.DataFrame(list(searches.values_list(*searched)), columns=searched),
        "records": records.astype({"year": "Int64"}).fillna({"source": "", "duplicate_of": ""}),
        "decisions": pd.DataFrame(closed, columns=list(_DECISION)),
        "criteria": pd.DataFrame(Rules.of(project).criteria, columns=["requirement", "reason"]),
        "draws": pd.DataFrame(drawn, columns=["draw", "purpose", "seed", "stratum", "paper", "drawn"]),
    }
