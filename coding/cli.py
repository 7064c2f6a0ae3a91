"""The `forkpoint` command. Subcommands import what they need when they run, so that the others start quickly."""

import sys

import typer

from coding.errors import Refusal

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def forkpoint() -> None:
    """Audit LLM-agent social simulations against ODD+LLM, and measure which unreported choices matter."""


def main() -> None:
    try:
        app()
    except Refusal as refusal:
        sys.exit(str(refusal))
