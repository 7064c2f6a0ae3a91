"""The referee's checklist for one paper of exported tables."""

from typing import Any

from coding.analysis.counted import count_once
from coding.errors import Refusal
from coding.formats.corpus import Corpus
from simulation.api import Checklist, CodedScore, Gap, checklist_of_scores

# In the order of `counted.STATES`.
_VALUES: tuple[Any, ...] = (0, 1, 2, "not_applicable", None)


def paper_checklist(corpus: Corpus, paper: str) -> Checklist:
    """From the sheet that the statistics count, with all of its roles and call sites."""
    counted = count_once(corpus)
    found = counted.papers[counted.papers["paper"].str.casefold() == paper.strip().casefold()]
    if found.empty:
        some = ", ".join(counted.papers["paper"][:5]) + ", ..." * (len(counted.papers) > 5)
        raise Refusal(f'There is no coded, included paper "{paper}". These tables have: {some or "none"}.')
    row: Any = found.iloc[0]
    scores = counted.scores.loc[counted.scores["paper"] == row["paper"], ["item", "record", "state"]]
    points = counted.decision_points[counted.decision_points["paper"] == row["paper"]]
    gaps = [
        Gap(**{key: point[key] for key in Gap.model_fields if key != "levels"}, levels=point["levels"].splitlines())
        for _, point in points.iterrows()
    ]
    marks = ["synthetic data"] * counted.synthetic + ["awaiting adjudication"] * bool(row["awaiting_adjudication"])
    title = (row["title"] or row["paper"]) + f" ({', '.join(marks)})" * bool(marks)
    given = [CodedScore(item, record, _VALUES[state]) for item, record, state in scores.to_numpy()]
    return checklist_of_scores(title, given, gaps, corpus.instrument)
