"""`forkpoint sim`. Commands import what they need when they run, so that help is quick."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from simulation.core.result import Result
    from simulation.core.scenario import Scenario
    from simulation.llm.gateway import Gateway
    from simulation.multiverse.plan import Plan

app = typer.Typer(no_args_is_help=True, help="Run, resume, replay and inspect simulations. Needs no server.")

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario, a specification or an example.")]
Out = Annotated[Path, typer.Option("--out", help="The folder to write to.")]
RunFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder.")]
Settings = Annotated[list[str] | None, typer.Option("--set", help="dotted.key=value. May be repeated.")]
Plugins = Annotated[list[Path] | None, typer.Option("--plugin", help="A plugin file. May be repeated.")]
MaxCalls = Annotated[int | None, typer.Option(min=0, help="Pause before passing this many model calls in all.")]
MaxTokens = Annotated[int | None, typer.Option(min=0, help="Pause before passing this many tokens in all.")]
MaxMoney = Annotated[float | None, typer.Option(min=0, help="Pause before spending more than this in all.")]
PlanName = Annotated[str, typer.Argument(metavar="PLAN_OR_SCENARIO", help="A YAML file, or a shipped one's name.")]
PlanSettings = Annotated[
    list[str] | None, typer.Option("--set", help="The scenario's dotted.key=value, or plan.key=value. May be repeated.")
]
Axes = Annotated[list[str] | None, typer.Option("--axis", help="Vary only this axis. May be repeated.")]

PAUSED = 75  # EX_TEMPFAIL


@contextmanager
def reported() -> Iterator[None]:
    """Turn what the kernel raises into a message and an exit status."""
    from simulation.core.errors import Paused, ScenarioError, SimulationError, described
    from simulation.core.loading import place_in_plugin

    try:
        yield
    except Paused as pause:
        typer.echo(f"Paused: {pause}", err=True)
        raise typer.Exit(PAUSED) from None
    except Exception as error:
        place = None if isinstance(error, ScenarioError) else place_in_plugin(error)
        if not place and not isinstance(error, SimulationError | OSError):
            raise
        typer.echo(f"{place}: {described(error)}" if place else str(error), err=True)
        raise typer.Exit(1) from None


@app.command()
def run(
    scenario: ScenarioName,
    out: Out,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    ticks: Annotated[int | None, typer.Option(min=1, help="Stop after this many ticks in all.")] = None,
    settings: Settings = None,
    plugins: Plugins = None,
    max_calls: MaxCalls = None,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    recorded: Annotated[Path | None, typer.Option(help="Take every answer from this run's recorded calls.")] = None,
) -> None:
    """Run one seed and keep its events, checkpoints and result."""
    from simulation.multiverse.single import run_scenario
    from simulation.protocol.finding import find_scenario, located, specification_file

    with reported():
        found, spec = find_scenario(scenario, settings or (), plugins or ())
        found = found.lasting(ticks) if ticks else found
        gateway = _gateway(out, max_calls, max_tokens, max_money, recorded, replay=bool(recorded))
        with _running(found, out) as progress, gateway, located(specification_file(scenario) if spec else None):
            result = run_scenario(found, seed, out=out, gateway=gateway, progress=progress, specification=spec)
    _summarise(result, out, gateway)


@app.command()
def estimate(scenario: ScenarioName, settings: Settings = None, plugins: Plugins = None) -> None:
    """Reckon one live run's calls, tokens and money, without calling a model."""
    from simulation.multiverse.single import estimate_run
    from simulation.protocol.finding import find_scenario

    with reported():
        usage = estimate_run(find_scenario(scenario, settings or (), plugins or ())[0])
    typer.echo(f"Calls: {usage.calls:,}\nInput tokens: {usage.input_tokens:,}\nOutput tokens: {usage.output_tokens:,}")
    typer.echo(f"Money: {'unknown, as a model has no price' if usage.money is None else f'{usage.money:,.4f}'}")
    typer.echo("This takes agents to choose at random, with every reply at its longest and none asked for again.")


