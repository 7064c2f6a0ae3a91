"""The commands and the Python functions that need no server."""

import json
import os
import pty
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any

from benchmarks.features import inputs
from benchmarks.features.scene import PAGES, RECORDS, SEEDS, Scene
from benchmarks.features.timing import NONE, Case, Timing
from coding.analysis.statistics import corpus_statistics
from coding.documents.text.pdf import read_pdf
from coding.formats.corpus_files import read_corpus_folder
from coding.formats.references.reading import read_references
from simulation import api

FOCAL, COHORT, SWEEP, UNITS = 20, 20_000, 500, 5000
SCRIPTED = ["--set", "params.endpoint=scripted", "--set", "params.model=scripted-demo"]
# A process inherits its parent's peak memory, so a small one starts the command.
LAUNCHER = """
import json, os, sys, time
started = time.perf_counter()
shown = [(os.POSIX_SPAWN_DUP2, 2, 1)]
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=shown), 0)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps([status, time.perf_counter() - started, used.ru_utime + used.ru_stime, megabytes]))
"""


def fresh(scene: Scene) -> Path:
    return Path(tempfile.mkdtemp(dir=scene.folder), "out")


def focal(scene: Scene) -> api.Scenario:
    return api.example("echo_chamber", {"population.n": max(scene.many(FOCAL), 20)})


def played(scene: Scene) -> Path:
    if not (folder := scene.folder / "run").exists():
        api.run_scenario(focal(scene), 7, out=folder)
    return folder


def specification(scene: Scene) -> Path:
    return scene.file("specification.yaml", api.document_text(scene.specification))


def plan(scene: Scene) -> Path:
    return scene.file("plan.yaml", api.dump_plan(inputs.plan(scene.many(SEEDS // 2))))


def population(scene: Scene, example: str, usual: int) -> list[Any]:
    return [example, "--set", f"population.n={max(scene.many(usual), 20)}"]


# The words of each command, and its arguments for a scene.
COMMANDS: dict[str, Callable[[Scene], list[Any]]] = {
    "--help": lambda scene: [],
    "stats": lambda scene: [scene.corpus],
    "checklist": lambda scene: [scene.corpus, "S0"],
    "agreement": lambda scene: [scene.file("ratings.csv", inputs.ratings(scene.many(UNITS)))],
    "refs --dedupe": lambda scene: [scene.file("search.ris", inputs.references(scene.many(RECORDS)))],
    "sim run, focal agents": lambda scene: [*population(scene, "echo_chamber", FOCAL), "--out", fresh(scene)],
    "sim run, a cohort": lambda scene: [*population(scene, "opinion_cohort", COHORT), "--out", fresh(scene)],
    "sim estimate": lambda scene: [*population(scene, "echo_chamber", FOCAL), *SCRIPTED],
    "sim replay": lambda scene: [played(scene)],
    "sim inspect": lambda scene: [played(scene)],
    "sim multiverse": lambda scene: [plan(scene), "--out", fresh(scene)],
    "spec new --from": lambda scene: [specification(scene), fresh(scene)],
    "spec render": lambda scene: [specification(scene)],
    "spec checklist": lambda scene: [specification(scene)],
    "spec diff": lambda scene: [specification(scene), played(scene)],
    "backup": lambda scene: [fresh(scene).with_suffix(".zip")],
}
# Each function, ready to call.
FUNCTIONS: dict[str, Callable[[Scene], Callable[[], Any]]] = {
    "read_corpus_folder": lambda scene: partial(read_corpus_folder, scene.corpus),
    "corpus_statistics": lambda scene: partial(corpus_statistics, read_corpus_folder(scene.corpus)),
    "read_references": lambda scene: partial(read_references, "search.ris", inputs.references(scene.many(RECORDS))),
    "read_pdf": lambda scene: partial(read_pdf, inputs.pdf(scene.many(PAGES))),
    "run_scenario": lambda scene: partial(api.run_scenario, focal(scene), 7, out=fresh(scene)),
    "replay": lambda scene: partial(api.replay, played(scene)),
    "run_sweep": lambda scene: partial(api.run_sweep, api.example("naming_game"), range(scene.many(SWEEP))),
    "run_multiverse": lambda scene: partial(
        api.run_multiverse, inputs.plan(scene.many(SEEDS // 2)), fresh(scene), workers=1
    ),
    "read_specification": lambda scene: partial(api.read_specification, specification(scene).read_text()),
}


def cases() -> Iterator[Case]:
    for name, arguments in COMMANDS.items():
        yield Case(f"forkpoint {name}", "command", partial(_prepare_command, name, arguments), once=True)
    for name, prepare in FUNCTIONS.items():
        yield Case(name, "Python", partial(_prepare_call, prepare), once=name in ("run_scenario", "run_multiverse"))


def _prepare_command(name: str, arguments: Callable[[Scene], list[Any]], scene: Scene) -> Callable[[], Timing]:
    return partial(_command, [*name.partition(",")[0].split(), *map(str, arguments(scene))])


def _command(words: list[str]) -> Timing:
    """It writes to a terminal, to see whether it shows progress there."""
    ours, its = pty.openpty()
    command = [sys.executable, "-S", "-c", LAUNCHER, str(Path(sys.executable).with_name("forkpoint")), *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=its) as launcher:
        os.close(its)
        shown = b""
        with suppress(OSError):  # Linux's way to say that the other end has closed.
            while more := os.read(ours, 2**16):
                shown += more
        os.close(ours)
        status, *used = json.loads(launcher.stdout.read())
    assert status == 0, shown[-300:].decode(errors="replace")
    return Timing("status line" if re.search(rb"\r(?!\n)", shown) else NONE, *used)


def _prepare_call(prepare: Callable[[Scene], Callable[[], Any]], scene: Scene) -> Callable[[], Timing]:
    call = prepare(scene)
    progress = "callback" if "progress" in signature(call).parameters else NONE

    def action() -> Timing:
        call()
        return Timing(progress)

    return action
