"""The manual's code blocks, and the one way in which tests run them."""

import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from coding.cli import app

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text(), re.DOTALL)


def lines(page):
    return "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()


def commands(page):
    """The arguments of each `forkpoint` command, which `./run` passes on."""
    text = "\n".join(lines(page))
    for name, value in re.findall(r'^(\w+)="([^"]*)"', text, re.MULTILINE):
        text = text.replace(f"${name}", " ".join(value.split()))
    return [shlex.split(line, comments=True) for line in re.findall(r"^(?:forkpoint|\./run)\b(.*)", text, re.MULTILINE)]


def run(arguments):
    done = CliRunner().invoke(app, arguments)
    assert done.exit_code == 0, f"{shlex.join(arguments)}\n{done.output}"
    return done
