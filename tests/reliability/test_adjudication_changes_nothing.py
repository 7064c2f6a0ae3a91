import numpy as np
import pytest

from coding.analysis.ratings import ratings_files
from coding.consensus import adjudication, axes
from coding.reliability.report import reliability
from coding.sheets.models import DecisionPoint, Record, Score, Sheet
from coding.sheets.submission import reopen
from coding.sheets.writing import axis_named
from tests.cast import add_paper
from tests.reliability.scenes import coded

ITEMS = ["A1", "CR1", "DB-6"]
ROLES = ["Agent", "Citizen", "Judge"]


def untouchable(admin):
    """Every figure, the ratings behind them, and every row of the coders' sheets."""
    found, sheets = reliability(admin, {}), Sheet.objects.exclude(coder=None)
    rows = [sheets, *(model.objects.filter(sheet__in=sheets) for model in (Record, Score, DecisionPoint))]
    return found.summary, ratings_files(found.ratings), [list(each.order_by("pk").values()) for each in rows]


def adjudicate_at_random(admin, paper, rng):
    """Overrule one question, agreed or not, and then settle whatever is open."""
    questions = adjudication.compare(admin, paper.pk).questions
    waiting = [questions[rng.integers(len(questions))]]
    while waiting:
        # A record that every coder lists stays, so that the consensus has one of each kind.
        shared = all(side.choice.answer != "drop" for side in waiting[0].sides)
        answer = str(rng.choice([each for each in waiting[0].options if each != "drop" or not shared]))
        ruling = {"answer": answer, "points": [{"axis": "A choice"}] * (answer in ("0", "1")), "reason": "At random"}
        waiting = adjudication.rule(admin, paper.pk, key=waiting[0].key, base=waiting[0].revision, **ruling).open
    return adjudication.submit(admin, paper.pk)


@pytest.mark.parametrize("seed", range(2))
def test_no_ruling_on_random_sheets_changes_a_figure_or_a_sheet(admin, coder, second_coder, seed):
    rng, papers = np.random.default_rng(seed), [add_paper(admin.project, f"P{n}") for n in range(4)]
    for paper in papers:
        for each in [coder, second_coder, admin][: 2 + seed % 2]:
            scores = dict(zip(ITEMS, rng.integers(3, size=len(ITEMS)).tolist(), strict=True))
            coded(admin, each, paper, rng.permutation(ROLES)[: rng.integers(1, 3)].tolist(), **scores)
    before = untouchable(admin)
    assert before[0]["overall"]["intervals"]["alpha_ordinal"]

    paper = papers[rng.integers(len(papers))]
    reopen(admin, adjudicate_at_random(admin, paper, rng).pk, "Another look")
    assert untouchable(admin) == before
    axes.merge(admin, [axis_named(admin, "Some choice").pk], axis_named(admin, "A choice").pk)
    assert adjudicate_at_random(admin, paper, rng).submitted_at
    assert untouchable(admin) == before
