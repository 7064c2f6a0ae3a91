from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from coding.instruments import editing
from coding.instruments.diff import Span, words
from coding.instruments.services import freeze, start_later_version

TEXT = st.text("ab .\né", max_size=30)


def test_a_changed_phrase_is_one_removal_and_one_addition():
    assert words("the last five entries.", "the first ten entries.") == [
        Span("same", "the "),
        Span("removed", "last five"),
        Span("added", "first ten"),
        Span("same", " entries."),
    ]


@settings(derandomize=True, deadline=None)
@given(TEXT, TEXT)
def test_both_texts_can_be_read_back_from_their_diff(before, after):
    spans = words(before, after)
    assert "".join(span.text for span in spans if span.kind != "added") == before
    assert "".join(span.text for span in spans if span.kind != "removed") == after


def test_any_two_versions_are_compared_by_lineage(admin, api, client, edit):
    freeze(admin)
    start_later_version(admin)
    edit("A1", key="A0", title="<script>")
    freeze(admin)
    third = start_later_version(admin)
    edit("A3", anchor_0="Nothing.")
    editing.set_retired(admin, 3, third.items.get(key="E8").pk, True)
    editing.move_item(admin, 3, third.items.get(key="B1").pk, up=False)
    found = [
        (each["key"], each["kind"], each["meaning_changed"]) for each in client.get(f"{api}3/diff/1/").data["items"]
    ]
    assert found == [
        ("A0", "changed", False),
        ("A3", "changed", True),
        ("B2", "moved", False),
        ("E8", "retired", False),
    ]
    page = client.get(reverse("instruments:diff", args=[admin.project_id, 3]), {"from": 1})
    assert "<ins>&lt;script&gt;</ins>" in page.text
