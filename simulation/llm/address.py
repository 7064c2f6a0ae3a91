"""Where a folder's calls are recorded. Going on with other recordings would pay for them again, and under no cap."""

import json
from os.path import relpath
from pathlib import Path
from typing import NamedTuple

from simulation.core.errors import SimulationError
from simulation.core.folder import replacing

RECORDINGS = "calls.sqlite"
_ELSEWHERE = "calls-in.json"


class Address(NamedTuple):
    recordings: Path
    replay: bool = False

    @classmethod
    def of(cls, folder: Path) -> "Address":
        note = folder / _ELSEWHERE
        if not note.is_file():
            return cls(folder / RECORDINGS)
        try:
            kept = json.loads(note.read_bytes())
            return cls((folder / kept["recordings"]).resolve(), kept["replay"])
        except (ValueError, LookupError, TypeError) as error:
            raise SimulationError(f"{note} should say where the calls are recorded, and is damaged: {error}") from None

    def leave_in(self, folder: Path) -> None:
        """The path is relative, so that an experiment can move."""
        recordings, folder = self.recordings.resolve(), folder.resolve()
        if recordings == (folder / RECORDINGS).resolve():
            (folder / _ELSEWHERE).unlink(missing_ok=True)
            return
        with replacing(folder / _ELSEWHERE) as file:
            file.write(json.dumps({"recordings": relpath(recordings, folder), "replay": self.replay}).encode())
