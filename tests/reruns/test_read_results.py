import re

import pytest
from django.urls import reverse

from coding.reruns import services
from coding.reruns.published import published_plan
from coding.sheets.models import Sighting
from simulation.api import example, run_scenario
from tests import routes
from tests.cast import add_paper, assigned, signed_in, submitted
from tests.reruns.conftest import PAIRING, SMALL, finished, naming_plan
from tests.reruns.pages import address, get, queries, rows

pytestmark = pytest.mark.django_db(transaction=True)


def on_policies(admin, models, pairings, seeds):
    plan = published_plan(models, pairings, seeds)
    return finished(admin, plan.model_copy(update={"bootstrap": naming_plan().bootstrap}))


def test_page_api_and_files_give_a_viewer_the_same_result(admin, viewer):
    experiment = on_policies(admin, ["claude"], ["random_pair", "perfect_matching"], 12)
    for file in ("runs", "summary", "report"):
        assert get(viewer, f"reruns:{file}", experiment).text == get(viewer, f"reruns-api:{file}", experiment).text
    runs = rows(get(viewer, "reruns:runs", experiment))
    p_m = sum(run["winner"] == "M" for run in runs if run["arm"] == "baseline") / 12
    answer = get(viewer, "reruns-api:detail", experiment).json()
    assert (answer["state"], answer["percent"], answer["arms"][0]["summary"]["p_m"]) == ("completed", 100, p_m)
    assert [arm["published"] for arm in answer["arms"]] == [{"runs": 40, "p_m": 0.65, "median_round": 7.1}, None]
    assert get(viewer, "reruns:summary", experiment).json() == experiment.summary
    page, report = (get(viewer, route, experiment).text for route in ("reruns:detail", "reruns:report"))
    for words in (f"<strong>{p_m:.3f}</strong>", answer["headline"][0], "Beside the published runs"):
        assert words in page and words in report
    curve = re.search("<svg.*?</svg>", page)[0]
    assert sorted(re.findall('href="(.*?)"', curve)) == [address("reruns:arm", experiment, n) for n in (1, 2)]
    assert "href" not in report and "misfit" not in page and "Add seeds" not in page
    alone = run_scenario(example("naming_game"), 7).metrics
    assert (runs[7]["winner"], runs[7]["interactions"]) == (alone["winner"], str(alone["interactions"]))


def test_the_misfit_is_said_and_another_game_is_not_set_beside_the_published_runs(admin):
    page = get(admin, "reruns:detail", finished(admin, naming_plan(SMALL | {"params.table": "llama31"}))).text
    assert "misfit" in page and "Beside the published runs" not in page


def test_an_experiment_that_has_not_started_says_so_everywhere(admin):
    experiment = services.launch(admin, naming_plan(SMALL))
    page = get(admin, "reruns:detail", experiment).text
    assert "Waiting for a worker" in page and "No results yet" in page
    assert get(admin, "reruns-api:detail", experiment).json()["progress"]["waiting"]
    for route in ("runs", "summary", "report"):
        assert "yet" in get(admin, f"reruns-api:{route}", experiment).json()["detail"]
    assert get(admin, "reruns:arm", experiment, 1).status_code == 404


def test_names_stay_text(admin):
    axis = PAIRING | {"name": "<b>x", "levels": {'"><script>': "random_pair", "=<i>{{ 1 }}": "perfect_matching"}}
    experiment = finished(admin, naming_plan(SMALL, name="<b>plan", axes=[axis]))
    pages = [get(admin, route, experiment) for route in ("reruns:detail", "reruns:report")]
    pages += [get(admin, "reruns:arm", experiment, 2), get(admin, "reruns:decision", experiment, 2, 0)]
    for page in pages:
        assert "=&lt;i&gt;{{ 1 }}" in page.text and not re.search("<b>|<i>|<script>", page.text)


def test_nothing_of_an_experiment_is_in_reach_while_its_papers_sheets_are_withheld(admin, coder, second_coder, viewer):
    paper = add_paper(admin.project)
    submitted(admin, coder, paper)
    assigned(admin, second_coder, paper)
    experiment = finished(admin, naming_plan(SMALL), paper=paper)
    ids = {"project_id": admin.project_id, "experiment_id": experiment.pk, "arm_number": 1, "seed": 0}
    urls = [routes.address(route, ids) for route in routes.routes() if "experiment_id>" in route]
    reading, blind = signed_in(viewer), signed_in(second_coder)
    readable = [url for url in urls if reading.get(url).status_code in (200, 202, 302)]
    assert (
        address("reruns-api:decision", experiment, 1, 0) in readable and address("bundles:zip", experiment) in readable
    )
    assert {blind.get(url).status_code for url in readable} == {404}


def test_a_list_names_no_decision_point_and_only_opening_the_experiment_counts_as_seeing_its_sheet(
    admin, coder, viewer
):
    point = submitted(admin, coder, add_paper(admin.project), A1=0).decision_points.first()
    plan = naming_plan(SMALL, axes=[PAIRING | {"name": "zebra"}], name="Zebra or not")
    experiment, seen = finished(admin, plan, decision_points={"zebra": point}), Sighting.objects.filter(member=viewer)
    for door in ("reruns", "reruns-api"):
        listed = signed_in(viewer).get(reverse(f"{door}:list", args=[admin.project_id])).text
        assert "completed" in listed.lower() and "zebra" not in listed.lower() and "P(M)" not in listed
    assert not seen.exists()
    assert "zebra" in get(viewer, "reruns:detail", experiment).text and seen.exists()
    for member in (viewer, coder):
        listed = signed_in(member).get(reverse("reruns:list", args=[admin.project_id])).text
        assert "Zebra or not" in listed and "P(M)" in listed


def test_pages_take_no_more_queries_for_more_experiments_arms_or_seeds(admin):
    def counted(experiment):
        urls = [reverse(f"{door}:list", args=[admin.project_id]) for door in ("reruns", "reruns-api")]
        for route, ids in (("detail", ()), ("arm", (1,)), ("run", (1, 0)), ("decision", (1, 0))):
            urls += [address(f"{door}:{route}", experiment, *ids) for door in ("reruns", "reruns-api")]
        return [queries(admin, url) for url in urls]

    few = counted(finished(admin, naming_plan(SMALL, axes=[], seeds=2)))
    minority = {"name": "minority", "key": "params.committed", "levels": [0, 1]}
    assert counted(finished(admin, naming_plan(SMALL, axes=[PAIRING, minority], design="factorial", seeds=70))) == few


def test_a_file_goes_to_a_client_that_asks_for_csv_and_is_marked_in_a_synthetic_project(admin):
    admin.project.synthetic = True
    admin.project.save()
    url = address("reruns-api:runs", finished(admin, naming_plan(SMALL)))
    answer = signed_in(admin).get(url, HTTP_ACCEPT="text/csv")
    assert len(rows(answer)) == 12 and "synthetic" in answer["Content-Disposition"]
