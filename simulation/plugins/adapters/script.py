"""Any program that takes `--config`, `--seed` and `--out`, and writes a `result.json`."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, JsonValue, PositiveFloat

from simulation.core.decisions import FREE
from simulation.core.errors import ScenarioError
from simulation.core.installed import installed_file
from simulation.core.registry import Adapter, Context, PlacedSpec
from simulation.core.result import Result
from simulation.core.scenario import Options, Scenario, Spec, checked


class ScriptOptions(Options):
    # It starts in the scenario's folder, with no shell. A first word that ends in .py is run with this Python.
    command: list[str] = Field(min_length=1)
    timeout: PositiveFloat = 3600
    # Joins the scenario's `params` in the JSON file that `--config` names.
    config: dict[str, JsonValue] = {}


class Reported(BaseModel):
    status: str = "completed"
    metrics: dict[str, bool | int | float | str | list[float] | None] = {}
    distributions: dict[str, Any] = {}
    integrity: dict[str, bool | int] = {}
    cost: dict[str, int | float] | float = {}


class Script(Adapter):
    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options = spec.parsed(ScriptOptions)
        program, *arguments = self.options.command
        if ctx.scenario.confined:
            file = installed_file("scripts", program, f"{spec.path}.options.command")
            if arguments:
                raise spec.error("command", "an upload gives a script's name alone; pass it values in `params`")
            program, self.folder = str(file), file.parent
        else:
            file, self.folder = ctx.scenario.path(program).absolute(), ctx.scenario.path(".")
        if program.endswith(".py") and file.is_file():
            self.command = [sys.executable, str(file), *arguments]
        elif found := shutil.which(file) or shutil.which(program):
            self.command = [found, *arguments]
        else:
            raise spec.error("command", f"there is no program {program!r} in {file.parent} or on the PATH")

    @classmethod
    def to_scenario(cls, external: Path) -> Scenario:
        adapter = Spec(kind="script", options={"command": [external.name]})
        return Scenario(name=external.stem, folder=str(external.parent.resolve()), adapter=adapter)

    def run(self, scenario: Scenario, seed: int, out: Path) -> Result:
        # The script has a folder of its own, so that nothing it writes can replace the run's files.
        own, config, output = (out.resolve() / name for name in ("script", "config.json", "script.log"))
        for path in (own, config, output):
            if path.exists():
                return Result(seed, "failed", f"the run would overwrite {path}; choose another folder")
        own.mkdir()
        config.write_text(json.dumps(scenario.model_dump(mode="json")["params"] | self.options.config, indent=2))
        command = [*self.command, "--config", str(config), "--seed", str(seed), "--out", str(own)]
        try:
            if reason := self._execute(command, self.folder, output):
                return Result(seed, "failed", reason)
            reported = checked(Reported, json.loads((own / "result.json").read_bytes()))
        except FileNotFoundError as error:
            return Result(seed, "failed", f"{Path(error.filename).name} is missing")
        except (OSError, ValueError, ScenarioError) as error:
            return Result(seed, "failed", f"no usable result.json: {error}")
        if reported.status.lower() not in ("completed", "complete", "ok", "success", "succeeded", "done", "finished"):
            return Result(seed, "failed", f"the script reported the status {reported.status!r}")
        cost = reported.cost if isinstance(reported.cost, dict) else {"money": reported.cost}
        return Result(
            seed,
            metrics=reported.metrics,
            distributions=reported.distributions,
            integrity={"complete": True} | reported.integrity,
            cost=FREE._asdict() | cost,
        )

    def _execute(self, command: list[str], folder: Path, output: Path) -> str | None:
        with output.open("wb") as file:
            process = subprocess.Popen(
                command, cwd=folder, stdin=subprocess.DEVNULL, stdout=file, stderr=file, start_new_session=True
            )
            try:
                status = process.wait(self.options.timeout)
            except subprocess.TimeoutExpired:
                return f"the script timed out after {self.options.timeout:g} s"
            finally:
                if process.poll() is None:
                    # Its whole group, or its workers would go on spending.
                    with suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)
                    process.wait()
        if not status:
            return None
        with output.open("rb") as file:
            file.seek(max(0, output.stat().st_size - 500))
            return f"the script exited with status {status}: {file.read().decode(errors='replace').strip()}"
