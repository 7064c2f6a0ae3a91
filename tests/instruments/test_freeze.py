import pytest
from django.db import IntegrityError, connection, transaction
from django.urls import reverse

from coding.instruments.services import freeze, start_later_version
from simulation.api import instrument_sha256, load_instrument, shipped_instrument
from tests.cast import submitted

COLUMNS = (
    "version_id, position, meaning, retired, key, block, scope, layer, title, question, anchor_0, anchor_1, anchor_2, "
    "not_applicable, example, cues, axes, minimum_disclosure"
)
WRITES = [
    "UPDATE instruments_version SET name = 'x' WHERE id = %s",
    "UPDATE instruments_version SET frozen_at = NULL, frozen_by_id = NULL, sha256 = '' WHERE id = %s",
    "DELETE FROM instruments_version WHERE id = %s",
    "UPDATE instruments_item SET anchor_2 = 'x' WHERE version_id = %s",
    "UPDATE instruments_item SET retired = true WHERE version_id = %s",
    "UPDATE instruments_item SET version_id = %s, lineage = gen_random_uuid() WHERE version_id <> %s",
    "DELETE FROM instruments_item WHERE version_id = %s",
    f"INSERT INTO instruments_item (lineage, {COLUMNS}) "
    f"SELECT gen_random_uuid(), {COLUMNS} FROM instruments_item WHERE version_id = %s",
]


def test_freezing_records_who_when_and_a_digest_that_the_export_reproduces(admin, api, client):
    frozen = client.post(f"{api}1/freeze/").data
    assert frozen["frozen_by"] == "admin" and frozen["frozen_at"]
    exported = load_instrument(client.get(f"{api}1/export/", HTTP_ACCEPT="application/yaml").text)
    assert frozen["sha256"] == instrument_sha256(exported) == instrument_sha256(shipped_instrument())


@pytest.mark.parametrize("sql", WRITES, ids=lambda sql: sql[:48])
def test_a_frozen_version_and_its_items_refuse_raw_sql(admin, sql):
    frozen = freeze(admin)
    start_later_version(admin)
    with pytest.raises(IntegrityError, match="never changes"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql, [frozen.pk] * sql.count("%s"))


def test_the_page_warns_of_scores_that_await_recoding(admin, coder, client, edit):
    submitted(admin, coder)
    edit("DB-6", question="Other?")
    page = client.get(reverse("instruments:freeze", args=[admin.project_id, 1])).text
    assert "1 score awaits recoding" in page and "DB-6 Token budget: 1" in page


def test_a_draft_that_changed_since_the_page_was_opened_is_not_frozen(admin, draft, client, edit):
    url = reverse("instruments:freeze", args=[admin.project_id, 1])
    revision = client.get(url).context["revision"]
    edit("A1", title="Unseen")
    assert "has changed" in client.post(url, {"revision": revision}, format="multipart").text
    draft.refresh_from_db()
    assert not draft.frozen


def test_a_later_version_copies_the_items_with_their_lineage_and_meaning(draft, api, client, edit):
    edit("A1", question="Other?")
    assert client.post(api).status_code == 400
    client.post(f"{api}1/freeze/")
    assert client.post(api).data["number"] == 2
    first, second = (list(v.items.values("lineage", "meaning", "key")) for v in draft.project.versions.all())
    assert first == second and second[0]["meaning"] == 2
