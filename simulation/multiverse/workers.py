"""Do an experiment's tasks: in processes where they need a core, and in threads where they wait for a model."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from simulation.core.errors import Paused
from simulation.core.registry import Registry
from simulation.llm.endpoints import Endpoint
from simulation.llm.gateway import Gateway
from simulation.llm.schema import Role
from simulation.multiverse.arms import Arm
from simulation.multiverse.store import Store
from simulation.multiverse.tasks import Task
from simulation.plugins import default_registry
from simulation.plugins.naming_game.tabulated import NotInTable

Done = Callable[[Task], None]

# Each open run holds several files, and many systems allow a process 1,024.
MOST_LIVE_RUNS = 160
# Work that is over by then is not worth starting a process for.
_SPAWN_AFTER = 0.3


def endpoints_of(arms: Sequence[Arm], gateway: Gateway) -> dict[str, Endpoint]:
    """Those that the arms call. Raises for one that is unknown, or that lacks a price which a cap needs."""
    declared = (arm.scenario.filled(arm.scenario.roles, "roles").values() for arm in arms if arm.calls_model)
    roles = {(role.endpoint, role.model): role for each in declared for role in map(Role.model_validate, each)}
    return {role.endpoint: gateway.endpoint(role) for role in roles.values()}


def runs_at_once(arms: Sequence[Arm], gateway: Gateway) -> int:
    """Enough live runs to keep their endpoints busy. More would only make each of them finish later."""
    return max(1, min(MOST_LIVE_RUNS, 2 * sum(each.concurrency for each in endpoints_of(arms, gateway).values())))


def in_threads(tasks: Sequence[Task], store: Store, registry: Registry, gateway: Gateway, done: Done) -> None:
    """One run has few calls in flight, so speed comes from many runs sharing the gateway's limit."""
    paused: list[Paused] = []

    def do(task: Task) -> None:
        try:
            if not paused:
                task.do(store, registry, gateway)
                done(task)
        except Paused as pause:
            paused.append(pause)

    with ThreadPoolExecutor(MOST_LIVE_RUNS) as pool:
        try:
            for future in as_completed([pool.submit(do, task) for task in tasks]):
                future.result()
        except BaseException:
            paused.append(Paused("interrupted"))
            gateway.close()
            raise
    if paused:
        raise paused[0]


def in_processes(
    tasks: Sequence[Task], store: Store, registry: Registry, gateway: Gateway, done: Done, workers: int
) -> None:
    """This process is one of the workers, and the only one with a gateway: the others hand back what needs a model."""
    shared, handed_back, over = deque(tasks), deque[Task](), threading.Event()

    def helper() -> None:
        if over.wait(_SPAWN_AFTER) or not shared:
            return
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent) as process:
            process.submit(int).result()
            while not over.is_set() and (task := _next(shared)):
                try:
                    process.submit(_do_elsewhere, task, store).result()
                    done(task)
                except NotInTable:
                    handed_back.append(task)
                except BaseException:
                    over.set()
                    raise

    def work() -> None:
        while task := _next(handed_back) or (None if over.is_set() else _next(shared)):
            task.do(store, registry, gateway)
            done(task)

    with ThreadPoolExecutor(workers) as pool:
        helpers = [pool.submit(helper) for _ in range(min(workers, len(tasks)) - 1)]
        try:
            work()
        finally:
            over.set()
        try:
            for each in helpers:
                each.result()
        except BrokenProcessPool:
            raise Paused("a worker process died, perhaps for lack of memory; try fewer workers") from None
        work()


def _next(tasks: deque[Task]) -> Task | None:
    with suppress(IndexError):
        return tasks.popleft()
    return None


def _do_elsewhere(task: Task, store: Store) -> None:
    task.do(store, default_registry(), None)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even by `kill -9`."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, lambda *_: None)
    threading.Thread(target=follow, daemon=True).start()
