"""What a case is, and how one is timed. Memory and PostgreSQL's processor time come from /proc, so from Linux."""

import ctypes
import re
import time
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from django.db import connection, transaction

GROWTH = 10
REPEATS = 3

NONE, SIGN, JOB = "none", "busy sign", "job"


@dataclass(frozen=True)
class Timing:
    """What a case's action returns. It leaves out the time and memory unless it ran in a process of its own."""

    progress: str = NONE
    seconds: float = 0
    processor_seconds: float = 0
    megabytes: float = 0
    queries: int = 0
    error: str = ""


@dataclass(frozen=True)
class Case:
    feature: str
    interface: str
    prepare: Callable[[Any], Callable[[], Timing]]  # Takes the scene, and gives the action to time.
    undone: bool = False  # Each run is rolled back, so that it can be repeated and leaves the scene as it was.
    once: bool = False
    derived: bool = False  # From the URL patterns.


def measure(case: Case, scene: Any, budget: float, cpu: bool = False) -> Timing:
    """The best time and the highest peak, of as many runs as start within `budget` seconds."""
    runs: list[Timing] = []
    try:
        action = case.prepare(scene)
        while len(runs) < (1 if case.once else REPEATS) and sum(run.seconds for run in runs) <= budget:
            with _undone(case.undone):
                run = _timed(action, case.undone)
            runs.append(replace(run, seconds=run.processor_seconds) if cpu else run)
    except Exception as error:  # One broken case must not cost the others' figures.
        return Timing(error=f"{type(error).__name__}: {error}"[:400])
    return replace(runs[-1], seconds=min(run.seconds for run in runs), megabytes=max(run.megabytes for run in runs))


@contextmanager
def _undone(wanted: bool):
    if not wanted:
        yield
        return
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _timed(action: Callable[[], Timing], undone: bool) -> Timing:
    queries = []

    def count(execute, *arguments):
        queries.append(None)
        return execute(*arguments)

    _forget_peak()
    started, used = time.perf_counter(), _processor_seconds()
    with connection.execute_wrapper(count):
        timing = action()
    if undone:
        connection.check_constraints()  # As the commit would have.
    if timing.seconds:
        return timing
    took, used = time.perf_counter() - started, _processor_seconds() - used
    return Timing(timing.progress, took, used, _peak_megabytes(), len(queries))


def _processor_seconds() -> float:
    with suppress(OSError):
        connection.ensure_connection()
        database = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat").read_text()
        return time.process_time() + int(database.split()[0]) / 1e9
    return time.process_time()


def _forget_peak() -> None:
    with suppress(OSError, AttributeError):
        ctypes.CDLL(None).malloc_trim(0)  # Or what an earlier case freed would still count.
        Path("/proc/self/clear_refs").write_text("5")


def _peak_megabytes() -> float:
    with suppress(OSError):
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    return 0
