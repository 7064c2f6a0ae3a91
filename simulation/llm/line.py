"""One endpoint in use."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from simulation.core.errors import Paused
from simulation.llm.calls import Backend, Fault, ModelCall, Reply
from simulation.llm.endpoints import Endpoint
from simulation.llm.limit import Limit

LONGEST_RETRY_AFTER = 300


@dataclass
class Line:
    name: str
    endpoint: Endpoint
    backend: Backend
    limit: Limit
    pool: ThreadPoolExecutor
    # Once an endpoint is down or has refused the key, the other runs pause without trying it.
    blocked: str = ""
    priced: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._front = threading.Semaphore(max(1, self.limit.most // 4))

    @contextmanager
    def queueing(self) -> Iterator[None]:
        """The front of the queue for a place, where a call is charged, so that no place stands idle meanwhile.

        It is short, because a process that is killed leaves its calls charged.
        """
        with self.limit.expecting(), self._front:
            if self.blocked or self.limit.closed:
                raise Paused(self.blocked or "stopped on request")
            yield

    @contextmanager
    def place(self) -> Iterator[Callable[[ModelCall], Reply]]:
        """A place among the calls in flight, and the way to use it."""
        if self.blocked or (entered := self.limit.enter()) is None:
            raise Paused(self.blocked or "stopped on request")
        answered, busy, hold = False, False, 0.0

        def answer(call: ModelCall) -> Reply:
            nonlocal answered
            reply, answered = self.backend.answer(call), True
            return reply

        try:
            if self.blocked:
                raise Paused(self.blocked)
            yield answer
        except Fault as fault:
            busy = fault.kind == "busy"
            if fault.wait > LONGEST_RETRY_AFTER:
                self.block(f"{fault.detail} (it asks for a wait of {fault.wait:.0f} s)")
            elif fault.kind == "blocked":
                self.block(fault.detail)
            else:
                hold = fault.wait
            raise
        finally:
            self.limit.leave(entered, answered=answered, busy=busy, wait=hold)

    def block(self, cause: str) -> None:
        self.blocked = f"the endpoint {self.name}: {cause}"
