from copy import deepcopy

from typer.testing import CliRunner

from coding.cli import app
from simulation.api import Specification, check_specification, shipped_specification

FULL = shipped_specification().model_dump()


def full():
    return deepcopy(FULL)


def empty_items(document):
    return [(entry.item, entry.record) for entry in check_specification(Specification(**document)).empty]


def forkpoint(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
