from coding.sheets.models import Sighting
from coding.specifications.starting import start
from tests.cast import assigned, signed_in, submitted
from tests.reruns.conftest import SMALL, finished, naming_plan
from tests.specifications.scenes import ASKING, api, document, edit, page


def test_a_viewer_reads_and_changes_nothing(coder, viewer):
    specification, client = start(coder, text=ASKING), signed_in(viewer)
    for route in ("", "yaml/", "checklist/", "history/", "files/appendix.tex"):
        assert client.get(page(specification, route)).status_code == 200
    revision = specification.revision
    refused = [
        client.post(f"/api/projects/{viewer.project_id}/specifications/", {}),
        edit(viewer, specification, ["title"], "Mine"),
        client.put(api(specification), {"text": "format: 2", "base": revision}),
        client.patch(api(specification), {"retired": True}),
        client.post(api(specification, "renames/"), {"path": ["roles", "agent"], "name": "other"}),
        client.post(api(specification, "states/"), {"revision": revision}),
    ]
    assert {response.status_code for response in refused} == {403}
    assert specification.states.count() == 1


def test_one_from_a_sheet_is_withheld_with_that_sheet_and_so_is_its_copy(admin, coder, second_coder):
    sheet = submitted(admin, coder, A1=0)
    assigned(admin, second_coder, sheet.paper)
    specification = start(coder, paper=sheet.paper_id)
    copy, blind = start(coder, copy=specification.pk), signed_in(second_coder)
    listed = f"/api/projects/{coder.project_id}/specifications/"
    assert blind.get(listed).json()["count"] == 0
    assert {blind.get(api(each)).status_code for each in (specification, copy)} == {404}
    assert blind.get(f"{listed}differences/?a={copy.pk}&b={copy.pk}").status_code == 404
    assert blind.post(listed, {"copy": copy.pk}).status_code == 404
    assert blind.post(listed, {"paper": sheet.paper_id, "sheet": sheet.pk}).status_code == 400

    assert signed_in(admin).get(listed).json()["count"] == 2 and not Sighting.objects.exists()
    signed_in(admin).get(page(copy))
    assert Sighting.objects.get().member == admin


def test_one_from_a_run_is_withheld_with_its_experiment(admin, coder, second_coder):
    paper = submitted(admin, coder).paper
    assigned(admin, second_coder, paper)
    specification = start(coder, experiment=finished(admin, naming_plan(SMALL, seeds=1), paper=paper).pk)
    assert signed_in(second_coder).get(api(specification)).status_code == 404


def test_only_an_admin_launches_and_one_that_cannot_run_says_why(admin, coder):
    specification, client = start(coder, scenario="naming_game"), signed_in(admin)
    assert signed_in(coder).post(api(specification, "launch/")).status_code == 403
    assert client.post(api(specification, "launch/")).status_code == 201

    for path, value, cause in [
        (["call_sites", "choose", "scheduling"], "asynchronous", "can be documented, but not run"),
        (["simulation", "plugins"], ["mine.py"], "mine.py"),
        (["simulation", "population", "n"], 10**7, "past the limit"),
    ]:
        copy = start(coder, copy=specification.pk)
        holder = document(copy)
        for key in path:
            holder = holder.get(key)
        edit(coder, copy, path, value, holder)
        assert cause in client.post(api(copy, "launch/")).json()["detail"]
    assert "runs elsewhere" in client.post(api(start(coder), "launch/")).json()["detail"]
    assert admin.project.drafts.count() == 1


def test_the_list_takes_the_same_queries_however_long(coder, django_assert_max_num_queries):
    for _ in range(12):
        start(coder)
    client = signed_in(coder)
    with django_assert_max_num_queries(7):
        assert client.get(f"/projects/{coder.project_id}/specifications/").text.count("Untitled") == 12


def test_the_schema_needs_no_sign_in(client):
    assert "call_sites" in client.get("/specification.schema.json").json()["properties"]
