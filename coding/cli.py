"""The `forkpoint` command. Subcommands import what they need when they run, so that the others start quickly."""

import sys

import typer

from coding.errors import Refusal

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def forkpoint() -> None:
    """Audit LLM-agent social simulations against ODD+LLM, and measure which unreported choices matter."""


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, add_help_option=False)
def manage(context: typer.Context) -> None:
    """Run one of Django's management commands on this home."""
    from coding.site.manage import manage

    manage(context.args)


def main() -> None:
    try:
        app()
    except Refusal as refusal:
        sys.exit(str(refusal))
