from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from coding.projects.accounts import reset_link


class Command(BaseCommand):
    help = "Print a one-time link at which an account chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, username: str, **options: Any) -> None:
        self.stdout.write((settings.FORKPOINT_URL or "http://127.0.0.1:8000") + reset_link(None, username))
        port = "" if settings.FORKPOINT_URL else " Change the port if the server uses another."
        self.stderr.write(f"The link works once, within 24 hours.{port}", style_func=str)
