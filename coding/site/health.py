"""Whether the database, the broker and the workers answer."""

import psycopg
from django.contrib.auth.decorators import login_not_required
from django.db import connection, transaction
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from coding.site.celery import QUEUES, TIMEOUT_SECONDS, broker, presence_key


@transaction.non_atomic_requests
@login_not_required
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = check(request.GET.get("without"))
    states = {part: "ok" if ok else "down" for part, ok in parts.items()}
    return JsonResponse(states, status=200 if all(parts.values()) else 503)


def check(without: str | None = None) -> dict[str, bool]:
    try:
        served = broker().exists(*map(presence_key, QUEUES))
    except RedisError:
        served = None
    parts = {"database": _database_answers(), "broker": served is not None, "worker": served == len(QUEUES)}
    return {part: ok for part, ok in parts.items() if part != without}


def _database_answers() -> bool:
    """Signs in afresh, since that has a time limit. A query on the open connection would hang with the server."""
    options = connection.get_connection_params()
    options["connect_timeout"] = TIMEOUT_SECONDS
    try:
        psycopg.connect(**options).close()
    except psycopg.Error:
        return False
    return True
