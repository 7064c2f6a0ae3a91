import pytest
from django.urls import reverse

from coding.errors import Refusal
from coding.instruments import editing
from tests.cast import submitted

NEW = {"block": "A", "title": "T", "question": "Q?", "anchor_0": "a", "anchor_1": "b", "anchor_2": "c"}


def keys(draft):
    draft.refresh_from_db()
    return [item.key for item in draft.as_instrument().items]


def test_an_item_joins_the_end_of_its_block_when_added_or_moved_there(draft, api, client, edit):
    assert client.post(f"{api}1/items/", NEW | {"key": "A10"}).status_code == 201
    edit("E8", block="A")
    assert keys(draft)[8:12] == ["A9", "A10", "E8", "B1"]


def test_an_item_moves_within_its_block(draft, api, client):
    for key in ("A2", "B1"):
        client.post(f"{api}1/items/{draft.items.get(key=key).pk}/up/")
    assert keys(draft)[:2] + keys(draft)[8:10] == ["A2", "A1", "A9", "B1"]


def test_a_retired_item_keeps_its_scores_and_its_key_and_comes_back(admin, coder, draft, client):
    submitted(admin, coder)
    item = draft.items.get(key="A1")
    page = client.post(reverse("instruments:retire_item", args=[admin.project_id, 1, item.pk]), follow=True)
    assert "A1" not in keys(draft) and page.context["retired"][0]["scores"] == 1
    with pytest.raises(Refusal, match="Restore that retired item"):
        editing.add_item(admin, 1, NEW | {"key": "a-1"})
    client.post(reverse("instruments:restore_item", args=[admin.project_id, 1, item.pk]))
    assert keys(draft)[0] == "A1" and item.scores.get().meaning == draft.items.first().meaning


def test_the_last_item_cannot_be_retired(admin, draft):
    draft.items.exclude(key="A1").update(retired=True)
    with pytest.raises(Refusal, match="at least one item"):
        editing.set_retired(admin, 1, draft.items.first().pk, True)


def test_items_follow_a_block_that_is_renamed_and_moved(admin, draft):
    blocks = [{"key": "V", "title": "Validation", "was": "E"}, *draft.blocks[:4], {"key": "E", "title": "Ethics"}]
    editing.edit_details(admin, 1, draft.details_revision, "Ours", "", blocks)
    assert keys(draft)[0] == "E1" and draft.items.filter(block="V").count() == 10 and draft.name == "Ours"


def test_a_block_with_items_cannot_be_removed_nor_a_stale_tab_save(draft, api, client):
    read = client.get(f"{api}1/").json()
    assert "Block A still holds A1" in client.put(f"{api}1/", read | {"blocks": read["blocks"][1:]}).data["detail"]
    assert client.put(f"{api}1/", read | {"name": "First"}).data["name"] == "First"
    assert client.put(f"{api}1/", read | {"name": "Second"}).status_code == 409
