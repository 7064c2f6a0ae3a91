import numpy as np
import pytest
from scipy import stats

from coding.analysis.bootstrap import pool
from tests.analysis.corpora import score, summary_of


def test_three_papers_give_no_interval_and_four_do():
    summary = summary_of("abcd", [*(score(p, "A1", n) for n, p in enumerate("abc")), score("d", "B1", 1)])
    assert (summary["blocks"]["A"]["mean"], summary["blocks"]["A"]["low"]) == (1, None)
    assert summary["scopes"]["system"]["low"] < 1


def test_repeating_a_papers_answer_on_more_items_does_not_narrow_the_interval():
    values = dict(zip("abcdefgh", [0, 2, 1, 2, 0, 0, 2, 1], strict=True))
    summary = summary_of(values.keys(), [score(p, f"A{n}", value) for p, value in values.items() for n in range(1, 10)])
    block, item = summary["blocks"]["A"], summary["items"]["A1"]
    assert block["n"] == 9 * item["n"]
    assert (block["low"], block["high"]) == pytest.approx((item["low"], item["high"]))


def test_a_groups_interval_is_that_of_a_corpus_of_those_papers_alone():
    papers = {f"p{n}": {"stratum": "odd" if n % 2 else "even"} for n in range(20)}
    scores = [score(paper, "A1", n % 3) for n, paper in enumerate(papers)]
    alone = summary_of(list(papers)[1::2], scores[1::2])
    assert summary_of(papers, scores)["groups"]["stratum"]["odd"]["system"] == alone["scopes"]["system"]


def test_with_many_papers_the_interval_is_scipys_percentile_interval():
    rng = np.random.default_rng(1)
    counts = rng.integers(5, 30, 300).astype(float)
    sums = np.round(counts * rng.uniform(0, 2, 300))
    expected = stats.bootstrap(
        (sums, counts), lambda s, c, axis: s.sum(axis) / c.sum(axis), paired=True, method="percentile", rng=rng
    ).confidence_interval
    assert pool(sums[:, None], counts[:, None])[0, 1:3] == pytest.approx(expected, abs=0.008)


@pytest.mark.parametrize("papers", [8, 28])
def test_intervals_cover_the_true_mean_about_95_times_in_100(papers):
    rng = np.random.default_rng(2)
    sums = rng.binomial(30, rng.beta(3, 3, (papers, 1000))).astype(float)
    _, low, high, *_ = pool(sums, np.full_like(sums, 15)).T
    assert 0.92 < np.mean((low <= 1) & (high >= 1)) < 0.97
