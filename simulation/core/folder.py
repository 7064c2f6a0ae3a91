"""A run's directory. Each file but the log is replaced whole, so that a killed run leaves none half written."""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from pydantic_core import to_json

from simulation.core.errors import SimulationError
from simulation.core.log import jsonable
from simulation.core.result import FORMAT, Result
from simulation.core.scenario import Scenario, dump_yaml


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.scenario, self.spec, self.result = path / "scenario.yaml", path / "spec.yaml", path / "result.json"
        self.events, self.checkpoints = path / "events.sqlite", path / "checkpoints"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system lets go when the process ends, however it ends."""
        handle = os.open(self.path, os.O_RDONLY)
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise SimulationError(f"{self.path} is being run by another process") from None
            yield
        finally:
            os.close(handle)

    @contextmanager
    def begun(self, scenario: Scenario, seed: int) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        with self.locked():
            if self.result.exists():
                raise SimulationError(f"{self.path} already holds a run; resume it, or choose another folder")
            for path in (self.scenario, self.spec, self.events, self.checkpoints):
                if path.exists():
                    raise SimulationError(f"the run would overwrite {path}; choose another folder")
            self.write_yaml(self.scenario, scenario.model_dump(mode="json", exclude_defaults=True))
            self.write_result(Result(seed, "running"))
            yield

    def write_yaml(self, path: Path, document: Any) -> None:
        with replacing(path) as file:
            file.write(dump_yaml(document).encode())

    def write_spec(self, text: str) -> None:
        with replacing(self.spec) as file:
            file.write(text.encode())

    def write_result(self, result: Result) -> None:
        with replacing(self.result) as file:
            file.write(to_json(result.document(), indent=2, inf_nan_mode="null", fallback=jsonable) + b"\n")

    def read_result(self) -> dict[str, Any]:
        try:
            document = json.loads(self.result.read_bytes())
        except (OSError, ValueError) as error:
            raise SimulationError(f"{self.path} is not a run: its result.json cannot be read ({error})") from None
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise SimulationError(f"{self.result} is not in format {FORMAT}, which this version reads")
        return document
