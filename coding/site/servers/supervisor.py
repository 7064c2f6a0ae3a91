"""Holds a home, keeps its processes running, and stops them all on the way out."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from coding.errors import Refusal
from coding.site.servers.process import Process, try_lock

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
CRASH_LOOP_SECONDS = 60


class Supervisor:
    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._processes: list[Process] = []

    def start(self, *processes: Process) -> None:
        """Start processes that do not depend on each other. They stop together, before those started earlier."""
        for process in processes:
            self._stack.callback(process.stop)
        for process in processes:
            self._stack.callback(process.ask_to_stop)
            self._processes.append(process)
            process.start()

    def revive(self) -> None:
        """Start again whatever has died, unless it keeps dying."""
        for process in self._processes:
            if not process.running:
                if time.monotonic() - process.revived_at < CRASH_LOOP_SECONDS:
                    raise process.failure("keeps stopping")
                print(f"The {process.name} process stopped; starting it again. See {process.log}", file=sys.stderr)
                process.revived_at = time.monotonic()
                process.start()

    def tend_logs(self, show: bool = False) -> None:
        for process in self._processes:
            with suppress(OSError):  # A full disk is no reason to stop the site.
                for line in process.output.unseen() if show else []:
                    print(f"{process.name}: {line}", file=sys.stderr)
                process.output.rotate()

    def watch(self, show_logs: bool = False) -> NoReturn:
        while True:
            self.tend_logs(show_logs)
            self.revive()
            time.sleep(0.5)


@contextmanager
def supervising(home: Path) -> Iterator[Supervisor]:
    """Take sole use of a home until the block ends, which Ctrl-C and SIGTERM make it do quietly."""
    with (home / "lock").open("a+") as lock, suppress(KeyboardInterrupt), ExitStack() as stack:
        if not try_lock(lock):
            raise Refusal(
                f"Forkpoint is already running on {home} (process {(home / 'lock').read_text()}). "
                "Stop it, or choose another FORKPOINT_HOME."
            )
        lock.truncate(0)
        lock.write(str(os.getpid()))
        lock.flush()
        for number in STOP_SIGNALS:
            signal.signal(number, _interrupt)
        yield Supervisor(stack)


def _interrupt(*_: object) -> NoReturn:
    for number in STOP_SIGNALS:  # A second Ctrl-C must not cut the stopping short.
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