@app.command()
def resume(
    folder: RunFolder,
    plugins: Plugins = None,
    max_calls: MaxCalls = None,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    allow_edits: Annotated[bool, typer.Option("--allow-edits", help="Go on though a plugin file has changed.")] = False,
) -> None:
    """Go on from the last checkpoint of a run that was paused or killed."""
    from simulation.core.folder import Folder
    from simulation.core.scenario import read_scenario
    from simulation.multiverse.single import resume_run

    with reported():
        Folder(folder).read_result()
        gateway = _gateway(folder, max_calls, max_tokens, max_money)
        with _running(read_scenario(Folder(folder).scenario), folder) as progress, gateway:
            result = resume_run(
                folder, gateway=gateway, progress=progress, plugins=plugins or (), allow_edits=allow_edits
            )
    _summarise(result, folder, gateway)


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
def multiverse(
    plan: PlanName,
    out: Out,
    seeds: Annotated[int | None, typer.Option(min=1, help="Runs for each arm, in place of the plan's number.")] = None,
    settings: PlanSettings = None,
    axes: Axes = None,
    plugins: Plugins = None,
    max_calls: MaxCalls = None,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes. Left out: one for each core.")] = None,
    calls_in: Annotated[Path | None, typer.Option(help="Share this folder's recorded calls and its caps.")] = None,
    recorded: Annotated[Path | None, typer.Option(help="Call no model: take every answer from this folder.")] = None,
    only_estimate: Annotated[bool, typer.Option("--estimate", help="Check the plan, print its cost and stop.")] = False,
) -> None:
    """Run every arm of a plan over the same seeds, and write the report. Running it again continues it."""
    from os import cpu_count

    from simulation.core.errors import SimulationError
    from simulation.multiverse.commands import print_forecast, print_results, progress_bars
    from simulation.multiverse.experiment import is_launched, run_multiverse
    from simulation.multiverse.forecast import forecast

    with reported(), ExitStack() as closing:
        given = {"seeds": seeds, "budget.calls": max_calls, "budget.tokens": max_tokens, "budget.money": max_money}
        found = _plan(plan, settings, axes, plugins, given)
        caps = found.budget
        if recorded and (calls_in or only_estimate or recorded.resolve() == out.resolve()):
            raise SimulationError("--recorded needs another folder for --out, and takes no --calls-in or --estimate")
        lent = _gateway(out, caps.calls, caps.tokens, caps.money, recorded or calls_in, replay=bool(recorded))
        gateway = closing.enter_context(lent)
        if not gateway.replay and (only_estimate or not is_launched(found, out)):
            expected = forecast(found, gateway=gateway)
            if only_estimate or expected.usage.calls:
                print_forecast(expected)
        if not only_estimate:
            with progress_bars() as show:
                summary = run_multiverse(
                    found, out, gateway=gateway, workers=workers or cpu_count() or 1, progress=show
                )
            print_results(summary, out / "report.html")


@app.command()
def probe(
    plan: PlanName,
    out: Out,
    samples: Annotated[int | None, typer.Option(min=1, help="Replies for each state and arm.")] = None,
    settings: PlanSettings = None,
    axes: Axes = None,
    plugins: Plugins = None,
    max_calls: MaxCalls = None,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
) -> None:
    """Ask one agent of the naming game what it would say in seven memory states, in each arm."""
    from simulation.multiverse.commands import print_forecast, print_results, progress_bars
    from simulation.multiverse.experiment import run_probes
    from simulation.multiverse.forecast import forecast
    from simulation.multiverse.plan import Probes

    with reported():
        given = {"budget.calls": max_calls, "budget.tokens": max_tokens, "budget.money": max_money}
        found = _plan(plan, settings, axes, plugins, given | {"probes.samples": samples})
        expected = forecast(found.model_copy(update={"probes": found.probes or Probes()}), only_probes=True)
        if expected.usage.calls:
            print_forecast(expected)
        with progress_bars() as show:
            summary = run_probes(found, out, progress=show)
        print_results(summary, out / "probes.html")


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
    from simulation.examples import copy_example, example, example_names, shipped_plans

    with reported():
        if name:
            typer.echo("\n".join(map(str, copy_example(name, out))))
        else:
            width = max(map(len, example_names()))
            for each in example_names():
                typer.echo(f"{each:{width}}  {example(each).description}")
            typer.echo(f"\nPlans, for sim multiverse: {', '.join(shipped_plans())}")


