"""How long work says how far it has got, without knowing who listens."""

from collections.abc import Callable

# Takes the share that is done, from 0 to 1, and what is being done now. It raises if the work is no longer wanted.
Tell = Callable[[float, str], None]


def untold(share: float, activity: str) -> None:
    """For work that nobody watches."""


def part(tell: Tell, start: float, end: float) -> Tell:
    """For a step that makes up the whole's progress from `start` to `end`."""
    return lambda share, activity: tell(start + share * (end - start), activity)
