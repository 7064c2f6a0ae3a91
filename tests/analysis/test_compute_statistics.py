import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coding.analysis.statistics import corpus_statistics
from coding.analysis.summary import summarise
from coding.analysis.tables import result_tables
from tests.analysis.corpora import corpus_of, instrument_of, point, score, summary_of

ITEMS = [
    ("S1", "X", "system", ""),
    ("S2", "Y", "system", ""),
    ("R1", "X", "role", ""),
    ("C1", "Y", "call_site", "signature"),
    ("C2", "Y", "call_site", "binding"),
    ("C3", "Y", "call_site", "resolution"),
]


def test_an_empty_corpus_has_nulls_and_not_zeros():
    statistics = corpus_statistics(corpus_of([]))
    summary = json.loads(json.dumps(summarise(statistics), allow_nan=False))
    assert summary["papers"] == summary["full_marks"] == 0
    assert summary["blocks"]["A"] == {"mean": None, "n": 0, "low": None, "high": None, "papers": 0}
    assert [summary["decision_points"][key] for key in ("mean", "min", "max", "new_axes")] == [None, None, None, []]
    assert result_tables(statistics, summary)["Groups"].empty


def test_unscored_and_not_applicable_stay_out_of_means_and_earn_no_full_marks():
    values = {"a": 2, "b": "not_applicable", "c": "unscored"}
    summary = summary_of("abcd", [score(paper, "DB-1", value, record="act") for paper, value in values.items()])
    item = summary["items"]["DB-1"]
    assert [item[key] for key in ("mean", "n", "zeros", "not_applicable", "unscored")] == [2, 1, 0, 1, 1]
    assert (summary["papers"], summary["uncoded"], summary["full_marks"]) == (3, 1, 1)


def test_the_consensus_counts_and_otherwise_the_first_coder_listed():
    scores = [score("a", "A1", 0, "zed"), score("a", "A1", 2, "abe")]
    scores += [score("b", "A1", 0, "abe"), score("b", "A1", 0, "zed"), score("b", "A1", 1, "consensus")]
    summary = summary_of("ab", scores, [point("a", "A1", "x", "abe"), point("b", "A1", "y", "consensus")])
    assert (summary["items"]["A1"]["mean"], summary["awaiting_adjudication"]) == (0.5, 1)
    assert summary["decision_points"]["by_paper"] == {"a": 0, "b": 1}


def test_an_instrument_without_layers_or_roles_has_its_own_blocks():
    summary = summary_of("a", [score("a", "Q1", 1)], instrument=instrument_of(("Q1", "Methods", "system", "")))
    assert list(summary["blocks"]) == ["Methods"]
    assert (summary["layers"], summary["undetermined"]["share"], summary["roles"]["mean"]) == ({}, None, None)


def test_axes_are_new_in_coding_order_whatever_their_case_and_a_blank_is_no_axis():
    papers = {"late": {"order": 10}, "unordered": {}, "early": {"order": 9}}
    points = [point("late", "A1", "Memory  size"), point("early", "", "memory size"), point("early", "A1", "tools")]
    points = summary_of(papers, [], [*points, point("unordered", "A1", "")])["decision_points"]
    assert (points["new_axes"], points["misses"], points["saturated_after"]) == ([2, 0, 0], 1, 1)


def random_rows(rng):
    papers = {
        f"p{number}": {"order": order, "claim_type": rng.choice(["one", "two"]), "excluded": rng.random() < 0.2}
        for number, order in enumerate(rng.sample(range(20), rng.randrange(7)))
    }
    scores, points = [], []
    for paper in papers:
        for coder in rng.sample(["first", "second", "consensus"], rng.randrange(4)):
            for key, _, scope, _ in ITEMS:
                for record in [""] if scope == "system" else ["main", "other"][: rng.randrange(3)]:
                    value = rng.choice([0, 1, 2, 2, "not_applicable", "unscored"])
                    scores.append(score(paper, key, value, coder, record, record == "main"))
            points += [
                point(paper, rng.choice(["", "S1"]), rng.choice("uvwxyz"), coder) for _ in range(rng.randrange(4))
            ]
    rng.shuffle(scores)
    return papers, scores, points


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.booleans())
def test_every_figure_equals_a_naive_count(seed, all_call_sites):
    papers, scores, points = random_rows(random.Random(seed))
    summary = summary_of(papers, scores, points, instrument=instrument_of(*ITEMS), all_call_sites=all_call_sites)

    sheets, awaiting = {}, 0
    for paper in sorted(papers, key=lambda paper: papers[paper]["order"]):
        coders = [row[1] for row in scores if row[0] == paper]
        if coders and not papers[paper]["excluded"]:
            sheets[paper] = "consensus" if "consensus" in coders else coders[0]
            awaiting += "consensus" not in coders and len(set(coders)) > 1
    cells = [
        {"paper": paper, "claim": papers[paper]["claim_type"], "record": record, "primary": primary, "value": value}
        | {"item": key, "block": block, "scope": scope, "layer": layer, "status": status}
        for paper, coder, record, primary, item, status, value, _ in scores
        for key, block, scope, layer in ITEMS
        if key == item and sheets.get(paper) == coder and (scope != "call_site" or primary or all_call_sites)
    ]

    def where(**wanted):
        return [cell for cell in cells if wanted.items() <= cell.items()]

    def values(**wanted):
        return [cell["value"] for cell in where(status="scored", **wanted)]

    def check(figure, **wanted):
        found = values(**wanted)
        assert (figure["n"], figure["mean"]) == (len(found), pytest.approx(sum(found) / len(found)) if found else None)
        assert figure["low"] is None or 0 <= figure["low"] <= figure["mean"] <= figure["high"] <= 2

    assert (summary["papers"], summary["awaiting_adjudication"]) == (len(sheets), awaiting)
    check(summary["scopes"]["primary_role"], scope="role", primary=True)
    for key, block, scope, layer in ITEMS:
        item = summary["items"][key]
        check(item, item=key)
        check(summary["blocks"][block], block=block)
        check(summary["scopes"][scope], scope=scope)
        if layer:
            check(summary["layers"][layer], layer=layer)
        assert [item["zeros"], item["ones"], item["twos"]] == [values(item=key).count(value) for value in range(3)]
        assert item["not_applicable"] == len(where(item=key, status="not_applicable"))
        assert item["papers_at_zero"] == sum(set(values(item=key, paper=paper)) == {0} for paper in sheets)
    claims = [papers[paper]["claim_type"] for paper in sheets]
    assert set(summary["call_site_by_claim_type"]) == set(claims)
    for claim, figure in summary["call_site_by_claim_type"].items():
        check(figure, scope="call_site", claim=claim)
        assert figure["papers"] == claims.count(claim)

    assembly = [values(paper=paper, item="C2") + values(paper=paper, item="C3") for paper in sheets]
    assert summary["undetermined"]["below_two"] == sum(value < 2 for found in assembly for value in found)
    assert summary["undetermined"]["n"] == sum(map(len, assembly))
    assert summary["full_marks"] == sum(set(found) == {2} for found in assembly)
    assert summary["roles"]["total"] == len({(cell["paper"], cell["record"]) for cell in where(scope="role")})

    own = [[row for row in points if row[:2] == sheet] for sheet in sheets.items()]
    axes = [{row[4] for row in rows} for rows in own]
    found = summary["decision_points"]
    assert found["new_axes"] == [len(its.difference(*axes[:at])) for at, its in enumerate(axes)]
    assert list(found["by_paper"].values()) == [len(rows) for rows in own]
    assert found["misses"] == sum(row[3] == "" for rows in own for row in rows)
