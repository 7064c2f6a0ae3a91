"""A Celery worker. Each queue has its own, so that simulations never hold up an import."""

import os
import shutil
import signal
import sys
from pathlib import Path

from coding.site.servers.process import Process

# The pool already has a process for each core; more threads would only fight over them.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Worker(Process):
    def __init__(self, home: Path, queue: str, processes: int, *, nice: bool = False, **environment: str) -> None:
        command = ["nice"] if nice else []  # So that pages stay quick while every core is simulating.
        command += [sys.executable, "-m", "celery", "--quiet", "--app=coding.site.celery", "worker"]
        command += [f"--queues={queue}", f"--hostname={queue}@%h", f"--concurrency={processes}"]
        command += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        self.scratch = home / "tmp" / f"worker-{queue}"
        # Django's checks would load every page's code into every process of the pool.
        environment = {
            **ONE_THREAD,
            **os.environ,
            "CELERY_SKIP_CHECKS": "1",
            "TMPDIR": str(self.scratch),
            **environment,
        }
        # SIGQUIT does not wait for running jobs, which resume from their last chunk at the next start.
        super().__init__(
            home, f"worker-{queue}", command, stop_signal=signal.SIGQUIT, grace=3, cwd=home / "run", env=environment
        )

    def prepare(self) -> None:
        # A worker that was killed leaves its temporary folders behind.
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(mode=0o700, parents=True, exist_ok=True)
