"""Celery's configuration. A message carries only a job's id; `coding.jobs` explains why one may safely be lost."""

import functools
import os
import re
import socket
import ssl

import redis
from celery import Celery
from redis.backoff import NoBackoff
from redis.retry import Retry

from coding.site.home import home

DEFAULT = "default"
SIMULATIONS = "simulations"
QUEUES = (DEFAULT, SIMULATIONS)
TIMEOUT_SECONDS = 2

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "coding.site.settings")
REDIS_URL = os.environ.get("REDIS_URL", "")


def _broker_url(url: str) -> str:
    """Celery spells a socket's address differently from Redis's own client."""
    if url.startswith("unix://"):
        return re.sub(r"(?<=[?&])db=", "virtual_host=", url.replace("unix", "redis+socket", 1))
    return url


app = Celery("forkpoint", include=["coding.jobs.tasks"])
app.conf.update(
    broker_url=_broker_url(REDIS_URL),
    # Left to itself, Celery accepts any certificate.
    broker_use_ssl={"ssl_cert_reqs": ssl.CERT_REQUIRED} if REDIS_URL.startswith("rediss:") else None,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue=DEFAULT,
    task_ignore_result=True,
    # A busy worker must not sit on a message that an idle one could take.
    worker_prefetch_multiplier=1,
    worker_disable_prefetch=True,
    worker_enable_remote_control=False,
    worker_pool_start_method="spawn",  # Forking crashes on macOS, and would copy the sweeper's connection.
    worker_proc_alive_timeout=120,  # A spawned process imports Django afresh, which is slow on a busy machine.
)


@functools.cache
def broker() -> redis.Redis:
    """A client for the broker that gives up quickly."""
    return redis.Redis.from_url(
        REDIS_URL, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS, retry=Retry(NoBackoff(), 1)
    )


def presence_key(queue: str) -> str:
    """The key that the workers of a queue keep alive."""
    return f"forkpoint:worker:{queue}"


def own_presence_key(queue: str) -> str:
    """The key that only this home's worker keeps alive."""
    return f"{presence_key(queue)}:{socket.gethostname()}:{home()}"
