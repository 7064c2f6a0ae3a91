from django.urls import reverse
from playwright.sync_api import expect

from coding.sheets.models import Axis, Record, Sheet
from coding.sheets.submission import submit
from coding.sheets.writing import axis_named
from tests.cast import assigned, fill, submitted


def test_a_paper_is_adjudicated_from_the_keyboard_alone(visit, admin, coder, second_coder):
    first = assigned(admin, coder)
    Record.objects.create(sheet=first, kind="role", name="judge")
    fill(first, A1=0, A3=1).scores.filter(item__key="A1").update(note="<b>Nothing</b> on this")
    submit(coder, first.pk)
    submitted(admin, second_coder, first.paper, A2=1)
    page = visit(reverse("consensus:list", args=[admin.project_id]), admin)

    def at(heading, *keys, reason=None):
        expect(page.locator("main h2")).to_contain_text(heading)
        page.wait_for_load_state()
        for key in keys:
            page.keyboard.press(key)
        if reason:
            page.keyboard.type(reason + "\n")

    expect(page.get_by_role("link", name="Adjudicate the next")).to_be_focused()
    page.keyboard.press("Enter")
    at("Role “judge”", "2", reason="Only a script")
    expect(page.get_by_text("<b>Nothing</b> on this")).to_be_visible()
    at("A1", "j")
    at("A2", "1", reason="Just as 2 and a say")
    at("A3", "p")
    page.keyboard.type("Own axis")
    at("A3", "Escape", "0", reason="Neither")
    expect(page.locator("main h2")).to_contain_text("A1")
    at("A1", page.locator('[data-side][data-answer="2"]').get_attribute("data-side"), reason="It is in table 1")
    expect(page.get_by_role("button", name="Submit the consensus")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_text("is now the sheet of record")).to_be_visible()

    consensus = Sheet.objects.get(coder=None, submitted_at__isnull=False)
    assert set(consensus.scores.exclude(note="").values_list("item__key", "value", "note")) == {
        ("A1", 2, "It is in table 1"),
        ("A2", 1, "Just as 2 and a say"),
        ("A3", 0, "Neither"),
    }
    points = consensus.decision_points.values_list("item__key", "axis__name")
    assert set(points) == {("A2", "Some choice"), ("A3", "Own axis")}


def test_twin_axes_are_merged_and_parted_again(visit, admin):
    kept, _ = (axis_named(admin, name) for name in ("Tie-breaking", "Tie break"))
    page = visit(reverse("consensus:axes", args=[admin.project_id]), admin)
    page.get_by_role("button", name="Merge as Tie-breaking").click()
    expect(page.get_by_text("with Tie break")).to_be_visible()
    assert list(Axis.objects.live()) == [kept]
    page.get_by_role("link", name="Tie-breaking").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("is an axis of its own again")).to_be_visible()
    assert Axis.objects.live().count() == 2
