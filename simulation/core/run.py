"""Run one seed with its event log, and take it up again where it stopped."""

from collections import Counter
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

import numpy as np

from simulation.core.assembly import Assembly
from simulation.core.checkpoints import Checkpoint, checkpoints, packed, save, unpacked
from simulation.core.decisions import Cost, Gateway, Provider
from simulation.core.errors import Paused, PluginError, SimulationError
from simulation.core.folder import Folder
from simulation.core.log import EventLog
from simulation.core.loop import Simulation
from simulation.core.registry import Registry
from simulation.core.result import Result, Status
from simulation.core.scenario import Scenario, read_scenario
from simulation.core.specification import Describer
from simulation.core.world import View

Progress = Callable[[int], None]

# The rolling checkpoint is written this many seconds apart, or further where it would take over a fiftieth of the run.
SAVE_EVERY = 5.0


def run(
    scenario: Scenario,
    seed: int,
    registry: Registry,
    out: Path | None = None,
    gateway: Gateway | None = None,
    progress: Progress | None = None,
    describe: Describer | None = None,
) -> Result:
    if out:
        scenario = scenario.found_in(Path())
    parts = Assembly(scenario, registry, [seed], gateway)
    if scenario.adapter:
        return _run_outside(parts, seed, out, describe)
    simulation = Simulation(parts, None)
    simulation.start()
    if out is None:
        return _Run(simulation, None, progress).finish()
    folder = Folder(out)
    with folder.begun(scenario, seed):
        if gateway:
            gateway.serve(out)
        _describe(parts, folder, describe)
        return _Run(simulation, folder, progress, describe).finish()


def resume(
    out: Path,
    registry: Registry,
    gateway: Gateway | None = None,
    progress: Progress | None = None,
    plugins: Iterable[Path] = (),
    allow_edits: bool = False,
    describe: Describer | None = None,
) -> Result:
    folder = Folder(out)
    seed = folder.read_result()["seed"]
    with folder.locked():
        scenario = read_scenario(folder.scenario)
        if scenario.adapter:
            raise SimulationError("an outside simulation cannot be resumed; run it again in another folder")
        if given := {plugin.name: str(plugin.resolve()) for plugin in plugins}:
            # One of the same name stands in for a plugin that has moved.
            kept = [name for name in scenario.plugins if Path(name).name not in given]
            scenario = scenario.changed({"plugins": [*kept, *given.values()]})
        simulation = Simulation(Assembly(scenario, registry, [seed], gateway), None)
        simulation.start()
        return _Run(simulation, folder, progress, describe, allow_edits).finish()


def _describe(parts: Assembly, folder: Folder, describe: Describer | None) -> None:
    if describe:
        folder.write_spec(describe(parts, folder.spec))


def _run_outside(parts: Assembly, seed: int, out: Path | None, describe: Describer | None) -> Result:
    adapter = parts.adapter()
    if out is None:
        with TemporaryDirectory() as scratch:
            return adapter.run(parts.scenario, seed, Path(scratch))
    folder = Folder(out)
    with folder.begun(parts.scenario, seed):
        _describe(parts, folder, describe)
        result = adapter.run(parts.scenario, seed, out)
        folder.write_result(result)
        return result