def _plan(
    name: str, settings: list[str] | None, axes: list[str] | None, plugins: list[Path] | None, given: dict[str, Any]
) -> "Plan":
    from simulation.core.scenario import parse_settings
    from simulation.multiverse.loading import find_plan

    own = {f"plan.{key}": value for key, value in given.items() if value is not None}
    return find_plan(name, parse_settings(settings or ()) | own, axes=axes or (), plugins=plugins or ())


def _gateway(
    folder: Path,
    calls: int | None,
    tokens: int | None,
    money: float | None,
    lender: Path | None = None,
    replay: bool = False,
) -> "Gateway":
    from simulation.core.errors import SimulationError
    from simulation.core.scenario import checked
    from simulation.llm.address import RECORDINGS, Address
    from simulation.llm.gateway import Gateway
    from simulation.llm.recordings import Budget

    budget = checked(Budget, {"calls": calls, "tokens": tokens, "money": money})
    if lender is None:
        return Gateway.of(folder, budget)
    recordings, own = Address.of(lender).recordings, folder / RECORDINGS
    if not recordings.is_file():
        raise SimulationError(f"there are no recorded calls at {recordings}")
    if own.is_file() and not own.samefile(recordings):
        raise SimulationError(f"{folder} has recorded calls of its own; go on with those, or choose another folder")
    return Gateway(recordings, budget=budget, replay=replay)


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


def _summarise(result: "Result", out: Path, gateway: "Gateway | None" = None) -> None:
    from simulation.core.scenario import read_scenario
    from simulation.llm.endpoints import synthetic_caveat

    if result.status != "completed":
        typer.echo(f"Failed: {result.reason}", err=True)
        raise typer.Exit(1)
    typer.echo(f"Completed{f' {result.ticks:,} ticks' if result.ticks else ''}, in {out}")
    for name, value in result.metrics.items():
        typer.echo(f"  {name}: {value:.6g}" if isinstance(value, float) else f"  {name}: {value}")
    for title, counts in (("Integrity", result.integrity), ("Cost", result.cost)):
        if shown := [f"{name} {round(count, 4):,}" for name, count in counts.items() if count and name != "complete"]:
            typer.echo(f"{title}: {', '.join(shown)}")
    if gateway and gateway.has_called and not result.cost["calls"]:
        # They filled a table, which belongs to no one decision.
        spent = gateway.recordings.spent()
        typer.echo(f"Model calls so far: {spent.calls:,}{f', costing {spent.money:,.4f}' if spent.money else ''}.")
    for kind, key in (("failure", "reason"), ("rejected_action", "detail"), ("rejected_effect", "detail")):
        first = "id = (SELECT id FROM events WHERE kind = ? ORDER BY tick, id LIMIT 1)"
        for event in result.log.where(first, [kind]):
            who = "" if event.agent is None else f", agent {event.agent}"
            why = json.dumps(event.data.get(key, event.data), ensure_ascii=False)
            typer.echo(f"  First {kind.replace('_', ' ')} (tick {event.tick}{who}): {why}")
    if gateway and (caveat := synthetic_caveat(read_scenario(out / "scenario.yaml"))):
        typer.echo(caveat)
    if result.digest:
        typer.echo(f"Digest: {result.digest}")
