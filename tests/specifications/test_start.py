import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from coding.errors import Refusal
from coding.sheets.models import Record, Sheet
from coding.specifications.models import Specification
from coding.specifications.starting import start
from simulation.api import example, offered_scenarios, run_scenario
from tests.cast import assigned, fill, signed_in
from tests.planning.scenes import coded
from tests.reruns.conftest import SCRIPTED, finished, naming_plan
from tests.specifications.scenes import ASKING, api, document, page

SCENARIO = "name: small\npopulation: {n: 2}\nsteps: [{run: {ticks: 1}}]\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_upload_comes_back_with_its_comments_and_layout(coder, encoding):
    specification = start(coder, file=SimpleUploadedFile("mine.yaml", ASKING.encode(encoding)))
    assert signed_in(coder).get(page(specification, "files/specification.yaml")).text == ASKING


def test_every_offered_scenario_starts_one_that_can_be_run(coder):
    for name in offered_scenarios():
        check = signed_in(coder).get(api(start(coder, scenario=name), "check/")).json()
        assert (name, check["problems"], check["cannot_run"]) == (name, [], "")


def test_the_worked_example_answers_every_item(coder):
    specification = start(coder, example=True)
    assert (specification.answered, specification.entries, specification.minimum_met) == (50, 50, True)


def test_a_run_fills_in_what_it_measured(admin):
    experiment = finished(admin, naming_plan(SCRIPTED, seeds=1))
    made = document(start(admin, experiment=experiment.pk, arm=2, seed=0))
    assert made["simulation"]["policy"]["kind"] == "perfect_matching"
    assert "replies could not be used" in made["call_sites"]["choose"]["answers"]["DR-5"]


def test_a_runs_document_from_the_command_line_can_be_uploaded_and_run(coder, tmp_path):
    scenario = example("naming_game").changed({"population.n": 4, "params.max_rounds": 2, "folder": str(tmp_path)})
    run_scenario(scenario, 0, out=tmp_path / "run")
    specification = start(coder, text=(tmp_path / "run" / "spec.yaml").read_text())
    assert signed_in(coder).get(api(specification, "check/")).json()["cannot_run"] == ""


def test_a_sheet_gives_its_records_notes_quotes_and_decision_points(admin, coder):
    sheet = coded(admin, coder)["pairing"].sheet
    made = document(start(admin, paper=sheet.paper_id))
    role, site = (sheet.records.get(kind=kind).name for kind in ("role", "call_site"))
    assert (list(made["roles"]), made["call_sites"]) == ([role], {site: {"role": role}})
    assert {(gap["item"], gap.get("record")) for gap in made["gaps"]} == {
        ("CR5", role),
        ("DG2", None),
        ("DB-1", site),
        ("DB-2", site),
    }
    assert made["notes"] == [{"item": "DB-2", "record": site, "quote": "agents recall past rounds", "page": "3"}]


def test_what_a_coder_retired_is_left_out_and_not_applicable_is_kept(admin, coder):
    sheet = assigned(admin, coder)
    gone = Record.objects.create(sheet=sheet, kind="role", name="gone")
    fill(sheet, CR1=0).scores.filter(item__key="CR6").update(status="not_applicable", value=None, note="Off the shelf")
    Record.objects.filter(pk=gone.pk).update(retired=True)
    made = document(start(coder, paper=sheet.paper_id))
    assert list(made["roles"].values()) == [{"answers": {"CR6": {"not_applicable": "Off the shelf"}}}]
    assert "gone" not in str(made)


def test_an_unopened_sheet_starts_nothing(admin, coder):
    with pytest.raises(Refusal, match="no coded sheet"):
        start(coder, paper=assigned(admin, coder).paper_id)
    assert Sheet.objects.unopened().count() == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format: 2\nanswers:\n  A99: words\n", "line 3"),
        ("format: 2\ntitle: a: b\n", "line 2"),
        ("- a list\n", "key: value"),
        ('format: 2\ntitle: "\\0"\n', "null character"),
        ("format: 2\ntitle: " + "x" * 500_000, "at most 500,000 bytes"),
        ("params: {a: " + "x" * 100_000 + "}\nanswers:\n  A1: " + "${a}" * 50, "past the limit"),
        (SCENARIO + "plugins: [mine.py]\n", "plugins"),
        (SCENARIO.replace("n: 2", "csv: people.csv"), "population.csv"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_cause_and_the_pasted_text_is_kept(coder, text, cause):
    response = signed_in(coder).post(
        f"/projects/{coder.project_id}/specifications/new/", {"text": text}, format="multipart"
    )
    assert cause in str(response.context["form"].errors)
    assert response.context["form"].data["text"] == text
    assert not Specification.objects.exists()
