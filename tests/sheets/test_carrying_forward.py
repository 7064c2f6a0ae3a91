import pytest
from django.db.models import F

from coding.errors import Refusal
from coding.instruments.services import freeze, start_later_version
from coding.sheets import queue
from coding.sheets.carrying import carry_forward
from coding.sheets.gaps import LACKS, gaps
from coding.sheets.models import Sheet
from coding.sheets.submission import reopen
from tests.cast import assigned, fill, submitted


def work(sheet):
    scores = sheet.scores.values_list("item__key", "record__name", "value")
    return set(scores), set(sheet.decision_points.values_list("item__key", "record__name", "axis"))


def test_a_sheet_on_unchanged_items_stays_submitted(admin, coder):
    earlier = submitted(admin, coder, A1=0, CR1=1)
    freeze(admin)
    start_later_version(admin)
    version = freeze(admin)
    assert [carry_forward(admin, version) for _ in range(2)] == [(1, 1), (0, 0)]
    later = Sheet.objects.get(version=version)
    assert (work(later), list(queue.finished(coder))) == (work(earlier), [later])
    with pytest.raises(Refusal, match="carried forward to v2"):
        reopen(coder, earlier.pk, "A typo")


def test_changed_items_come_back_to_the_coder(admin, coder):
    done, unfinished = submitted(admin, coder), fill(assigned(admin, coder))
    freeze(admin)
    draft = start_later_version(admin)
    draft.items.filter(key="DB-4").update(meaning=F("meaning") + 1)
    with pytest.raises(Refusal, match="Freeze"):
        carry_forward(admin, draft)
    assert carry_forward(admin, freeze(admin)) == (2, 0)
    assert {sheet.carried_from or sheet for sheet in queue.to_code(coder)} == {done, unfinished}
    for sheet in queue.to_code(coder):
        assert (sheet.version.number, list(map(str, gaps(sheet)))) == (
            2,
            [f"DB-4 (choose action) {LACKS['needs_recoding']}"],
        )


def test_a_page_left_open_goes_on_saving(admin, desk):
    item = desk.sheet.version.items.get(key="A1")
    first = desk.score(item.pk, 1).json()
    freeze(admin)
    start_later_version(admin)
    carry_forward(admin, freeze(admin))
    assert desk.score(item.pk, 2, base=first["revision"]).status_code == 200
    assert list(desk.sheet.scores.values_list("item__version__number", "value")) == [(2, 2)]
    assert desk.get("history").json()[0]["after"] == "2"
