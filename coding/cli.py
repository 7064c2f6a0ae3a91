"""The `forkpoint` command. Subcommands import what they need when they run, so that the others start quickly."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from coding.errors import Refusal
from coding.status_line import working
from simulation.cli import app as sim
from simulation.spec_cli import As, AsJson, Out, write_checklist
from simulation.spec_cli import app as spec

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(sim, name="sim")
app.add_typer(spec, name="spec")


@app.callback()
def forkpoint() -> None:
    """Audit LLM-agent social simulations against ODD+LLM, and measure which unreported choices matter."""


ShowLogs = Annotated[bool, typer.Option("--show-logs", help="Also print each process's log to standard error.")]


@app.command()
def up(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The IPv4 address to listen on.")] = "127.0.0.1",
    workers: Annotated[bool, typer.Option(help="Without them, run `forkpoint worker --both-queues` too.")] = True,
    show_logs: ShowLogs = False,
) -> None:
    """Start the site, its workers, PostgreSQL and Redis, with data under FORKPOINT_HOME."""
    from coding.site.up import up

    up(port, host, workers, show_logs)


@app.command()
def worker(
    processes: Annotated[int | None, typer.Option(min=1, help="Left out: one for each core, up to 8.")] = None,
    both_queues: Annotated[bool, typer.Option("--both-queues", help="Take imports and other short jobs too.")] = False,
    wait: Annotated[bool, typer.Option("--wait", help="Wait for the site to migrate the database.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Start nothing; fail if this home's worker is down.")] = False,
    show_logs: ShowLogs = False,
) -> None:
    """Run experiments for a site on another machine, given its DATABASE_URL, REDIS_URL and FORKPOINT_STORAGE."""
    from coding.site.up import check_worker, worker

    if check:
        check_worker(both_queues)
    else:
        worker(processes, both_queues, wait, show_logs)


@app.command()
def backup(
    target: Annotated[
        Path | None, typer.Argument(help="A folder, or a new .zip file. Left out: backups/ in FORKPOINT_HOME.")
    ] = None,
) -> None:
    """Write the database, documents and runs to one file. The site may be running or stopped."""
    from coding.backups.commands import backup

    backup(target)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `forkpoint backup` or an upgrade wrote.")],
    check: Annotated[bool, typer.Option("--check", help="Only verify the file.")] = False,
) -> None:
    """Put a backup into a site that is stopped and has no data."""
    from coding.backups.commands import restore

    restore(file, check)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, add_help_option=False)
def manage(context: typer.Context) -> None:
    """Run one of Django's management commands on this home."""
    from coding.site.manage import manage

    manage(context.args)


@app.command()
def stats(
    folder: Annotated[Path, typer.Argument(help="A folder, zip or workbook with papers, scores and decision points.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure, unrounded, as JSON.")] = False,
    all_call_sites: Annotated[bool, typer.Option("--all-call-sites", help="Not only the primary ones.")] = False,
) -> None:
    """Compute the report's statistics from exported tables, and check a release. Needs no server."""
    from coding.analysis.terminal import print_statistics

    print_statistics(folder, as_json, all_call_sites)


@app.command()
def checklist(
    folder: Annotated[Path, typer.Argument(help="A folder, zip or workbook with papers, scores and decision points.")],
    paper: Annotated[str, typer.Argument(help="The paper's key.")],
    format: As = None,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Write a referee's checklist for one coded paper. Needs no server."""
    from coding.analysis.checklist import paper_checklist
    from coding.formats.corpus_files import read_corpus_folder

    write_checklist(paper_checklist(read_corpus_folder(folder), paper), format, out, as_json)


@app.command()
def refs(
    files: Annotated[list[Path], typer.Argument(help="RIS, BibTeX, PubMed, Web of Science, EndNote, CSL or tables.")],
    dedupe: Annotated[bool, typer.Option("--dedupe", help="Show what would be merged, and what asked about.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print every field as JSON.")] = False,
) -> None:
    """Preview an import of search results. Needs no server."""
    from coding.formats.references.terminal import print_references

    print_references(files, dedupe, as_json)


@app.command()
def agreement(
    file: Annotated[Path, typer.Argument(help="A table with a row for each unit and a column for each coder.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure, unrounded, as JSON.")] = False,
    scale: Annotated[str | None, typer.Option(help="The categories, lowest first, such as 0,1,2.")] = None,
) -> None:
    """Compute kappa, alpha and AC, with intervals, from a table of ratings. Needs no server."""
    from coding.analysis.terminal import print_agreement

    print_agreement(file, as_json, scale)


@app.command()
def reset_link(username: str) -> None:
    """Print a one-time link at which that account chooses a new password. The server must be running."""
    from coding.site.manage import manage

    manage(["reset_link", "--", username])


def main() -> None:
    # These hand the terminal to other programs.
    serving = sys.argv[1:2] in (["up"], ["worker"], ["manage"])
    try:
        with nullcontext() if serving else working():
            app()
    except Refusal as refusal:
        sys.exit(str(refusal))
