import pytest
from django.db.models import F

from coding.errors import Refusal
from coding.instruments.services import freeze, start_later_version
from coding.sheets import queue
from coding.sheets.carrying import carry_forward
from coding.sheets.gaps import gaps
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
    assert {sheet.carried_from for sheet in queue.to_code(coder)} == {done, unfinished}
    assert [(gap.item, gap.lack) for gap in gaps(queue.to_code(coder)[0])] == [("DB-4", "needs_recoding")]
