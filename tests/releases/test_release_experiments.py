import csv
import io
import json
import zipfile

import pytest
from django.urls import reverse
from django.utils import timezone

from coding.analysis.terminal import print_statistics
from coding.errors import Refusal
from coding.releases import archive, services
from coding.releases.dictionary import IMPORTED
from coding.releases.opening import open_release
from coding.reruns.models import Experiment
from coding.reruns.services import cancel, launch
from simulation.api import read_uploaded_plan
from tests.cast import assigned, fill, join, signed_in, submitted
from tests.findings.scenes import MINORITY, SIDE, findings, mapped, plan_of, point_on, rerun
from tests.releases.scenes import released, unzipped
from tests.reruns.conftest import finished, performed


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def without_ids(items):
    return {key: row | {"experiment": None} for key, row in items.items()}


def test_experiments_are_released_verified_and_readable_elsewhere(
    admin, coder, second_coder, outsider, tmp_path, capsys
):
    sheet = submitted(admin, coder, **{"DB-2": 0, "A1": 1})
    submitted(admin, second_coder, sheet.paper, **{"DB-2": 1})
    experiment = rerun(admin, point_on(sheet, "DB-2"))
    launch(admin, plan_of(SIDE), decision_points={"side": point_on(sheet, "A1")})
    release = released(admin)
    files = unzipped(release.archive)

    assert json.loads(files["experiments/1/summary.json"]) == experiment.summary
    assert read_uploaded_plan(files["experiments/1/plan.yaml"].decode(), "plan.yaml").axes == experiment.plan.axes
    assert len(rows(files["experiments/1/runs.csv"])) == 2 * 60
    assert "experiments/2/summary.json" not in files
    bound = [
        [row[key] for key in ("paper", "coder", "record", "item", "axis")]
        for row in rows(files["experiments/bindings.csv"])
    ]
    listed = [
        [row[key] for key in ("paper", "coder", "record", "item", "axis")] for row in rows(files["decision_points.csv"])
    ]
    assert (len(bound), sorted(bound)) == (3, sorted(listed))
    assert [row["verdict"] for row in rows(files["experiments/effects.csv"])] == ["moved", "moved", "unfinished"]
    assert IMPORTED not in {row["meaning"] for row in rows(files["dictionary.csv"])}
    assert "Of 2 simulation experiments, 1 was completed. They gave a verdict on 1 of the 50" in release.methods

    zipfile.ZipFile(io.BytesIO(release.archive)).extractall(tmp_path)
    print_statistics(tmp_path, False, False)
    assert "Moved a result" in capsys.readouterr().out
    summary = json.loads(files["experiments/1/summary.json"])
    summary["arms"][1]["contrasts"]["P(M)"]["difference"] /= 2
    (tmp_path / "experiments/1/summary.json").write_text(json.dumps(summary))
    with pytest.raises(Refusal, match=r"effects\[0\].*experiments/1/summary.json \(changed\)"):
        print_statistics(tmp_path, False, False)

    other = open_release(outsider, "release.zip", bytes(release.archive))
    assert not Experiment.objects.filter(project=other.project).exists()
    assert without_ids(mapped(other)) == without_ids(
        {row["item"]: row for row in json.loads(files["statistics.json"])["item_map"]}
    )
    here, there = findings(admin, sheet.paper), findings(other, other.project.papers.get())
    assert there["DB-2"]["effects"][0]["sentence"] == here["DB-2"]["effects"][0]["sentence"]
    assert (here["A1"]["verdict"], there["A1"]["verdict"]) == ("running", "unfinished")
    client, page = signed_in(other), there["DB-2"]["effects"][0]["url"]
    assert page in client.get(reverse("reruns:list", args=[other.project_id])).text
    assert "params.committed" in client.get(page).text
    report = client.get(f"{page}report.html")
    assert (report.content, report["Content-Type"]) == (files["experiments/1/report.html"], "application/octet-stream")
    assert signed_in(join(other.project, "blind", "coder")).get(page).status_code == 404
    again = unzipped(released(other).archive)
    assert {name: again[name] for name in files if name.startswith("experiments/")}.items() <= files.items()

    damaged = archive.with_checksums(
        {n: d for n, d in files.items() if n != "SHA256SUMS"} | {"experiments/1/summary.json": b"[1]"}
    )
    with pytest.raises(Refusal, match="experiments/1/summary.json"):
        open_release(outsider, "release.zip", archive.pack(damaged, timezone.now()))
    assert outsider.memberships.count() == 1


def test_no_file_of_an_experiment_names_a_member(admin, project, coder):
    okapi, sheet = join(project, "okapi", "admin"), submitted(admin, coder, A1=0)
    axis = MINORITY | {"name": "Okapi's doubt", "decision_point": "Ask okapi", "levels": {"none": 0, "as okapi": 3}}
    outcomes = [{"name": "okapi's share", "metric": "winner", "equals": "M"}]
    experiment = rerun(okapi, point_on(sheet, "A1"), axis, name="For Okapi", description="By okapi", outcomes=outcomes)
    Experiment.objects.filter(pk=experiment.pk).update(state="paused")
    performed(cancel(okapi, experiment.pk))
    assert "okapi" in Experiment.objects.get().reason
    files = unzipped(released(admin).archive)
    assert [name for name, data in files.items() if b"okapi" in data.lower()] == []
    (about,) = json.loads(files["experiments/1/experiment.json"])["axes"]
    assert about["name"] == json.loads(files["experiments/1/summary.json"])["axes"][0]["name"]
    assert rows(files["experiments/1/runs.csv"])[-1][about["name"]].startswith("as member_")


def test_each_of_several_models_is_compared_with_its_own_baseline(admin, coder):
    submitted(admin, coder)
    models = {name: {"params.table": name} for name in ("claude", "llama3")}
    published = {"source": "Invented.", "runs": 10, "arms": {"baseline": {"P(M)": 0.5}}}
    experiment = finished(admin, plan_of(MINORITY, models=models, published=published, seeds=10))
    effects = rows(unzipped(released(admin).archive)["experiments/effects.csv"])
    contrasts = [arm["contrasts"]["P(M)"]["difference"] for arm in experiment.summary["arms"] if arm["contrasts"]]
    assert [(row["model"], float(row["difference"])) for row in effects[:2]] == list(
        zip(models, contrasts, strict=True)
    )


def test_an_experiment_on_an_unsubmitted_sheet_closes_the_release_to_that_papers_coders(admin, coder, second_coder):
    done = submitted(admin, second_coder)
    begun = fill(assigned(admin, coder), A1=0)
    rerun(admin, point_on(begun, "A1"), seeds=2)
    release = released(admin)
    assert sorted(release.sheets) == [done.pk, begun.pk]
    assert signed_in(second_coder).get(reverse("releases:zip", args=[admin.project_id, 1])).status_code == 403
    assigned(admin, admin, begun.paper)
    with pytest.raises(Refusal, match="every experiment"):
        services.cut(admin)
