import json
import random

import pytest
from django.urls import reverse

from coding.errors import Conflict
from coding.jobs.models import Job
from coding.planning import services
from coding.planning.editing import Edit
from coding.planning.models import Draft
from simulation.api import find_plan, forecast
from tests.cast import signed_in
from tests.planning.scenes import SMALL, axis, changed, drafted, edited, piloted

TWO = [
    axis("params.committed", "0", "1", id="a"),
    axis("policy.kind", "random_pair", "perfect_matching", id="b", name="pairing"),
]


def post(admin, draft, edits=(), action=""):
    address = reverse("planning:edit", args=[admin.project_id, draft.pk])
    return signed_in(admin).post(address, {"edits": json.dumps(edits), "action": action}, format="multipart")


def test_two_tabs_keep_each_others_fields_and_are_told_of_a_clash(admin):
    draft = drafted(admin)
    assert edited(admin, draft, "seeds", "20", "50") == edited(admin, draft, "name", "naming_game", "Mine") == []
    page = post(admin, draft, [["seeds", "20", "777"], ["design", "one_at_a_time", "factorial"]]).text
    assert "changed to “50”" in page and "777</textarea>" in page
    choices = services.find(admin, draft.pk).draft.choices
    assert (choices.seeds, choices.name, choices.design) == ("50", "Mine", "factorial")


def test_text_typed_into_an_axis_that_was_removed_is_handed_back(admin):
    draft = drafted(admin, axes=TWO)
    services.edit(admin, draft.pk, action="remove axes.a")
    page = post(admin, draft, [["axes.a.name", "", "<b>long thought</b>"]]).text
    assert "has been removed" in page and "&lt;b&gt;long thought" in page


def test_the_api_refuses_a_change_based_on_an_old_revision(admin):
    draft = drafted(admin)
    changed(admin, Draft.objects.get(), seeds=30)
    with pytest.raises(Conflict) as conflict:
        services.replace(admin, draft.pk, draft.revision, {"seeds": 40})
    assert conflict.value.current == {"revision": draft.revision + 1}
    assert Draft.objects.get().choices.seeds == "30"


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"seeds": "many"}, "whole number"),
        ({"seeds": "2.5"}, "whole number"),
        ({"seeds": "999999999"}, "past the limit"),
        ({"cap": {"money": "7,50"}}, "such as 25 or 7.50"),
        ({"axes": [axis("params.committed", "1", "")]}, "a value"),
        ({"axes": [axis("params.committed", "1", "1")]}, "its own name"),
        ({"axes": [axis("params.committed", "0", "1"), axis("params.committed", "0", "2")]}, "same setting"),
        ({"way": "live", "model": " "}, "Name the model"),
        ({"way": "rules"}, "published, live, tabulated"),
        ({"outcomes": [{}]}, "metric"),
        ({"outcomes": [{"metric": "rounds", "equals": "ten"}]}, "not text"),
        ({"settings": [{"key": "params.table", "value": "llama2"}]}, "who decides"),
    ],
)
def test_a_mistake_is_saved_as_typed_and_named(admin, parts, message):
    draft = drafted(admin, **parts)
    ready = services.find(admin, draft.pk)
    assert (ready.state, ready.job) == ("mistaken", None) and message in ready.problems[0].message
    assert message in post(admin, draft).text


def test_numbers_may_have_thousands_separators(admin):
    plan = services.find(admin, drafted(admin, seeds=" 2,000", cap={"calls": "10 000", "money": "1,250.5"}).pk).plan
    assert (plan.seeds, plan.budget.calls, plan.budget.money) == (2000, 10_000, 1250.5)


def test_an_exclusion_leaves_out_an_arm_and_goes_with_its_level(admin):
    draft = drafted(admin, axes=TWO, design="factorial", exclude=[{"id": "x"}])
    for each in draft.choices.axes:
        edited(admin, draft, f"exclude.x.levels.{each.id}", "", each.levels[1].id)
    assert piloted(admin, draft).preview["count"] == 3
    services.edit(admin, draft.pk, action="remove axes.a")
    assert services.find(admin, draft.pk).plan.exclude == []


def test_an_axis_takes_over_a_key_that_was_held(admin):
    plan = services.find(admin, drafted(admin, settings=SMALL, axes=[axis("population.n", "4", "6")]).pk).plan
    assert "population.n" not in plan.settings and plan.axes[0].levels == {"4": 4, "6": 6}


def test_discarding_stops_the_pilot(admin):
    draft = drafted(admin)
    signed_in(admin).post(reverse("planning:discard", args=[admin.project_id, draft.pk]))
    assert not Draft.objects.exists() and Job.objects.get(pk=draft.job_id).state == "cancelled"


def test_the_download_is_the_same_plan_on_the_command_line(admin, tmp_path):
    wording = axis("call_sites.choose.binding.text.question", "Which name?\nSay it: now", "12", name="wording")
    draft = drafted(admin, name="../Été", way="live", settings=SMALL, axes=[wording], seeds=2, cap={"calls": 99})
    response = signed_in(admin).get(reverse("planning:download", args=[admin.project_id, draft.pk]))
    assert response["Content-Disposition"] == 'attachment; filename="ete.yaml"'
    (tmp_path / "plan.yaml").write_bytes(response.content)
    plan, ready = find_plan(str(tmp_path / "plan.yaml")), piloted(admin, draft)
    assert plan == ready.plan and list(plan.axes[0].levels.values()) == ["Which name?\nSay it: now", "12"]
    assert forecast(plan).usage.calls == ready.estimate["calls"] > 0


def test_an_archived_projects_draft_is_read_but_not_changed(admin, project):
    draft = drafted(admin)
    project.archived = True
    project.save()
    assert signed_in(admin).get(reverse("planning:draft", args=[project.pk, draft.pk])).status_code == 200
    assert post(admin, draft, [["seeds", "20", "30"]]).status_code == 403


def test_no_sequence_of_odd_edits_breaks_the_page(admin):
    rng, draft = (
        random.Random(0),
        drafted(admin, axes=TWO, exclude=[{"id": "x"}], outcomes=[{"id": "o"}], settings=[{"id": "s"}]),
    )
    level = f"axes.a.levels.{draft.choices.axes[0].levels[1].id}"
    fields = [
        "seeds",
        "way",
        "design",
        "endpoint",
        "cap",
        "cap.money",
        "axes.a.key",
        "axes.a.point",
        "axes.b.baseline",
        "axes",
    ]
    fields += [
        f"{level}.value",
        "exclude.x.levels.a",
        "exclude.x.levels.9",
        "outcomes.o.equals",
        "settings.s.key",
        "model_config",
        "",
    ]
    values = [
        "",
        "live",
        "\0",
        "NaN",
        "[[",
        '{"a": 1}',
        '"\\ud800"',
        "1e999",
        "9" * 5000,
        "params.names",
        "steps.0",
        "²",
    ]
    actions = [
        "",
        "add axes",
        "add axes.a.levels",
        "add seeds",
        "remove axes.b",
        "remove .",
        f"tick {2**70}",
        "untick ²",
    ]
    for _ in range(25):
        field, now = rng.choice(fields), rng.choice(values)
        clashes = services.edit(admin, draft.pk, [Edit(field, "unseen", "never")])
        response = post(admin, draft, [[field, clashes[0].stored or "", now]], rng.choice(actions))
        assert response.status_code in (200, 400), (field, now)
    assert post(admin, draft).status_code == 200
