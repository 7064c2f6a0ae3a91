"""`forkpoint up` starts every server and says where to go once they all answer. `forkpoint worker` joins one."""

import os
import time
from pathlib import Path

import django
from django.conf import settings
from django.db import OperationalError, connection
from redis import RedisError

from coding.backups import schema
from coding.backups.upgrading import upgrade
from coding.errors import Refusal
from coding.site import storage
from coding.site.home import home
from coding.site.servers.environment import configure
from coding.site.servers.postgres import Postgres
from coding.site.servers.process import START_SECONDS
from coding.site.servers.redis import Redis
from coding.site.servers.sockets import database_url, redis_url
from coding.site.servers.supervisor import Supervisor, supervising
from coding.site.servers.web import HOST, Web
from coding.site.servers.worker import Worker


def up(port: int, host: str = HOST, workers: bool = True, show_logs: bool = False) -> None:
    configure()
    try:
        _serve(home(), port, host, workers, show_logs)
    except PermissionError as error:
        raise Refusal(
            f"No permission to use {error.filename}. FORKPOINT_HOME and FORKPOINT_CACHE must be yours to write to and, "
            "if you are root, the user nobody must be able to reach FORKPOINT_CACHE."
        ) from error


def _serve(folder: Path, port: int, host: str, workers: bool, show_logs: bool) -> None:
    with supervising(folder) as supervisor:
        # Four web processes of eight threads, and eight simulating, stay within PostgreSQL's usual 100 connections.
        web = Web(folder, port, min(os.cpu_count() or 1, 4), host)
        os.environ["FORKPOINT_URL"] = os.environ.get("FORKPOINT_URL") or f"http://{web.host}:{web.port}"
        if os.environ["DATABASE_URL"] == database_url(folder):
            supervisor.start(Postgres(folder))
        if os.environ["REDIS_URL"] == redis_url(folder):
            supervisor.start(Redis(folder))

        django.setup()  # These modules read the environment and the models as they load, so they could not come sooner.
        from coding.projects.links import first_admin_link

        _check_servers()
        storage.mark()
        upgrade()
        supervisor.start(*(_workers(folder, None, both_queues=True) if workers else []), web)
        _wait_for_health(supervisor, folder, without=None if workers else "worker")

        address = settings.FORKPOINT_URL
        print(f"Forkpoint is running at {address}/ with its data in {folder}. Ctrl-C stops it.", flush=True)
        if link := first_admin_link():
            print(f"Create the first admin with this one-time link:\n\n    {address}{link}\n", flush=True)
        connection.close()
        supervisor.watch(show_logs)


def worker(processes: int | None, both_queues: bool = False, wait: bool = False, show_logs: bool = False) -> None:
    if missing := [name for name in ("DATABASE_URL", "REDIS_URL") if not os.environ.get(name)]:
        raise Refusal(f"Set {' and '.join(missing)} as on the site that this worker is to join.")
    configure()
    with supervising(folder := home()) as supervisor:
        django.setup()
        _check_servers()
        _require_migrated(wait)
        storage.require_marked()
        connection.close()
        supervisor.start(*_workers(folder, processes, both_queues))
        print(f"The worker is running, with its logs in {folder / 'logs'}. Ctrl-C stops it.", flush=True)
        supervisor.watch(show_logs)


def _require_migrated(wait: bool) -> None:
    if not _unmigrated():
        return
    if not wait:
        raise Refusal("The site has not started, or runs an earlier version of Forkpoint. Upgrade and start it first.")
    print("Waiting for the site to migrate the database.", flush=True)
    while _unmigrated():
        time.sleep(2)


def _unmigrated() -> bool:
    with schema.held(shared=True):
        return schema.Schema().pending


def _workers(folder: Path, processes: int | None, both_queues: bool) -> list[Worker]:
    from coding.site.celery import DEFAULT, SIMULATIONS

    simulations = Worker(folder, SIMULATIONS, processes or min(os.cpu_count() or 1, 8), nice=True)
    return [Worker(folder, DEFAULT, 2), simulations] if both_queues else [simulations]


def check_worker(both_queues: bool) -> None:
    """Refuse unless this home's own worker is reporting. `/healthz` is content with any worker."""
    configure()
    from coding.site.celery import QUEUES, SIMULATIONS, broker, own_presence_key

    _check_broker()
    for queue in QUEUES if both_queues else [SIMULATIONS]:
        if not broker().exists(own_presence_key(queue)):
            raise Refusal(f"No worker on {home()} is serving the {queue} queue.")


def _check_servers() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise Refusal(f"PostgreSQL does not answer at DATABASE_URL.\nCause: {error}") from error
    _check_broker()


def _check_broker() -> None:
    from coding.site.celery import broker

    try:
        broker().ping()
    except (RedisError, ValueError) as error:
        raise Refusal(f"Redis does not answer at REDIS_URL.\nCause: {error}") from error


def _wait_for_health(supervisor: Supervisor, folder: Path, without: str | None) -> None:
    from coding.site.health import check

    deadline = time.monotonic() + START_SECONDS
    while down := [part for part, ok in check(without).items() if not ok]:
        if time.monotonic() > deadline:
            raise Refusal(f"No answer from the {' or the '.join(down)}. See the logs in {folder / 'logs'}.")
        supervisor.revive()
        time.sleep(0.1)
