from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def acting(user_id: int | None) -> Iterator[None]:
    """A transaction whose changes the history credits to this user."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            # pgtrigger reads its list for each row written. Unset, that raises and catches an error, more slowly
            # each time, and a large transaction never ends.
            cursor.execute(
                "SELECT set_config('forkpoint.actor', %s, true), set_config('pgtrigger.ignore', '{}', true)",
                [str(user_id or "")],
            )
        yield
