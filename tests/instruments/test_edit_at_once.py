from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from coding.errors import Conflict
from coding.instruments.editing import edit_item


@pytest.mark.django_db(transaction=True)
def test_of_simultaneous_edits_to_one_item_exactly_one_is_made(admin, draft):
    item, start = draft.items.first(), Barrier(4)

    def attempt(title):
        try:
            start.wait()
            return edit_item(admin, 1, item.pk, item.revision, {"title": title}).title
        except Conflict:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        made = [title for title in pool.map(attempt, "abcd") if title]
    assert made == [draft.items.first().title]
