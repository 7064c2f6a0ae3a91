"""Playing a piece in a worker's own temporary folder: what it needs is fetched, and what it leaves is stored."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from coding.reruns import storage
from coding.reruns.models import Experiment, Piece, Stage
from simulation.api import Arm, Gateway, NotInTable, Paused, Store, Task, probe_arm, server_registry


@dataclass
class Played:
    """What came of a piece. One that stopped may still have left a checkpoint, or a fuller table."""

    file: str
    result: str = ""
    failed: bool = False
    tables: dict[str, str] = field(default_factory=dict)
    stopped: Paused | NotInTable | None = None


class Bench:
    """Many threads may play on it at once, so it leaves the database to whoever started them."""

    def __init__(self, experiment: Experiment, folder: Path, gateway: Gateway) -> None:
        self.experiment_id, self.arms, self.gateway = experiment.pk, experiment.arms, gateway
        self.store, self.registry = Store(folder, experiment.plan), server_registry()
        # Set to stop runs by themselves at their next tick.
        self.halted = Event()
        # What it has put in storage, until a row names it.
        self.unkept: set[str] = set()
        self._tables: dict[str, str] = {}

    def play(self, piece: Piece, tables: Mapping[str, str]) -> Played:
        arm, played = self.arms[piece.arm], Played(piece.file)
        try:
            if piece.stage == Stage.PROBES:
                played.result = json.dumps(probe_arm(self.store.plan, arm, self.registry, self.gateway))
            elif arm.stacked:
                self._stack(arm, piece, tables, played)
            else:
                self._alone(arm, piece.first_seed, played)
        except (Paused, NotInTable) as stopped:
            played.stopped = stopped
        return played

    def _stack(self, arm: Arm, piece: Piece, tables: Mapping[str, str], played: Played) -> None:
        for name, file in tables.items() - self._tables.items():
            storage.fetch(file, self.store.tables / name)
            self._tables[name] = file
        task, before = Task(arm, piece.seeds, piece.stage == Stage.BOOTSTRAP), self._table_sizes()
        try:
            task.do(self.store, self.registry, self.gateway if piece.fills else None)
        finally:
            for name, _ in self._table_sizes() - before:
                played.tables[name] = self._tables[name] = self._put(self.store.tables / name)
        path = self.store.sweep_file(arm, task.seeds, task.resampled)
        played.file = self._put(path)
        path.unlink()

    def _put(self, path: Path) -> str:
        name = storage.put(self.experiment_id, path)
        self.unkept.add(name)
        return name

    def _table_sizes(self) -> set[tuple[str, int]]:
        return {(path.name, path.stat().st_size) for path in self.store.tables.glob("*.npz")}

    def _alone(self, arm: Arm, seed: int, played: Played) -> None:
        folder, result = self.store.run_folder(arm, seed), self.store.result_file(arm, seed)
        if played.file:
            storage.fetch(played.file, folder)
        try:
            Task(arm, [seed]).do(self.store, self.registry, self.gateway, self._tick)
        finally:
            if folder.exists():
                played.file = self._put(folder)
                shutil.rmtree(folder)
        played.result = result.read_text()
        played.failed = json.loads(played.result)["status"] != "completed"
        result.unlink()

    def _tick(self, _: int) -> None:
        if self.halted.is_set():
            raise Paused("stopped on request")
