import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from coding.sheets.gaps import gaps
from simulation.api import dump_instrument, load_instrument, shipped_instrument
from tests.cast import submitted

SHIPPED = dump_instrument(shipped_instrument())
EDITED = (
    SHIPPED.replace("key: A1\n", "key: a-1\n")
    .replace("which kinds of long-term", "what kinds of long-term")
    .replace("key: E8\n", "key: E9\n")
)


def upload(text):
    return {"file": SimpleUploadedFile("ours.yaml", text if isinstance(text, bytes) else text.encode())}


@pytest.fixture
def page(project):
    return reverse("instruments:import", args=[project.pk, 1])


def test_the_preview_says_what_is_touched_and_the_import_keeps_every_score(admin, coder, draft, client, page):
    sheet = submitted(admin, coder)
    preview = client.post(page, upload(EDITED), format="multipart").context
    rows = [(change.item.key, change.kind, change.meaning_changed, scores) for change, scores in preview["rows"]]
    assert rows == [
        ("a-1", "changed", False, 1),
        ("A2", "changed", True, 1),
        ("E9", "added", False, 0),
        ("E8", "retired", False, 1),
    ]
    assert draft.as_instrument() == shipped_instrument()
    client.post(page, {"text": preview["text"], "revision": preview["revision"], "meaning_changed": "A2"}, "multipart")
    assert draft.as_instrument() == load_instrument(EDITED)
    assert [(gap.item, gap.lack) for gap in gaps(sheet)] == [("A2", "needs_recoding"), ("E9", "unscored")]
    assert sheet.scores.count() == 50


def test_an_unticked_item_is_a_wording_fix(draft, client, page):
    client.post(page, {"text": EDITED, "revision": draft.revision}, format="multipart")
    item = draft.items.get(key="A2")
    assert "what kinds" in item.question and item.meaning == 1


def test_the_api_previews_then_applies_and_a_key_that_returns_is_restored(draft, api, client):
    last = draft.items.last()
    for text in (EDITED, SHIPPED):
        preview = client.post(f"{api}1/import/", upload(text), format="multipart").data
        assert not preview["applied"]
        assert client.post(f"{api}1/import/", upload(text) | {"revision": preview["revision"]}, "multipart").data[
            "applied"
        ]
    assert draft.as_instrument() == shipped_instrument()
    assert draft.items.get(key="E8") == last and draft.items.get(key="A2").meaning == 3


def test_an_edit_made_after_the_preview_is_not_overwritten(draft, client, page, edit):
    revision = draft.revision
    edit("B1", title="Theirs")
    assert client.post(page, {"text": EDITED, "revision": revision}, format="multipart").status_code == 409
    assert draft.items.get(key="B1").title == "Theirs"


def test_an_export_imports_as_no_change(project, client, page):
    exported = client.get(reverse("instruments:export", args=[project.pk, 1]))
    assert 'filename="odd-llm-v1.yaml"' in exported["Content-Disposition"]
    assert "already matches" in client.post(page, upload(exported.content), format="multipart").text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"name: x\nname: y\n", "ours.yaml, line 2: 'name' is given twice"),
        (b"#" * 1_000_001, "1,000,000 bytes in an instrument file"),
        (bytes(range(256)), "ours.yaml"),
    ],
    ids=["repeated key", "large", "binary"],
)
def test_a_bad_file_changes_nothing(draft, api, client, data, cause):
    revision = draft.revision
    assert cause in client.post(f"{api}1/import/", upload(data) | {"revision": revision}, "multipart").data["detail"]
    assert draft.revision == revision
