import csv
import io

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from coding.projects.services import create_project
from coding.reruns import services
from simulation.api import example, run_scenario, shipped_instrument
from tests.cast import signed_in


def get(person, route, experiment, **query):
    return signed_in(person).get(reverse(route, args=[experiment.project_id, experiment.pk]), query)


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_page_api_and_file_give_a_viewer_the_same_result(viewer, finished):
    runs = rows(get(viewer, "reruns:runs", finished))
    assert runs == rows(get(viewer, "reruns-api:runs", finished))
    p_m = sum(run["winner"] == "M" for run in runs if run["arm"] == "claude/random_pair") / 30
    answer = get(viewer, "reruns-api:detail", finished).json()
    assert (answer["state"], answer["decided_by"], answer["arms"][0]["summary"]["p_m"]) == (
        "done",
        "published policy",
        p_m,
    )
    assert [arm["published"] for arm in answer["arms"]] == [{"runs": 40, "p_m": 0.65, "median_round": 7.1}, None]
    assert f"<strong>{p_m:.3f}</strong>" in get(viewer, "reruns:detail", finished).text


def test_a_row_of_the_file_is_that_seed_run_alone(admin, finished):
    row, alone = rows(get(admin, "reruns:runs", finished))[7], run_scenario(example("naming_game"), 7).metrics
    assert (row["seed"], row["winner"], row["interactions"]) == ("7", alone["winner"], str(alone["interactions"]))


def test_runs_not_yet_made_are_listed_as_unfinished(admin, queued):
    assert [row["status"] for row in rows(get(admin, "reruns:runs", queued))] == ["unfinished"] * 60


def test_the_misfit_is_said_only_where_llama_31_runs(admin, queued):
    assert "misfit" not in get(admin, "reruns:detail", queued).text
    assert "misfit" in get(admin, "reruns:detail", services.launch(admin, ["llama31"], ["random_pair"], 1)).text


def test_polling_redraws_only_the_bar_while_nothing_else_changes(admin, queued):
    answer = get(admin, "reruns:progress", queued, finished=0)
    assert "Waiting for a worker" in answer.text and "<table" not in answer.text


def test_polling_stops_with_the_results(admin, finished):
    answer = get(admin, "reruns:progress", finished, finished=2)
    assert answer["HX-Retarget"] == "#results" and "hx-get" not in answer.text


def test_an_experiment_is_out_of_reach_from_another_project(outsider, queued):
    other = create_project(outsider, "Other", shipped_instrument())
    for route in ("reruns:detail", "reruns:progress", "reruns:runs", "reruns-api:detail", "reruns-api:runs"):
        for project in (queued.project_id, other.project_id):
            assert signed_in(other).get(reverse(route, args=[project, queued.pk])).status_code == 404


def test_lists_take_no_more_queries_as_they_grow(admin, queued):
    client = signed_in(admin)

    def queries():
        with CaptureQueriesContext(connection) as made:
            for route in ("reruns:list", "reruns-api:list"):
                assert client.get(reverse(route, args=[admin.project_id])).status_code == 200
        return len(made)

    before = queries()
    services.launch(admin, ["llama2", "llama3"], ["random_pair"], 5)
    assert queries() <= before


def test_the_file_goes_to_a_client_that_asks_for_csv_and_is_marked_in_a_synthetic_project(admin, queued):
    admin.project.synthetic = True
    admin.project.save()
    answer = signed_in(admin).get(
        reverse("reruns-api:runs", args=[admin.project_id, queued.pk]), HTTP_ACCEPT="text/csv"
    )
    assert len(rows(answer)) == 60 and "synthetic" in answer["Content-Disposition"]
