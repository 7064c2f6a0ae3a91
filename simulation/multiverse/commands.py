"""What `forkpoint sim multiverse` and `forkpoint sim probe` show in a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TaskID

from simulation.core.errors import Paused, SimulationError
from simulation.multiverse import experiment
from simulation.multiverse.forecast import Forecast
from simulation.multiverse.wording import figure, span

_MOST_LINES = 24


@contextmanager
def progress_bars() -> Iterator[experiment.Progress]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    stages: dict[str, TaskID] = {}
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bars:

        def show(stage: str, done: int, total: int) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage)
            bars.update(stages[stage], completed=done, total=total)

        yield show


def print_forecast(forecast: Forecast) -> None:
    usage = forecast.usage
    money = "an unknown sum (a model has no price)" if usage.money is None else f"{usage.money:,.2f} in money"
    typer.echo(
        f"Estimate: {usage.calls:,} calls, {usage.input_tokens:,} tokens in, {usage.output_tokens:,} out, and {money}."
    )
    if forecast.calls_if_live:
        typer.echo(f"Live, the tabulated arms would make {forecast.calls_if_live:,} calls.")
    typer.echo("This is from a pilot on a rule, with replies at their longest and no retries. Only a cap is certain.")


def print_results(summary: dict[str, Any], report: Path) -> None:
    """Raises if the experiment is paused, or if an arm has nothing to show."""
    arms = summary["arms"]
    width = max(len(arm["name"]) for arm in arms)
    for outcome in summary["outcomes"][: max(1, _MOST_LINES // len(arms))] if len(arms) <= _MOST_LINES else ():
        typer.echo(outcome["name"])
        for arm in arms:
            found = arm["outcomes"][outcome["name"]]
            shown = f"{figure(found['estimate'])}  ({span(found['interval'])})" if found else "no completed run"
            typer.echo(f"  {arm['name']:{width}}  {shown}")
    if probed := [arm for arm in arms if arm["probes"]]:
        typer.echo("Probes: P(M) with an empty memory, and asymmetry")
    for arm in probed:
        values = (arm["probes"][key] for key in ("empty_memory", "asymmetry"))
        typer.echo(f"  {arm['name']:{width}}  " + "  ".join("none" if v is None else f"{v:6.3f}" for v in values))
    if summary["seeds"]:
        typer.echo("Runs: " + ", ".join(f"{count:,} {status}" for status, count in summary["runs"].items()) + ".")
    typer.echo(f"Decisions: {'; '.join(dict.fromkeys(arm['decided_by'] for arm in arms))}.")
    for caveat in summary["caveats"]:
        typer.echo(caveat)
    if summary["cost"]:
        typer.echo(f"Model calls so far: {summary['cost']['calls']:,}.")
    typer.echo(f"Report: {report}")
    if summary["status"] == "paused":
        raise Paused(f"{summary['reason']}\nRun the same command to go on.")
    for arm in arms:
        if arm["failures"] and not arm["runs"]["completed"]:
            raise SimulationError(f"Every run of {arm['name']!r} failed. The first: {arm['failures'][0]['reason']}")
