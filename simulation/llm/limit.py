"""How many calls may be in flight: halved when the endpoint is busy, and raised by one for each round of successes."""

import threading
import time


class Limit:
    def __init__(self, most: int) -> None:
        self.most, self.allowed, self.in_flight = most, float(most), 0
        self._changed = threading.Condition()
        self._not_before = self._lowered_at = 0.0
        self._closed = False

    def enter(self) -> float | None:
        """Wait for a place, and return the time to hand to `leave`. None once the limit is closed."""
        with self._changed:
            while not self._closed:
                wait = self._not_before - time.monotonic()
                if wait <= 0 and self.in_flight < int(self.allowed):
                    self.in_flight += 1
                    return time.monotonic()
                self._changed.wait(wait if wait > 0 else None)
            return None

    def leave(self, entered: float, *, answered: bool = False, busy: bool = False, wait: float = 0) -> None:
        """`wait` holds back every call, since Retry-After speaks for the account and not for one request."""
        with self._changed:
            self.in_flight -= 1
            now = time.monotonic()
            self._not_before = max(self._not_before, now + wait)
            # Calls that were already on their way when the limit fell say nothing about the new limit.
            if busy and entered >= self._lowered_at:
                self.allowed, self._lowered_at = max(1.0, self.allowed / 2), now
            elif answered:
                self.allowed = min(self.most, self.allowed + 1 / self.allowed)
            self._changed.notify(max(int(self.allowed) - self.in_flight, 0))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
