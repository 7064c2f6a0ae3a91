import numpy as np
import pytest

from coding.consensus import adjudication
from coding.reliability.report import reliability
from tests.cast import add_paper
from tests.reliability.scenes import coded

ITEMS = ["A1", "A2", "DB-6"]


@pytest.mark.parametrize("seed", range(3))
def test_no_ruling_on_random_sheets_changes_a_figure(admin, coder, second_coder, seed):
    rng, paper = np.random.default_rng(seed), add_paper(admin.project)
    for each in [coder, second_coder, admin][: 2 + seed % 2]:
        coded(admin, each, paper, **dict(zip(ITEMS, rng.integers(3, size=len(ITEMS)).tolist(), strict=True)))
    before = reliability(admin, {}).summary
    assert before["overall"]["percent"] < 1

    for question in adjudication.compare(admin, paper.pk).open:
        answer = str(rng.integers(3))
        ruling = {"answer": answer, "points": [{"axis": "A choice"}] * (answer != "2"), "reason": "Drawn at random"}
        adjudication.rule(admin, paper.pk, key=question.key, base=question.revision, **ruling)
    assert adjudication.submit(admin, paper.pk).submitted_at
    assert reliability(admin, {}).summary == before
