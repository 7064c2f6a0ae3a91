import pytest

from coding.reruns import services
from tests.cast import signed_in
from tests.reruns.conftest import SCRIPTED, SMALL, finished, naming_plan, performed
from tests.reruns.pages import address, get, rows

pytestmark = pytest.mark.django_db(transaction=True)
DOORS = [("reruns", "multipart"), ("reruns-api", "json")]


@pytest.mark.parametrize(("door", "format"), DOORS)
def test_only_an_admin_pauses_resumes_adds_seeds_and_cancels(admin, coder, door, format):
    experiment = services.launch(admin, naming_plan(SMALL))
    for action, state in (("pause", "paused"), ("resume", "running"), ("seeds", "running"), ("cancel", "cancelled")):
        url = address(f"{door}:{action}", experiment)
        assert signed_in(coder).post(url, {"seeds": 3}, format).status_code == 403
        assert signed_in(admin).post(url, {"seeds": 3}, format).status_code in (200, 302)
        assert services.find(admin, experiment.pk).state == state
    assert services.find(admin, experiment.pk).seeds == 9
    assert signed_in(admin).post(address(f"{door}:resume", experiment)).status_code == 400


@pytest.mark.parametrize(("door", "format"), DOORS)
def test_a_bad_number_is_explained_and_changes_nothing(admin, door, format):
    experiment, client = services.launch(admin, naming_plan(SMALL)), signed_in(admin)
    bad = [("seeds", {"seeds": n}) for n in (0, 10**30, 10**9, "many")]
    bad += [("budget", {name: n}) for name in ("calls", "money") for n in (-1, 10**30, "nan", "\0")]
    for action, given in bad:
        assert client.post(address(f"{door}:{action}", experiment), given, format).status_code == 400, given
    assert services.find(admin, experiment.pk).plan == experiment.plan


def test_an_experiment_that_spent_its_cap_shows_what_it_has_and_goes_on_under_a_higher_one(admin):
    experiment = finished(admin, naming_plan(SCRIPTED, seeds=2, budget={"calls": 10}))
    page = get(admin, "reruns:detail", experiment).text
    assert "10 of 10 calls" in page and "budget is spent" in page and "Set and resume" in page
    assert {row["status"] for row in rows(get(admin, "reruns:runs", experiment))} == {"unfinished"}
    answer = signed_in(admin).post(address("reruns-api:budget", experiment), {"money": 2.5}).json()
    assert (answer["state"], answer["progress"]["budget"]) == ("paused", {"calls": 10, "tokens": None, "money": 2.5})
    signed_in(admin).post(address("reruns:budget", experiment), {"calls": 1000, "resume": ""}, "multipart")
    assert "from when it last stopped" in get(admin, "reruns:detail", experiment).text
    assert performed(experiment).state == "completed"


def test_polling_redraws_only_the_bar_until_the_page_is_out_of_date(admin):
    experiment = services.launch(admin, naming_plan(SMALL))
    standing = get(admin, "reruns:detail", experiment).context["standing"]
    bar = get(admin, "reruns:progress", experiment, standing=standing)
    assert "every 1s" in bar.text and "<h1" not in bar.text
    assert get(admin, "reruns:progress", performed(experiment), standing=standing)["HX-Refresh"] == "true"
    assert "every 1s" not in get(admin, "reruns:detail", experiment).text
