from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def acting(user_id: int | None) -> Iterator[None]:
    """A transaction whose changes the history credits to this user."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('forkpoint.actor', %s, true)", [str(user_id or "")])
        yield
