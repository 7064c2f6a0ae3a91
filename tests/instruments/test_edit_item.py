import pytest
from django.urls import reverse

from coding.errors import Refusal
from coding.instruments.services import freeze, start_later_version
from coding.sheets.gaps import gaps
from tests.cast import assigned, signed_in, submitted


def opened(client, item):
    """The address of the item's form, and what a browser would send back untouched."""
    url = reverse("instruments:edit_item", args=[item.version.project_id, item.version.number, item.pk])
    page = client.get(url).context
    fields = [*page["form"], *page["axes"].management_form, *(field for row in page["axes"] for field in row)]
    values = {field.html_name: str(field.value() or "").replace("\n", "\r\n") for field in fields}
    return url, values | {"revision": page["revision"]}


def test_the_review_counts_the_scores_before_anything_changes(admin, coder, draft, client):
    sheets, item = [submitted(admin, coder) for _ in range(2)], draft.items.get(key="A1")
    url, form = opened(client, item)
    form["anchor_2"] = "Everything is listed."
    review = client.post(url, form, format="multipart")
    assert "This edit touches 2 scores" in review.text and review.context["meaning_changed"]
    assert [change.field for change in review.context["changes"]] == ["anchor_2"]
    assert gaps(sheets[0]) == []
    client.post(url, form | {"step": "save", "kind": "meaning"}, format="multipart")
    assert [(gap.item, gap.lack) for gap in gaps(sheets[0])] == [("A1", "needs_recoding")]
    assert [score.value for score in item.scores.all()] == [2, 2]


@pytest.mark.parametrize(
    ("changes", "said", "meaning"),
    [
        ({"question": "Other?"}, None, 2),
        ({"not_applicable": "Sometimes."}, None, 2),
        ({"anchor_1": "A typo mended."}, False, 1),
        ({"example": "Another."}, None, 1),
        ({"key": "A0", "title": "Renamed"}, None, 1),
        ({"example": "Another."}, True, 2),
        ({}, True, 1),
    ],
)
def test_the_admin_says_whether_meaning_changed_and_the_fields_decide_otherwise(edit, changes, said, meaning):
    assert edit("A1", said, **changes).meaning == meaning


def test_withheld_sheets_are_named_but_their_scores_are_not_counted(admin, coder, api, client):
    submitted(admin, coder)
    assigned(admin, admin, submitted(admin, coder).paper)
    impact = client.get(f"{api}1/impact/").data
    assert (impact["items"][0]["scores"], impact["withheld_sheets"]) == (1, 1)


def test_an_edit_of_a_later_version_counts_earlier_scores_and_leaves_their_sheets_whole(
    admin, coder, api, client, edit
):
    sheet = submitted(admin, coder)
    freeze(admin)
    start_later_version(admin)
    edit("A1", question="Other?")
    counts = [client.get(f"{api}{number}/impact/").data["items"][0] for number in (1, 2)]
    assert [(count["scores"], count["to_recode"]) for count in counts] == [(1, 0), (0, 1)]
    assert gaps(sheet) == []


def test_a_stale_tab_is_shown_the_other_change_and_overwrites_nothing(draft, client, edit):
    url, form = opened(client, draft.items.get(key="A1"))
    edit("A1", title="Theirs")
    page = client.post(url, form | {"example": "Mine", "step": "save"}, format="multipart")
    assert page.status_code == 409 and "<del>Theirs</del>" in page.text and ("example", "Mine") in page.context["typed"]
    assert draft.items.get(key="A1").title == "Theirs"


def test_the_api_needs_the_current_revision(draft, api, client):
    url = f"{api}1/items/{draft.items.first().pk}/"
    revision = client.get(url).data["revision"]
    assert client.patch(url, {"title": "Unquoted"}).status_code == 400
    assert client.patch(url, {"title": "First", "revision": revision}).data["title"] == "First"
    stale = client.patch(url, {"title": "Second", "revision": revision})
    assert (stale.status_code, stale.data["current"]["title"]) == (409, "First")


def test_typed_text_survives_a_freeze_from_another_tab(admin, draft, client):
    url, form = opened(client, draft.items.first())
    freeze(admin)
    page = client.post(url, form | {"example": "Long thought", "step": "save"}, format="multipart")
    assert "is frozen" in page.text and "Long thought" in page.text


def test_axes_are_reordered_removed_and_added_by_their_rows(draft, client):
    url, form = opened(client, draft.items.get(key="A2"))
    form |= {"axes-0-name": "", "axes-0-question": "", "axes-0-levels": "", "axes-2-place": "2", "step": "save"}
    client.post(url, form | {"axes-3-name": "new", "axes-3-question": "Which?", "axes-3-levels": "a\r\nb"}, "multipart")
    axes = draft.items.get(key="A2").axes
    assert [axis["name"] for axis in axes] == ["memory capacity", "memory kinds", "new"]
    assert axes[2]["levels"] == ["a", "b"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"key": "db6"}, "taken by DB-6"),
        ({"block": "Z"}, "the blocks are A, B"),
        ({"anchor_0": " "}, "must not be empty"),
        ({"scope": "role"}, "Retire it and add"),
    ],
)
def test_an_edit_that_would_break_the_instrument_or_strand_scores_is_refused(admin, coder, edit, changes, cause):
    submitted(admin, coder)
    with pytest.raises(Refusal, match=cause):
        edit("A1", **changes)


def test_coders_read_but_do_not_edit(coder, draft, api):
    client, item = signed_in(coder), draft.items.first()
    assert client.patch(f"{api}1/items/{item.pk}/", {"title": "x", "revision": item.revision}).status_code == 403
    for action in ("", "1/freeze/", "1/import/", f"1/items/{item.pk}/retire/", f"1/items/{item.pk}/down/"):
        assert client.post(api + action, format="multipart").status_code == 403


def test_the_instrument_page_takes_a_fixed_number_of_queries(admin, coder, client, django_assert_max_num_queries):
    submitted(admin, coder)
    with django_assert_max_num_queries(7):
        assert client.get(reverse("instruments:current", args=[admin.project_id])).text.count(">1 score<") == 50
