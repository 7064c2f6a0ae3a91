"""`forkpoint sim`. Commands import what they need when they run, so that help is quick."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from simulation.core.result import Result
    from simulation.core.scenario import Scenario

app = typer.Typer(no_args_is_help=True, help="Run, resume, replay and inspect simulations. Needs no server.")

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A YAML file, or the name of an example.")]
Out = Annotated[Path, typer.Option("--out", help="The folder to write to.")]
RunFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder.")]
Settings = Annotated[list[str] | None, typer.Option("--set", help="dotted.key=value. May be repeated.")]
Plugins = Annotated[list[Path] | None, typer.Option("--plugin", help="A plugin file. May be repeated.")]

PAUSED = 75  # EX_TEMPFAIL


@contextmanager
def reported() -> Iterator[None]:
    """Turn what the kernel raises into a message and an exit status."""
    from simulation.core.errors import Paused, SimulationError

    try:
        yield
    except (SimulationError, OSError) as error:
        typer.echo(f"Paused: {error}" if isinstance(error, Paused) else str(error), err=True)
        raise typer.Exit(PAUSED if isinstance(error, Paused) else 1) from None


@app.command()
def run(
    scenario: ScenarioName,
    out: Out,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    ticks: Annotated[int | None, typer.Option(min=1, help="Stop after this many ticks in all.")] = None,
    settings: Settings = None,
    plugins: Plugins = None,
) -> None:
    """Run one seed and keep its events, checkpoints and result."""
    from simulation.examples import find_scenario
    from simulation.multiverse.single import run_scenario

    with reported():
        found = find_scenario(scenario, settings or (), plugins or ())
        found = found.lasting(ticks) if ticks else found
        with _running(found, out) as progress:
            result = run_scenario(found, seed, out=out, progress=progress)
    _summarise(result, out)


@app.command()
def resume(folder: RunFolder, plugins: Plugins = None) -> None:
    """Go on from the last checkpoint of a run that was paused or killed."""
    from simulation.core.folder import Folder
    from simulation.core.scenario import read_scenario
    from simulation.multiverse.single import resume_run

    with reported():
        Folder(folder).read_result()
        with _running(read_scenario(Folder(folder).scenario), folder) as progress:
            result = resume_run(folder, progress=progress, plugins=plugins or ())
    _summarise(result, folder)


@app.command()
def replay(
    folder: RunFolder,
    tick: Annotated[int | None, typer.Option("--tick", "--to-tick", help="Stop after this many ticks.")] = None,
) -> None:
    """Rebuild the world from the logged effects, and check it against each checkpoint."""
    from simulation.core.replay import replay

    with reported():
        replayed = replay(folder, tick)
    typer.echo(f"Tick {replayed.tick}: world {replayed.world.hash()}")
    typer.echo(f"Matched the checkpoints {', '.join(replayed.matched)}{' and the digest' * replayed.digest_matched}.")


@app.command()
def inspect(
    folder: RunFolder,
    agent: Annotated[int, typer.Option(min=0)] = 0,
    tick: Annotated[int | None, typer.Option(min=0, help="Only this tick.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One event a line.")] = False,
) -> None:
    """Follow an agent from what it saw, through prompt, answer and decision, to the effects."""
    import json

    from simulation.core.log import encode, jsonable
    from simulation.core.replay import inspect

    with reported():
        events = inspect(folder, agent, tick)
    if not events:
        typer.echo(f"Nothing is logged for agent {agent}{'' if tick is None else f' at tick {tick}'}.", err=True)
        raise typer.Exit(1)
    for event in events:
        if as_json:
            typer.echo(encode(vars(event)))
            continue
        typer.echo(f"#{event.id} tick {event.tick} {event.kind}{f' (cause #{event.cause})' if event.cause else ''}")
        for name, value in event.data.items():
            if name != "batch" and not (value is None or isinstance(value, dict) and not value):
                # As JSON, so that a model's text cannot pass escape codes to the terminal.
                typer.echo(f"    {name}: {json.dumps(value, ensure_ascii=False, default=jsonable)}")


@app.command()
def import_oasis(
    database: Annotated[Path, typer.Argument(help="The SQLite file that OASIS wrote.")],
    out: Out,
    tick_seconds: Annotated[float, typer.Option(help="The length of a tick, where times are dates.")] = 3600,
) -> None:
    """Turn an OASIS database into a run that can be replayed and inspected."""
    from simulation.multiverse.single import run_scenario
    from simulation.plugins.adapters.oasis import Oasis

    with reported():
        scenario = Oasis.to_scenario(database).changed({"adapter.options.tick_seconds": tick_seconds})
        result = run_scenario(scenario, 0, out=out)
    _summarise(result, out)


@app.command()
def examples(
    name: Annotated[str | None, typer.Argument(help="Copy this example, to start your own model from.")] = None,
    out: Annotated[Path, typer.Option(help="Where to copy it.")] = Path(),
) -> None:
    """List the shipped scenarios, or copy one."""
    from simulation.examples import copy_example, example, example_names

    with reported():
        if name:
            typer.echo("\n".join(map(str, copy_example(name, out))))
        else:
            width = max(map(len, example_names()))
            for each in example_names():
                typer.echo(f"{each:{width}}  {example(each).description}")


@contextmanager
def _running(scenario: "Scenario", out: Path) -> Iterator[Callable[[int], None]]:
    """A progress bar on a terminal, and what to do next if the run pauses."""
    from shlex import quote

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from simulation.core.errors import Paused

    runs, console = [step.run for step in scenario.steps if step.run], Console(stderr=True)
    total = sum(run.ticks or 0 for run in runs) if runs and all(run.ticks for run in runs) else None
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Ticks", total=total)
            yield lambda tick: bar.update(task, completed=tick)
    except Paused as pause:
        raise Paused(f"{pause}\nGo on with: forkpoint sim resume {quote(str(out))}") from None


def _summarise(result: "Result", out: Path) -> None:
    if result.status != "completed":
        typer.echo(f"Failed: {result.reason}", err=True)
        raise typer.Exit(1)
    typer.echo(f"Completed{f' {result.ticks:,} ticks' if result.ticks else ''}, in {out}")
    for name, value in result.metrics.items():
        typer.echo(f"  {name}: {value:.6g}" if isinstance(value, float) else f"  {name}: {value}")
    for title, counts in (("Integrity", result.integrity), ("Cost", result.cost)):
        if shown := [f"{name} {round(count, 4):,}" for name, count in counts.items() if count and name != "complete"]:
            typer.echo(f"{title}: {', '.join(shown)}")
    if result.digest:
        typer.echo(f"Digest: {result.digest}")
