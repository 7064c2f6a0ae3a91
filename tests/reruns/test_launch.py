import pytest
from django.urls import reverse

from coding.errors import Refusal
from coding.jobs.models import Job
from coding.reruns.models import Experiment
from coding.reruns.published import launch_published
from tests.cast import signed_in

PLAN = {"models": ["llama3", "claude", "claude"], "pairings": ["perfect_matching"], "seeds": 40}
DOORS = [("reruns:launch", "multipart"), ("reruns-api:list", "json")]


@pytest.mark.parametrize(("route", "format"), DOORS)
def test_an_admin_launches_one_arm_for_each_model_and_pairing(admin, route, format):
    assert signed_in(admin).post(reverse(route, args=[admin.project_id]), PLAN, format).status_code in (201, 302)
    experiment = Experiment.objects.get()
    assert list(experiment.plan.models) == ["Claude 3.5 Sonnet", "Llama 3 70B"]
    assert (experiment.seeds, experiment.plan.settings) == (40, {"policy.kind": "perfect_matching"})
    assert set(experiment.jobs.values_list("queue", "state")) == {("simulations", "queued")}


@pytest.mark.parametrize(("route", "format"), DOORS)
def test_nobody_else_launches(coder, viewer, outsider, route, format):
    url = reverse(route, args=[coder.project_id])
    assert [signed_in(one).post(url, PLAN, format).status_code for one in (coder, viewer, outsider)] == [403, 403, 404]
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    "bad", [{"seeds": 0}, {"seeds": 10**30}, {"models": []}, {"models": ["my.csv"]}, {"pairings": ["\0"]}]
)
def test_a_bad_plan_is_explained_and_launches_nothing(admin, bad):
    client, args = signed_in(admin), [admin.project_id]
    assert b"errorlist" in client.post(reverse("reruns:launch", args=args), PLAN | bad, "multipart").content
    answer = client.post(reverse("reruns-api:list", args=args), PLAN | bad)
    assert (answer.status_code, list(answer.json())) == (400, list(bad))
    with pytest.raises(Refusal, match="Choose"):
        launch_published(admin, **PLAN | bad)
    assert not Job.objects.exists()
