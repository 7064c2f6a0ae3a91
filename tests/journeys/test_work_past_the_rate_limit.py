"""What is typed while the server answers 429 waits in the browser, and is saved afterwards."""

from django.urls import reverse
from playwright.sync_api import expect

from coding.sheets.models import Score
from coding.site.rate import allowances
from coding.specifications.starting import start
from tests.cast import assigned
from tests.specifications.scenes import page as address

PATIENCE = 60_000


def test_a_sheet_and_a_specification_lose_nothing(visit, admin, coder, monkeypatch):
    specification = start(admin, title="Market")
    sheet = visit(reverse("sheets:sheet", args=[admin.project_id, assigned(admin, coder).pk]), coder)
    form = visit(address(specification), admin)
    expect(form.locator("#answered")).to_contain_text("answered", timeout=PATIENCE)
    with monkeypatch.context() as patch:
        patch.setattr(allowances, "wait", lambda caller: 1)
        sheet.keyboard.type("222")
        form.keyboard.press("Alt+n")
        form.keyboard.type("Prices.")
        for page in (sheet, form):
            expect(page.locator("#unsent")).to_contain_text("too many requests", timeout=PATIENCE)
        assert not Score.objects.exists()
    for page in (sheet, form):
        expect(page.locator("#saved")).to_have_text("All saved", timeout=PATIENCE)
    assert dict(Score.objects.values_list("item__key", "value")) == {"A1": 2, "A2": 2, "A3": 2}
    specification.refresh_from_db()
    assert "Prices." in specification.text
