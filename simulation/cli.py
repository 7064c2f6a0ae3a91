"""`forkpoint sim`. Commands import what they need when they run, so that help is quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, help="Run, resume, replay and inspect simulations. Needs no server.")

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A YAML file, or the name of an example.")]
Out = Annotated[Path, typer.Option("--out", help="The folder to write to.")]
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
        typer.echo(run_scenario(found.lasting(ticks) if ticks else found, seed, out=out).digest)
