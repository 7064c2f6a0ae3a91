from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from coding.projects.models import Project
from coding.projects.services import change_project
from simulation.api import shipped_instrument
from tests.cast import signed_in

YAML = """\
name: Qualité
blocks: [{key: Q, title: Quality}]
items:
- {key: Q1, block: Q, title: Aim, question: "Stated?", anchor_0: no, anchor_1: partly, anchor_2: yes}
"""


def create(user, data):
    form = {"name": "Mine", "instrument": SimpleUploadedFile("ours.yaml", data)}
    return signed_in(user).post("/projects/new/", form, format="multipart")


def test_a_new_project_starts_with_a_draft_of_odd_llm(outsider):
    assert signed_in(outsider).post("/api/projects/", {"name": "Mine"}).status_code == 201
    place = outsider.memberships.get()
    assert place.is_admin and place.project.versions.get(frozen_at=None).as_instrument() == shipped_instrument()


def test_another_instrument_can_be_uploaded_as_notepad_saves_it(outsider):
    create(outsider, YAML.replace("\n", "\r\n").encode("utf-16"))
    instrument = Project.objects.get().versions.get().as_instrument()
    assert (instrument.name, instrument.items[0].anchor_0) == ("Qualité", "no")


def test_a_bad_instrument_names_file_line_and_cause_and_creates_nothing(outsider):
    page = create(outsider, YAML.replace("title: Aim", "titel: Aim").encode())
    assert page.context["form"].non_field_errors() == ["ours.yaml, line 4: unknown key 'titel'; did you mean 'title'?"]
    assert not Project.objects.exists()


def test_saving_settings_writes_only_what_this_tab_edited(admin, project):
    change_project(admin, claim_types=["policy"])
    form = {"name": "Audit", "initial-name": "Audit", "strata": "games\r\n\r\n Games \r\nmarkets", "claim_types": ""}
    signed_in(admin).post(reverse("projects:settings", args=[project.pk]), form, format="multipart")
    project.refresh_from_db()
    assert (project.strata, project.claim_types) == (["games", "markets"], ["policy"])


def test_only_an_admin_changes_settings_and_nobody_the_synthetic_mark(admin, coder, project):
    url = f"/api/projects/{project.pk}/"
    assert signed_in(coder).patch(url, {"name": "Taken"}).status_code == 403
    changed = signed_in(admin).patch(url, {"name": "Renamed", "synthetic": True}).data
    assert (changed["name"], changed["synthetic"]) == ("Renamed", False)


def test_an_archived_project_is_read_only_until_restored(admin, project):
    client, freeze = signed_in(admin), f"/api/projects/{project.pk}/versions/1/freeze/"
    client.post(reverse("projects:archive", args=[project.pk]))
    assert client.get("/").context["archived"] == [admin]
    assert "is archived" in client.get(reverse("instruments:current", args=[project.pk])).text
    assert client.post(freeze).status_code == 403
    assert client.post(reverse("instruments:freeze", args=[project.pk, 1])).status_code == 403
    client.post(reverse("projects:restore", args=[project.pk]))
    assert client.post(freeze).status_code == 200
