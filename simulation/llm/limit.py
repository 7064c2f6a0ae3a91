"""How many calls may be in flight: halved when the endpoint is busy, and raised by one for each round of successes."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple


class Outcome(NamedTuple):
    entered: float
    answered: bool
    busy: bool
    wait: float


@dataclass
class Pace:
    """What an endpoint has shown that it can take."""

    most: int
    allowed: float
    not_before: float = 0.0
    lowered_at: float = 0.0

    def note(self, outcome: Outcome, now: float) -> None:
        if outcome.wait:
            self.not_before = max(self.not_before, now + outcome.wait)
        # Calls that were already on their way when the limit fell say nothing about the new limit.
        if outcome.busy and outcome.entered >= self.lowered_at:
            self.allowed, self.lowered_at = max(1.0, self.allowed / 2), now
        elif outcome.answered:
            self.allowed = min(self.most, self.allowed + 1 / self.allowed)


class Limit:
    """For the threads of one process. A limit that processes share replaces the four methods at the end."""

    def __init__(self, most: int) -> None:
        self.most, self.in_flight, self.waiting = most, 0, 0
        self.pace = Pace(most, most)
        self._changed = threading.Condition()
        self.closed = False

    @property
    def taken(self) -> int:
        """The places in use, by all who share the limit."""
        return self.in_flight

    @contextmanager
    def expecting(self) -> Iterator[None]:
        """Count a call among those that want a place."""
        with self._changed:
            self.waiting += 1
        try:
            yield
        finally:
            with self._changed:
                self.waiting -= 1

    def enter(self) -> float | None:
        """Wait for a place, and return the time to hand to `leave`. None once the limit is closed."""
        with self._changed:
            while not self.closed:
                if (entered := self._admit()) is not None:
                    self.in_flight += 1
                    return entered
                self._changed.wait(self._held_back())
            return None

    def leave(self, entered: float, *, answered: bool = False, busy: bool = False, wait: float = 0) -> None:
        """`wait` holds back every call, since Retry-After speaks for the account and not for one request."""
        with self._changed:
            self.in_flight -= 1
            self._note(Outcome(entered, answered, busy, wait))
            self._changed.notify(max(self._room(), 0))

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    def finish(self) -> None:
        """Called once the limit is closed and every call has left."""

    def _admit(self) -> float | None:
        now = time.monotonic()
        return now if now >= self.pace.not_before and self._room() > 0 else None

    def _room(self) -> int:
        return int(self.pace.allowed) - self.in_flight

    def _held_back(self) -> float | None:
        """How long to wait for a place before looking again, or None for until told."""
        return max(self.pace.not_before - time.monotonic(), 0) if self._room() > 0 else None

    def _note(self, outcome: Outcome) -> None:
        self.pace.note(outcome, time.monotonic())
