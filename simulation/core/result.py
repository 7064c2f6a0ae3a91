"""What a run gives back."""

from dataclasses import dataclass, field
from typing import Any, Literal

from simulation.core.decisions import FREE
from simulation.core.log import EventLog
from simulation.core.world import View, World

Status = Literal["running", "completed", "paused", "failed"]

FORMAT = 1
COUNTS = ("activated", "ok", "failed", "parse_failures", "fallbacks", "rejected_actions", "dropped_effects", "retries")


@dataclass
class Result:
    """An adapter's run has an empty world and log, unless the adapter imports them."""

    seed: int
    status: Status = "completed"
    # Why it is not completed.
    reason: str = ""
    ticks: int = 0
    pauses: int = 0
    # Each plugin file that was allowed to have changed on resuming, and the first tick that it then ran.
    edits: list[dict[str, Any]] = field(default_factory=list)
    digest: str = ""
    metrics: dict[str, Any] = field(default_factory=dict)
    trajectories: dict[str, list[Any]] = field(default_factory=dict)
    distributions: dict[str, Any] = field(default_factory=dict)
    answers: list[dict[str, Any]] = field(default_factory=list)
    cost: dict[str, float] = field(default_factory=FREE._asdict)
    integrity: dict[str, int] = field(default_factory=dict)
    world: View = field(default_factory=lambda: View(World([0], 0), "the result", ()))
    log: EventLog = field(default_factory=EventLog)

    def document(self) -> dict[str, Any]:
        """The content of `result.json`."""
        return {"format": FORMAT} | {name: value for name, value in vars(self).items() if name not in ("world", "log")}
