"""The limit on requests. Each web process counts for itself, so a save waits on no other server for it."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from time import monotonic

from coding.limits import Limit

_REMEMBERED = 10_000


class Allowances:
    """A token bucket for each caller. A refused request costs nothing, so retrying never prolongs the wait."""

    def __init__(self) -> None:
        self._left: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._lock = Lock()

    def wait(self, caller: Hashable) -> float:
        """Seconds until this caller may be served. At 0, the request is counted."""
        with self._lock:
            now = monotonic()
            left, then = self._left.pop(caller, (Limit.BURST.most, now))
            left = min(Limit.BURST.most, left + (now - then) * Limit.RATE.most)
            self._left[caller] = (left - 1 if left >= 1 else left), now
            if len(self._left) > _REMEMBERED:
                self._left.popitem(last=False)
        return max(0, 1 - left) / Limit.RATE.most


allowances = Allowances()
