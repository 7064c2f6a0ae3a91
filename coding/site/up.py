"""`forkpoint up` starts every server and says where to go once they all answer. `forkpoint worker` joins one."""

import os
import time
from pathlib import Path

import django
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from redis import RedisError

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


def up(port: int) -> None:
    configure()
    try:
        _serve(home(), port)
    except PermissionError as error:
        raise Refusal(
            f"No permission to use {error.filename}. FORKPOINT_HOME and FORKPOINT_CACHE must be yours to write to and, "
            "if you are root, the user nobody must be able to reach FORKPOINT_CACHE."
        ) from error


def _serve(folder: Path, port: int) -> None:
    cores = os.cpu_count() or 1
    with supervising(folder) as supervisor:
        # Four web processes of eight threads, and eight simulating, stay within PostgreSQL's usual 100 connections.
        web = Web(folder, port, processes=min(cores, 4))
        address = os.environ["FORKPOINT_URL"] = os.environ.get("FORKPOINT_URL") or f"http://{HOST}:{web.port}"
        if os.environ["DATABASE_URL"] == database_url(folder):
            supervisor.start(Postgres(folder))
        if os.environ["REDIS_URL"] == redis_url(folder):
            supervisor.start(Redis(folder))

        django.setup()  # These modules read the environment and the models as they load, so they could not come sooner.
        from coding.projects.links import first_admin_link
        from coding.site.celery import DEFAULT, SIMULATIONS

        _check_servers()
        storage.mark()
        call_command("migrate", interactive=False, verbosity=0)
        simulations = Worker(folder, SIMULATIONS, min(cores, 8), nice=True)
        supervisor.start(Worker(folder, DEFAULT, 2), simulations, web)
        _wait_for_health(supervisor, folder)

        address = address.rstrip("/")
        print(f"Forkpoint is running at {address}/ with its data in {folder}. Ctrl-C stops it.", flush=True)
        if link := first_admin_link():
            print(f"Create the first admin with this one-time link:\n\n    {address}{link}\n", flush=True)
        connection.close()
        supervisor.watch()


def worker(processes: int | None) -> None:
    if missing := [name for name in ("DATABASE_URL", "REDIS_URL") if not os.environ.get(name)]:
        raise Refusal(f"Set {' and '.join(missing)} as on the site that this worker is to join.")
    configure()
    with supervising(folder := home()) as supervisor:
        django.setup()
        from coding.site.celery import SIMULATIONS

        _check_servers()
        storage.require_marked()
        executor = MigrationExecutor(connection)
        if executor.loader.applied_migrations.keys() != executor.loader.graph.nodes.keys():
            raise Refusal("The site runs another version of Forkpoint. Install the same one here.")
        connection.close()
        processes = processes or min(os.cpu_count() or 1, 8)
        supervisor.start(Worker(folder, SIMULATIONS, processes, nice=True))
        print(f"Running experiments in {processes} process(es), with logs in {folder}. Ctrl-C stops it.", flush=True)
        supervisor.watch()


def _check_servers() -> None:
    from coding.site.celery import broker

    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise Refusal(f"PostgreSQL does not answer at DATABASE_URL.\nCause: {error}") from error
    try:
        broker().ping()
    except (RedisError, ValueError) as error:
        raise Refusal(f"Redis does not answer at REDIS_URL.\nCause: {error}") from error


def _wait_for_health(supervisor: Supervisor, folder: Path) -> None:
    from coding.site.health import check

    deadline = time.monotonic() + START_SECONDS
    while down := [part for part, ok in check().items() if not ok]:
        if time.monotonic() > deadline:
            raise Refusal(f"No answer from the {' or the '.join(down)}. See the logs in {folder / 'logs'}.")
        supervisor.revive()
        time.sleep(0.1)
