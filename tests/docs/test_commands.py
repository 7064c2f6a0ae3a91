"""Every command in the manual is parsed. Each that needs no key, download or site of its own is also run."""

import re
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
import typer

from coding.cli import app
from coding.planning.models import Draft
from coding.projects.accounts import create_token
from coding.reports.demo import DATA
from simulation.api import dump_instrument, shipped_instrument
from tests.cast import assigned
from tests.manual import PAGES, ROOT, blocks, commands, lines, run
from tests.planning.scenes import coded, piloted
from tests.references.scenes import ECHO, ris

OF_THE_SCRIPT = {"test", "lock", "local", "bench"}
# tests/site and tests/backups run these, each on a site of its own.
OF_A_SITE = {"up", "worker", "manage", "backup", "restore", "reset-link"}
NEEDS_A_MODEL = re.compile("anthropic|HuggingFaceTB|runs/small")
# Their own tests run these, and check what the page says of the results.
WORKED_EXAMPLES = {"plugins.md", "reruns.md", "simulation.md", "specifications.md"}


def passed_on(page):
    for arguments in commands(page):
        if not arguments or arguments[0].startswith("--"):
            yield ["up", *arguments]
        elif arguments[0] not in OF_THE_SCRIPT:
            yield arguments


def runnable(page):
    return [each for each in passed_on(page) if each[0] not in OF_A_SITE and not NEEDS_A_MODEL.search(" ".join(each))]


def test_every_command_and_option_exists():
    for arguments in (each for page in PAGES for each in passed_on(page)):
        command, rest = typer.main.get_command(app), list(arguments)
        while hasattr(command, "commands"):
            command = command.commands[rest.pop(0)]
        context = command.context_class(command, **command.context_settings)
        _, left_over, _ = command.make_parser(context).parse_args(rest)
        assert not left_over or context.allow_extra_args, arguments


@pytest.fixture
def in_a_readers_folder(tmp_path, monkeypatch):
    """With the files that the pages suppose their reader to have."""
    monkeypatch.chdir(tmp_path)
    for folder in ("audit", "export", "FOLDER"):
        Path(folder).mkdir()
        for table in ("papers.csv", "scores.csv", "decision_points.csv"):
            shutil.copy(DATA / table, folder)
    shutil.copy(ROOT / "tests/releases/inputs/format_1.zip", "audit-release-1.zip")
    Path("odd-llm-v1.yaml").write_text(dump_instrument(shipped_instrument()))
    for table in ("ratings.csv", "units.csv"):
        Path(table).write_text("first,second\n0,0\n1,2\n2,2\n1,1\n")
    Path("scopus.ris").write_bytes(ris(ECHO))
    Path("arxiv.bib").write_text(f"@misc{{echo, title={{{ECHO['TI']}}}, year=2024}}")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page not in WORKED_EXAMPLES and (runnable(page) or blocks(page, "python"))]
)
def test_a_pages_commands_and_python_run(page, in_a_readers_folder):
    if page == "multiverse.md":
        run(["sim", "multiverse", "naming_game", "--seeds", "8", "--workers", "1", "--out", "DIR"])
        shutil.copytree(next(Path("DIR/arms").iterdir()), "DIR/arms/NAME")
    for arguments in runnable(page):
        run(arguments)
    for code in blocks(page, "python"):
        Path("example.py").write_text(code)
        runpy.run_path("example.py", run_name="__main__")


def test_the_api_examples_run_in_a_shell(live_server, admin, coder):
    sheet, point = assigned(admin, admin), coded(admin, coder)["memory format"]
    key = create_token(admin.user, "Manual")[1]
    real = {
        "http://127.0.0.1:8000": live_server.url,
        "projects/1/": f"projects/{admin.project_id}/",
        "Token KEY": f"Token {key}",
        "sheets/29/": f"sheets/{sheet.pk}/",
        '"paper": 12': f'"paper": {point.sheet.paper_id}',
        '"id": 40': f'"id": {point.pk}',
    }
    defined = re.search(r"^api\(\).*?; }$", blocks("api.md", "sh")[0], re.MULTILINE | re.DOTALL)[0]
    for line in (line for page in PAGES for line in lines(page) if re.match(r"api |curl .*/api/", line)):
        # The example scores only two items, so the others are set aside while it submits.
        sheet.version.items.exclude(key__in=["A1", "A8"]).update(retired=line.endswith("/submit/"))
        if draft := Draft.objects.first():
            real["drafts/1/"] = f"drafts/{draft.pk}/"
            if "/launch/" in line:
                piloted(admin, draft)
        script = f'KEY={key}\ncurl() {{ command curl --noproxy "*" --fail-with-body "$@"; }}\n{defined}\n{line}'
        for example, own in real.items():
            script = script.replace(example, own)
        done = subprocess.run(["sh", "-c", script], capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
    sheet.refresh_from_db()
    assert sheet.submitted_at and Draft.objects.get().experiment
