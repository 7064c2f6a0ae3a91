"""One server process, which does not outlive whoever started it."""

import fcntl
import math
import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Self

from coding.errors import Refusal
from coding.site.servers.log import Log

START_SECONDS = 120

# Its input is a pipe from us, which closes however we die, `kill -9` included. Arguments: signal, process, seconds.
WATCHER = """
read -r _
kill -s "$1" "$2"
waited=0
while [ "$waited" -lt "$3" ] && kill -s 0 "$2"; do sleep 1; waited=$((waited + 1)); done
kill -s KILL -- "-$2"
"""


class Process:
    """A program in a process group of its own, with its output in `logs/NAME.log` under the home.

    It inherits a lock on `run/NAME.pid`. The lock tells, as a process number cannot after a reboot, whether anything
    is left of an earlier start.
    """

    def __init__(
        self,
        home: Path,
        name: str,
        command: Sequence[str | Path],
        *,
        stop_signal: signal.Signals = signal.SIGTERM,
        grace: int = 10,
        **options: Any,
    ) -> None:
        self.name, self.command, self.options = name, list(command), options
        self.inherits: list[int] = []
        self.revived_at = -math.inf
        self.stop_signal, self.grace = stop_signal, grace
        self.log, self.pid_file = home / "logs" / f"{name}.log", home / "run" / f"{name}.pid"
        for folder in (self.log.parent, self.pid_file.parent):
            folder.mkdir(mode=0o700, exist_ok=True)
        self.output = Log(self.log)
        self._asked = False
        self._child: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    def start(self) -> None:
        self.stop()
        self.end_leftovers()
        with self.pid_file.open("a+") as lock, self.log.open("ab") as log:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.prepare()
            self.output.restart()
            child = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno(), *self.inherits],
                start_new_session=True,
                umask=0o077,
                **self.options,
            )
            self._watcher = subprocess.Popen(
                ["/bin/sh", "-c", WATCHER, "watcher", self.stop_signal.name[3:], str(child.pid), str(self.grace)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            self._child, self._asked = child, False
            lock.truncate(0)
            lock.write(str(child.pid))
        try:
            self._wait_for_answer()
        except BaseException:
            self.stop()
            raise

    def end_leftovers(self) -> None:
        with self.pid_file.open("a+") as lock:
            if try_lock(lock):
                return
            for number in (self.stop_signal, signal.SIGKILL):
                if group := self.pid_file.read_text():
                    _signal_group(int(group), number)
                if _wait(lambda: try_lock(lock), self.grace):
                    return
        raise Refusal(f"An earlier {self.name} process still holds {self.pid_file}. End it and try again.")

    def prepare(self) -> None:
        """Runs before each start, when nothing is left of the one before."""

    def answers(self) -> bool:
        """`start` returns once this is true."""
        return True

    def failure(self, what: str) -> Refusal:
        lines = self.output.since_start()
        return Refusal("\n".join([f"The {self.name} process {what}. The end of {self.log}:", *lines[-15:]]))

    def ask_to_stop(self) -> None:
        if self._child and not self._asked:  # Some programs take a second signal as an order to drop everything.
            self._asked = True
            self._child.send_signal(self.stop_signal)

    def stop(self) -> None:
        if self._child:
            self.ask_to_stop()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(self.grace)
            self.kill()

    def kill(self) -> None:
        """`kill -9` the program and its children."""
        if self._child:
            _signal_group(self._child.pid, signal.SIGKILL)
            self._child.wait()
            self._watcher.kill()
            self._watcher.communicate()
            self._child = None

    def _wait_for_answer(self) -> None:
        if not _wait(lambda: not self.running or self.answers(), START_SECONDS):
            raise self.failure(f"did not answer within {START_SECONDS} seconds")
        if not self.running:
            raise self.failure("stopped")


def try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _signal_group(group: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS raises the second for a group that has just exited.
        os.killpg(group, number)


def _wait(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