class _Run:
    """A started simulation, moved to the folder's last checkpoint if it has one."""

    def __init__(
        self,
        simulation: Simulation,
        folder: Folder | None,
        progress: Progress | None,
        describe: Describer | None = None,
        allow_edits: bool = False,
    ) -> None:
        self.describe = describe
        self.simulation, self.parts, self.folder, self.progress = simulation, simulation.parts, folder, progress
        self.log = simulation.log = EventLog(folder.events if folder else None)
        simulation.at_rest = self._at_rest
        self.save_at = monotonic() + SAVE_EVERY
        self.start_hash = self.parts.world.hash()
        self.saved = checkpoints(folder) if folder else []
        files = self.parts.scenario.plugin_files() if folder else []
        # By name and content, so that a plugin can move.
        self.plugins = [[file.name, sha256(file.read_bytes()).hexdigest()] for file in files]
        self.edits: list[dict[str, Any]] = []
        if self.saved:
            self._restore(self.saved[-1], allow_edits)
        self.counts = self._counts()

    def finish(self) -> Result:
        try:
            if not self.saved:
                self.log.rewind(0, b"")
                self.log.add(0, "start", {"hash": self.start_hash})
                self._save("start")
            if self.folder:
                self.folder.write_result(self._result("running"))
            if self.progress:
                self.progress(self.simulation.tick)
            self.simulation.go_on()
        except (Paused, KeyboardInterrupt) as pause:
            reason = str(pause) or "interrupted"
            self.log.add(self.simulation.tick, "pause", {"reason": reason})
            self._close(self._result("paused", reason))
            raise
        except Exception as error:
            self._close(self._result("failed", f"{type(error).__name__}: {error}"))
            raise
        return self._close(self._result("completed"))

    def _close(self, result: Result) -> Result:
        self.log.seal()
        if self.folder:
            _describe(self.parts, self.folder, self.describe)
            self.folder.write_result(result)
        return result

    def _at_rest(self, name: str | None) -> None:
        self.counts = self._counts()
        if self.progress:
            self.progress(self.simulation.tick)
        if self.folder is None:
            return
        if name:
            self._save(f"{self.simulation.tick}-{name}")
        # The last checkpoint is the end of the run, so a finished run keeps no stale one.
        if self.simulation.step == len(self.parts.scenario.steps) or monotonic() >= self.save_at:
            self._save("latest")

    def _save(self, name: str) -> None:
        if self.folder:
            simulation, began = self.simulation, monotonic()
            save(self.folder, name, simulation.world, self.log, simulation.tick, simulation.step, self._state())
            self.save_at = monotonic() + SAVE_EVERY * max(1, 10 * (monotonic() - began))

    def _state(self) -> dict[str, Any]:
        simulation = self.simulation
        components = {}
        for path, component in self.parts.components.items():
            state = component.get_state()
            try:
                components[path] = packed(state)
            except TypeError as error:
                raise PluginError(f"{path}: get_state must give JSON values, and {error}") from None
        return {
            "run_id": self.parts.run_id,
            "start_hash": self.start_hash,
            "plugins": self.plugins,
            "edits": self.edits,
            "loop": {name: getattr(simulation, name) for name in ("step_began", "batch", "answers")},
            "ticks": simulation.ticks.item(),
            "counts": self._counts(),
            "tally": simulation.tally,
            "trajectories": self._trajectories(),
            "components": components,
        }

    def _restore(self, checkpoint: Checkpoint, allow_edits: bool) -> None:
        simulation = self.simulation
        _, state = checkpoint.read(simulation.world)
        if (state["run_id"], state["start_hash"]) != (self.parts.run_id, self.start_hash):
            raise SimulationError("the scenario or its starting world has changed since this run began")
        edited = [name for name, content in state["plugins"] if [name, content] not in self.plugins]
        if edited and not allow_edits:
            raise SimulationError(
                f"the plugin {edited[0]} has been edited since this run began; put it back, start a new run, "
                "or resume with --allow-edits, which result.json will record"
            )
        self.edits = state["edits"] + [{"plugin": name, "tick": checkpoint.tick} for name in edited]
        # A plugin that was added on resuming is not in scenario.yaml, so the next resume need not have it.
        began_with = {name for name, _ in state["plugins"]}
        self.plugins = [plugin for plugin in self.plugins if plugin[0] in began_with]
        if self.log.query("SELECT coalesce(max(id), 0) FROM events")[0][0] < checkpoint.events:
            raise SimulationError(f"events.sqlite lacks events that came before {checkpoint.path}")
        vars(simulation).update(state["loop"], step=checkpoint.step, tally=Counter(state["tally"]))
        simulation.set_clock(checkpoint.tick)
        simulation.ticks[0] = state["ticks"]
        for name, count in state["counts"].items():
            simulation.counts[name][0] = count
        for name, values in state["trajectories"].items():
            simulation.measured[name] = [(simulation.world.live, [value]) for value in values]
        for path, component in self.parts.components.items():
            if state["components"][path] is not None:
                component.set_state(unpacked(state["components"][path]))
        self.log.rewind(checkpoint.events, bytes.fromhex(checkpoint.chain))

    def _counts(self) -> dict[str, int]:
        """Taken between ticks, so that they add up even in a run that stops in the middle of one."""
        counts = {name: counts.item() for name, counts in self.simulation.counts.items()}
        return counts | {"ok": counts["activated"] - counts["failed"]}

    def _trajectories(self) -> dict[str, list[Any]]:
        return {
            name: [value for _, values in points for value in np.asarray(values).tolist()]
            for name, points in self.simulation.measured.items()
        }

    def _result(self, status: Status, reason: str = "") -> Result:
        simulation, world, complete = self.simulation, self.parts.world, status == "completed"
        result = Result(
            seed=world.seeds.item(),
            status=status,
            reason=reason,
            ticks=simulation.tick,
            pauses=len(self.log.events(kind="pause")),
            edits=self.edits,
            trajectories=self._trajectories(),
            answers=simulation.answers,
            cost={name: simulation.tally[name] for name in Cost._fields},
            integrity=self.counts | {"complete": complete},
            world=View(world, "the result", world.columns),
            log=self.log,
        )
        if complete:
            result.digest = self.log.digest(world.hash())
            result.metrics = {name: np.asarray(values).tolist()[0] for name, values in simulation.outcomes.items()}
            for name, provider in self.parts.providers.items():
                if isinstance(provider, Provider):
                    result.metrics |= {f"{name}.{key}": value for key, value in provider.audit().items()}
        return result
