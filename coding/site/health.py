"""Whether the database, the broker and the workers answer."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection, transaction
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from coding.site.celery import QUEUES, broker, presence_key


@transaction.non_atomic_requests
@login_not_required
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = check()
    states = {part: "ok" if ok else "down" for part, ok in parts.items()}
    return JsonResponse(states, status=200 if all(parts.values()) else 503)


def check() -> dict[str, bool]:
    try:
        served = broker().exists(*map(presence_key, QUEUES))
    except RedisError:
        served = None
    return {"database": _database_answers(), "broker": served is not None, "worker": served == len(QUEUES)}


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True
