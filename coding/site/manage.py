"""Django's management commands, run on the home's database."""

from django.core.management import execute_from_command_line
from django.db import OperationalError

from coding.errors import Refusal
from coding.site.servers.environment import configure


def manage(arguments: list[str]) -> None:
    configure()
    try:
        execute_from_command_line(["forkpoint manage", *arguments])
    except OperationalError as error:
        raise Refusal(f"The database did not answer. Is `forkpoint up` running?\nCause: {error}") from error
