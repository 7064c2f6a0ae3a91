import json
from pathlib import Path

import pytest

from coding.errors import Refusal
from simulation import api
from simulation.api import CodedScore, Gap
from simulation.core.scenario import dump_yaml
from tests.simulation.specifications.parts import forkpoint, full

RECORDS = {"system": "", "role": "agent", "call_site": "act"}


def scored(**changes):
    items = api.shipped_instrument().items
    return [CodedScore(item.key, RECORDS[item.scope], changes.get(api.fold_key(item.key), 2)) for item in items]


def differences(document):
    return [
        (each.item, each.record)
        for each in api.diff_specifications(api.shipped_specification(), api.Specification(**document))
    ]


@pytest.mark.parametrize(("score", "met"), [(2, True), ("not_applicable", True), (1, False), (0, False), (None, False)])
def test_a_coded_paper_meets_the_minimum_only_with_twos(score, met):
    checklist = api.checklist_of_scores("T01", scored(db4=score, e1=0))
    assert checklist.minimum_met is met and len(checklist.minimum) == 10
    assert [question.item for question in checklist.questions] == ["DB-4"] * (score in (0, 1)) + ["E1"]


def test_a_paper_with_no_scores_or_with_one_weak_call_site_does_not_meet_it():
    assert not api.checklist_of_scores("T01", []).minimum_met
    unmet = [
        each for each in api.checklist_of_scores("T01", [*scored(), CodedScore("db1", "b", 2)]).minimum if not each.met
    ]
    assert {(each.record, each.standing) for each in unmet} == {("b", "unscored")} and len(unmet) == 8


def test_each_open_decision_point_is_one_question_and_a_settled_one_is_listed_apart():
    points = [
        Gap(question="Which currency?"),
        Gap(item="DB-2", record="act", axis="memory format", levels=["table", "JSON"]),
        Gap(item="DB-2", record="act", question="Which score?"),
        Gap(item="DG2", question="Which pairing?", determinability="supplement"),
    ]
    checklist = api.checklist_of_scores("T01", scored(db2=1, dg2=1), points)
    usual = api.item_places()["DB-2"].item.axes[0].question
    assert [question.question for question in checklist.questions] == [usual, "Which score?", "Which currency?"]
    text = api.render_checklist(checklist)
    assert "is not met" in text and "Not met (partly given)" in text and "table; JSON" in text
    assert [each.question for each in checklist.to_move] == ["Which pairing?"]
    assert "(4) Which pairing?\n\n*Settled only by the supplement" in text.partition("To move into plain view")[2]


def test_a_specifications_checklist_asks_about_its_gaps_and_its_empty_items():
    document = full() | {"gaps": [{"item": "A9", "question": "Can a pair meet twice running?"}]}
    del document["call_sites"]["choose"]["resolution"]["retries"]
    Path("a.yaml").write_text(dump_yaml(document))
    checklist = json.loads(forkpoint("spec", "checklist", "a.yaml", "--json").stdout)
    assert checklist["minimum_met"] is False
    assert [(each["item"], each["record"]) for each in checklist["questions"]] == [("DR-3", "choose"), ("A9", "")]
    assert "There are none." in forkpoint("spec", "checklist", "naming_game_specification").stdout


def test_a_changed_parameter_shows_under_the_item_that_uses_it():
    document = full()
    document["params"]["temperature"] = 1
    assert differences(document) == [("CR4", "player"), ("params", "")]


def test_the_order_of_keys_differs_only_where_it_changes_the_prompt():
    document = full()
    binding = document["call_sites"]["choose"]["binding"]
    binding["text"] = dict(reversed(binding["text"].items()))
    assert differences(document) == []
    binding["slots"]["history"]["fields"] = dict(reversed(binding["slots"]["history"]["fields"].items()))
    assert differences(document) == [("DB-2", "choose")]


def test_a_new_record_or_answer_is_a_difference():
    document = full()
    document["roles"]["judge"], document["answers"]["A8"] = {"model": "m"}, "A calculator."
    assert differences(document) == [("A8", ""), ("CR1", "judge"), ("roles", "")]


def test_the_command_takes_a_coded_papers_adjudicated_sheet_from_exported_tables():
    Path("papers.csv").write_text("paper,title,synthetic\nT01,A made-up paper,yes\n")
    sheets = {"coder": scored(), "consensus": scored(dr3=1)}
    rows = [f"T01,{coder},{each.record},{each.item},{each.value}" for coder in sheets for each in sheets[coder]]
    Path("scores.csv").write_text("\n".join(["paper,coder,record,item,score", *rows]))
    Path("decision_points.csv").write_text(
        "paper,coder,record,item,axis,determinability,question\nT01,consensus,act,DR-3,retry limit,open,How often?"
    )
    checklist = json.loads(forkpoint("checklist", ".", "t01", "--json").stdout)
    assert (checklist["title"], checklist["minimum_met"]) == ("A made-up paper (synthetic data)", False)
    assert [each["question"] for each in checklist["questions"]] == ["How often?"]
    with pytest.raises(Refusal, match="These tables have: T01"):
        forkpoint("checklist", ".", "T02")
