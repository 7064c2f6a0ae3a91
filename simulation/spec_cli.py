"""`forkpoint spec`. Commands import what they need when they run, so that help is quick."""

import json
import os
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simulation.cli import reported

if TYPE_CHECKING:
    from simulation.protocol.checklist import Checklist
    from simulation.protocol.formats import Format
    from simulation.protocol.specification import Specification

app = typer.Typer(
    no_args_is_help=True, help="Write, check, render and compare ODD+LLM specifications. Needs no server."
)


class Written(StrEnum):
    markdown = "markdown"
    html = "html"
    latex = "latex"


File = Annotated[Path, typer.Argument(metavar="FILE", help="A specification, or a run's folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
As = Annotated[Written | None, typer.Option("--format", help="Left out: as --out's ending says, or else Markdown.")]
Out = Annotated[Path | None, typer.Option("--out", "-o", help="Write to this file, and not to standard output.")]

_ENDINGS: dict[str, "Format"] = {".html": "html", ".htm": "html", ".tex": "latex"}


@app.command()
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to create.")],
    source: Annotated[
        str | None, typer.Option("--from", help="A scenario, an example's name, a run's folder or a specification.")
    ] = None,
) -> None:
    """Start a specification, with each item's guidance as comments. It never overwrites a file."""
    from simulation.core.errors import ScenarioError
    from simulation.protocol.template import template

    with reported():
        if file.exists():
            raise ScenarioError(str(file), "is already there; choose another name")
        text = template(None if source is None else _started_from(source, file.resolve().parent))
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as opened:
            opened.write(text)
    typer.echo(f"Wrote {file}. `forkpoint spec check` lists what it lacks.")


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Specifications, or runs' folders.")],
    as_json: AsJson = False,
) -> None:
    """List what each item still lacks. The exit status is 1 unless every file meets the minimum disclosure."""
    from simulation.core.errors import SimulationError
    from simulation.protocol.check import check_specification
    from simulation.protocol.running import why_it_cannot_run
    from simulation.protocol.terminal import check_lines

    results: list[dict[str, Any]] = []
    for file in files:
        try:
            spec = _read(file)
        except SimulationError as error:
            _echo(str(error), err=True)
            results.append({"file": str(file), "minimum_met": False, "error": str(error)})
            continue
        found, obstacle = check_specification(spec), why_it_cannot_run(spec) if spec.simulation else ""
        results.append({"file": str(file), **found.document(), "cannot_run": obstacle})
        if not as_json:
            _echo("\n" * (len(results) > 1) + "\n".join(check_lines(str(file), found, obstacle)))
    if as_json:
        typer.echo(json.dumps(results if len(files) > 1 else results[0], indent=2))
    raise typer.Exit(0 if all(result["minimum_met"] for result in results) else 1)


@app.command()
def render(file: File, format: As = None, out: Out = None) -> None:
    """Write the appendix for a paper."""
    from simulation.protocol.appendix import render_specification

    with reported():
        _write(render_specification(_read(file), _format(format, out)), out)


@app.command()
def checklist(file: File, format: As = None, out: Out = None, as_json: AsJson = False) -> None:
    """Write a referee's checklist: the minimum disclosure, and the questions to put to the authors."""
    from simulation.protocol.checklist import checklist_of

    with reported():
        found = checklist_of(_read(file))
    write_checklist(found, format, out, as_json)


def write_checklist(found: "Checklist", format: Written | None, out: Path | None, as_json: bool) -> None:
    from simulation.protocol.checklist import render_checklist

    text = json.dumps(found.document(), indent=2) + "\n" if as_json else render_checklist(found, _format(format, out))
    with reported():
        _write(text, out)


@app.command()
def diff(first: File, second: File, as_json: AsJson = False) -> None:
    """Compare two specifications item by item."""
    from simulation.protocol.diff import diff_specifications
    from simulation.protocol.terminal import diff_lines

    with reported():
        differences = diff_specifications(_read(first), _read(second))
    _echo(
        json.dumps([asdict(each) for each in differences], indent=2) if as_json else "\n".join(diff_lines(differences))
    )


@app.command()
def schema() -> None:
    """Print the JSON Schema of a specification."""
    from simulation.protocol.json_schema import schema_text

    typer.echo(schema_text(), nl=False)


def _read(path: Path) -> "Specification":
    from simulation.protocol.specification_file import SHIPPED, read_specification_file

    if path.is_dir():
        from simulation.protocol.describing import specification_of_run

        return specification_of_run(path)
    return read_specification_file(path if path.exists() else SHIPPED.get(str(path), path))


def _started_from(source: str, home: Path) -> "Specification":
    from simulation.protocol.describing import specification_of
    from simulation.protocol.finding import find_scenario, specification_file

    path = Path(source) if Path(source).is_dir() else specification_file(source)
    spec = _read(path) if path else specification_of(find_scenario(source)[0])
    folder = Path() if path is None else path if path.is_dir() else path.parent
    # With no folder of its own, only a specification that is being copied can have files beside it.
    if not spec.simulation.get("folder") and not (spec.simulation and Path(source).is_file() and path):
        return spec
    # From the new file, so that it can be moved or shared with the files that it names.
    start = os.path.relpath((folder / (spec.simulation.get("folder") or "")).resolve(), home)
    rest = {key: part for key, part in spec.simulation.items() if key != "folder"}
    return spec.model_copy(update={"simulation": rest if start == "." else {"folder": start} | rest})


def _format(chosen: Written | None, out: Path | None) -> Any:
    return chosen.value if chosen else _ENDINGS.get(out.suffix.lower() if out else "", "markdown")


def _write(text: str, out: Path | None) -> None:
    from simulation.core.errors import ScenarioError

    if out is None:
        typer.echo(text, nl=False)
    elif out.suffix.lower() in (".yaml", ".yml"):
        raise ScenarioError(str(out), "is named like a specification, which this would replace; choose another ending")
    else:
        out.write_text(text, encoding="utf-8")


def _echo(text: str, err: bool = False) -> None:
    from simulation.protocol.pages import visible

    typer.echo(visible(text), err=err)
