"""What the kernel raises. One agent's failure is data, and is never raised."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


class SimulationError(Exception):
    """A run that cannot start or cannot go on. The message says why."""


class ScenarioError(SimulationError):
    """A mistake in a scenario or in a file that it names, found before the first tick."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path, self.cause = path, cause


class PluginError(SimulationError):
    """A plugin broke its side of the contract."""


class Paused(SimulationError):
    """Raised by a provider that cannot answer for now. The run stops, and `resume` takes it up again."""


class Refused(Exception):
    """Raised by an action's `resolve` when the world does not allow it. It is counted in `rejected_actions`."""


def described(error: BaseException) -> str:
    return str(error) if isinstance(error, SimulationError) else f"{type(error).__name__}: {error}"


def returned(value: T, kinds: type | tuple[type, ...], method: str, wanted: str) -> T:
    """What a plugin's method gave, once it is known to be of the right kind. Most often a `return` is missing."""
    if not isinstance(value, kinds):
        raise PluginError(f"{method} must return {wanted}, and returned {value!r}")
    return value


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is not known, and offer the nearest one that is."""
    # Comparing long texts takes quadratic time.
    name, names = str(name)[:200], sorted(map(str, known))
    if nearest := get_close_matches(name, names, n=1):
        return f"unknown {what} {name!r}; did you mean {nearest[0]!r}?"
    return f"unknown {what} {name!r}; choose from: {', '.join(names) or 'nothing'}"
