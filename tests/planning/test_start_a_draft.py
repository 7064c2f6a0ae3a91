import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from coding.errors import Refusal
from coding.planning import services
from coding.planning.models import Draft
from simulation.api import dump_plan, example, offered_plans, offered_scenarios
from tests.cast import assigned, join, signed_in
from tests.planning.scenes import coded, drafted, edited, piloted
from tests.reruns.conftest import SCRIPTED, naming_plan


def start_page(member, paper=None):
    return reverse("planning:start", args=[member.project_id]) + (f"?paper={paper.pk}" if paper else "")


def upload(member, text, name="mine.yaml"):
    data = text if isinstance(text, bytes) else text.encode()
    return signed_in(member).post(
        f"/api/projects/{member.project_id}/drafts/", {"file": SimpleUploadedFile(name, data)}, format="multipart"
    )


@pytest.mark.parametrize("name", offered_scenarios())
def test_every_offered_scenario_opens_ready_to_launch_for_nothing(admin, name):
    response = signed_in(admin).post(start_page(admin), {"scenario": name}, format="multipart", follow=True)
    assert response.status_code == 200 and name in response.text
    ready = piloted(admin, Draft.objects.get())
    assert (ready.state, ready.paid, ready.estimate["calls"], ready.preview["count"]) == ("ready", False, 0, 1)


def test_the_odd_plan_is_one_click_and_takes_the_papers_matching_points(admin, coder):
    points = coded(admin, coder)
    paper = points["pairing"].sheet.paper
    page = signed_in(admin).post(
        start_page(admin, paper), {"plan": "odd_llm_multiverse"}, format="multipart", follow=True
    )
    assert "scripted-demo" in page.text and "Synthetic." in page.text
    ready, shipped = piloted(admin, Draft.objects.get()), offered_plans()["odd_llm_multiverse"]
    assert {axis.name: axis.point for axis in ready.draft.choices.axes if axis.point} == {
        name.replace(" ", "_"): points[name].pk for name in ("memory format", "perspective", "pairing")
    }
    assert [(axis.key, list(axis.levels.items()), axis.branch) for axis in ready.plan.axes] == [
        (axis.key, list(axis.levels.items()), axis.branch) for axis in shipped.axes
    ]
    assert shipped.settings.items() <= ready.plan.settings.items()
    assert (ready.plan.outcomes, ready.plan.published, ready.plan.probes) == (
        shipped.outcomes,
        shipped.published,
        shipped.probes,
    )
    assert (ready.state, ready.preview["count"], ready.warnings, ready.paid) == ("ready", 8, [], False)
    assert ready.draft.choices.way == "tabulated" and ready.estimate["calls"] < ready.estimate["calls_if_live"] / 5


def test_the_odd_plan_turns_live_on_a_real_model_unless_a_way_was_chosen(admin):
    signed_in(admin).post(start_page(admin), {"plan": "odd_llm_multiverse"}, format="multipart")

    def way_after(field, was, now):
        assert not edited(admin, Draft.objects.get(), field, was, now)
        return Draft.objects.get().choices.way

    assert way_after("endpoint", "scripted", "local") == "live"
    assert way_after("endpoint", "local", "scripted") == "tabulated"
    assert way_after("way", "tabulated", "live") == "live"
    assert way_after("way", "live", "tabulated") == "tabulated"
    assert way_after("endpoint", "scripted", "local") == "tabulated"


def test_an_axis_removed_from_a_plan_stays_at_its_baseline(admin):
    draft = services.start_offered(admin, "odd_llm_multiverse", is_plan=True)
    services.edit(admin, draft.pk, action=f"remove axes.{draft.choices.axes[0].id}")
    plan = services.find(admin, draft.pk).plan
    assert (len(plan.axes), plan.settings["params.memory_format"]) == (5, "table")


def test_an_uploaded_plan_comes_through_the_planner_unchanged(admin):
    plan = naming_plan(
        scenario=offered_scenarios()["naming_game"],
        settings={"params.names": ["Q", "M"], "params.max_rounds": 9},
        models={"claude": {"params.table": "claude"}, "llama": {"params.table": "llama3"}},
        axes=[
            {"name": "committed", "key": "params.committed", "levels": [0, 1, 2]},
            {"name": "name", "key": "description", "levels": {"q": "Q", "digits": "12", "word": "true"}},
        ],
        design="factorial",
        exclude=[{"committed": "2", "name": "digits"}, {"model": "llama", "committed": "1"}],
        outcomes=[{"name": "none", "metric": "winner", "equals": ""}, {"name": "9", "metric": "rounds", "equals": 9}],
        budget={"calls": 50, "money": 2.5},
    )
    response = upload(admin, dump_plan(plan))
    assert response.status_code == 201, response.data
    assert services.find(admin, response.data["id"]).plan.model_dump() == plan.model_dump()


def test_a_scenario_keeps_the_model_that_it_names(admin):
    draft = services.start(admin, example("naming_game", SCRIPTED | {"params.decide": "tabulated"}))
    assert (draft.choices.way, draft.choices.model) == ("tabulated", "scripted-demo")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: [", "line"),
        (b"\xff\xfe", "UTF-8"),
        ("name: x\nplugins: [mine.py]\npopulation: {n: 2}\nsteps: [{run: {ticks: 1}}]", "plugins"),
        ("name: x\nscenario: naming_game\naxes: [{name: a, key: params.nothing, levels: [1, 2]}]", "nothing"),
        ("#" * 600_000, "limit"),
    ],
    ids=["syntax", "encoding", "plugin", "key", "size"],
)
def test_a_bad_upload_is_refused_by_name_and_leaves_nothing(admin, text, cause):
    response = upload(admin, text)
    assert response.status_code == 400 and "mine.yaml" in response.data["detail"] and cause in response.data["detail"]
    assert not Draft.objects.exists()


def test_drafts_are_listed_for_every_admin_and_for_no_one_else(admin, coder, viewer, project):
    draft = drafted(admin, name="Shared work")
    assert "Shared work" in signed_in(join(project, "second-admin", "admin")).get(start_page(admin)).text
    for member in (coder, viewer):
        for address in (
            start_page(admin),
            reverse("planning:draft", args=[project.pk, draft.pk]),
            f"/api/projects/{project.pk}/drafts/",
        ):
            assert signed_in(member).get(address).status_code == 403


def test_an_admin_who_is_still_coding_the_paper_can_neither_start_nor_see_its_drafts(admin, coder, project):
    paper = coded(admin, coder)["pairing"].sheet.paper
    draft, blind = drafted(admin, paper), join(project, "coding-admin", "admin")
    assigned(admin, blind, paper)
    with pytest.raises(Refusal, match="Submit your own sheet"):
        drafted(blind, paper)
    assert signed_in(blind).get(reverse("planning:draft", args=[project.pk, draft.pk])).status_code == 404
    assert not services.drafts(blind)


def test_the_list_keeps_a_drafts_name_from_an_admin_who_has_not_seen_its_decision_points(admin, coder, project):
    point, other = coded(admin, coder)["pairing"], join(project, "other-admin", "admin")
    draft = drafted(admin, point.sheet.paper, name="Was it random pairs?", axes=[{"point": point.pk}])
    assert "random pairs" not in signed_in(other).get(start_page(other)).text
    signed_in(other).get(reverse("planning:draft", args=[project.pk, draft.pk]))
    assert "random pairs" in signed_in(other).get(start_page(other)).text
