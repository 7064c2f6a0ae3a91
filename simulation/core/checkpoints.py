"""A checkpoint is one .npz file: the world's columns of numbers as arrays, and all else as JSON. Nothing is pickled."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from simulation.core.cells import cells
from simulation.core.errors import SimulationError
from simulation.core.folder import Folder, replacing
from simulation.core.log import EventLog
from simulation.core.world import Column, Table, World


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    tick: int
    step: int
    # How many events the log held, and its chain.
    events: int
    chain: str
    hash: str

    def read(self, world: World | None = None) -> tuple[World, Any]:
        """The world, poured into the one given so that its views stay good, and the state saved beside it."""
        try:
            with np.load(self.path) as file:
                saved = json.loads(file["world"].tobytes())
                columns = [Column(**column) for column in saved["columns"]]
                if world is None:
                    world = World(saved["seeds"], saved["population"])
                    world.columns = {column.key: column for column in columns}
                elif _shapes(columns) != _shapes(list(world.columns.values())):
                    raise SimulationError(f"the model's columns have changed since {self.path} was written")
                for entity, (size, deleted) in saved["tables"].items():
                    table = world.tables.setdefault(entity, Table())
                    table.size, table.capacity, table.deleted = size, size, set(deleted)
                for key, column in world.columns.items():
                    world.data[key] = cells(column, saved["objects"][key]) if key in saved["objects"] else file[key]
                world.env, world.selected = saved["env"], file["selected"]
                return world, json.loads(file["state"].tobytes())
        except (BadZipFile, KeyError, ValueError) as error:
            raise SimulationError(f"{self.path} is damaged: {error}") from None


def _shapes(columns: list[Column]) -> set[tuple[str, str, str]]:
    return {(column.key, column.dtype, column.merge) for column in columns}


def packed(state: Any) -> Any:
    """A component's state as JSON values. JSON alone would make text of the key 7, and a list of a tuple."""
    if isinstance(state, dict):
        return {"dict": [[packed(key), packed(value)] for key, value in state.items()]}
    if isinstance(state, list | tuple):
        items = [packed(item) for item in state]
        return {"tuple": items} if isinstance(state, tuple) else items
    if isinstance(state, np.number | np.bool_):
        return state.item()
    if state is None or isinstance(state, str | int | float):
        return state
    raise TypeError(f"not {type(state).__name__}")


def unpacked(state: Any) -> Any:
    match state:
        case list():
            return [unpacked(item) for item in state]
        case {"tuple": items}:
            return tuple(unpacked(items))
        case {"dict": pairs}:
            return dict(unpacked(pairs))
    return state


def save(folder: Folder, name: str, world: World, log: EventLog, tick: int, step: int, state: Any = None) -> None:
    log.sync()
    data = {key: world.data[key][: world.tables[column.entity].size] for key, column in world.columns.items()}
    parts = {
        "place": {"tick": tick, "step": step, "events": log.count, "chain": log.chain.hex(), "hash": world.hash()},
        "state": state,
        "world": {
            "seeds": world.seeds.tolist(),
            "population": world.population,
            "columns": [asdict(column) for column in world.columns.values()],
            "tables": {entity: [table.size, sorted(table.deleted)] for entity, table in world.tables.items()},
            "objects": {key: values.tolist() for key, values in data.items() if values.dtype == object},
            "env": world.env,
        },
    }
    arrays = {key: values for key, values in data.items() if values.dtype != object}
    arrays |= {key: np.frombuffer(json.dumps(part).encode(), np.uint8) for key, part in parts.items()}
    folder.checkpoints.mkdir(exist_ok=True)
    with replacing(folder.checkpoints / f"{name}.npz") as file:
        np.savez(file, allow_pickle=False, selected=world.selected, **arrays)


def checkpoints(folder: Folder) -> list[Checkpoint]:
    """Earliest first."""
    found = []
    for path in folder.checkpoints.glob("*.npz"):
        try:
            with np.load(path) as file:
                found.append(Checkpoint(path, **json.loads(file["place"].tobytes())))
        except (BadZipFile, KeyError, ValueError, EOFError) as error:
            raise SimulationError(f"{path} is damaged ({error}); move it away to use the others") from None
    return sorted(found, key=lambda checkpoint: (checkpoint.step, checkpoint.tick))
