import json
import subprocess
import sys
from importlib.resources import files

import pytest
from typer.testing import CliRunner

from coding.cli import app
from coding.errors import BadFile
from tests.analysis.study import assert_published_figures

STUDY = str(files("coding.reports") / "demo_data")


def stats(*arguments):
    return CliRunner().invoke(app, ["stats", *map(str, arguments)], catch_exceptions=False)


def write(folder, scores):
    (folder / "papers.csv").write_text("paper,title,venue\nP1,Invented,[bold]ACL\nP2,Invented,CHI\nP3,Invented,chi\n")
    (folder / "scores.csv").write_text("paper,coder,record,primary,item,score\n" + scores)
    return folder


def test_the_study_gives_the_published_figures_without_django():
    program = "import sys; sys.modules['django'] = None; from coding.cli import main; main()"
    run = subprocess.run([sys.executable, "-c", program, "stats", STUDY, "--json"], capture_output=True, check=True)
    assert_published_figures(json.loads(run.stdout))


def test_the_table_shows_users_text_as_typed_and_groups_spellings(tmp_path):
    result = stats(write(tmp_path, "P1,a,,,A1,2\nP2,a,,,A1,0\nP3,a,,,A1,1\n"))
    lines = [line.split()[:4] for line in result.stdout.splitlines()]
    assert ["[bold]ACL", "1", "2.00", "(1)"] in lines
    assert ["CHI", "2", "0.50", "(2)"] in lines
    assert "no decision_points table" in result.stderr


def test_a_switch_counts_every_call_site(tmp_path):
    write(tmp_path, "P1,a,act,yes,DB-1,2\nP1,a,reflect,no,DB-1,0\n")
    means = [
        json.loads(stats(tmp_path, "--json", *more).stdout)["layers"]["binding"] for more in ([], ["--all-call-sites"])
    ]
    assert [(mean["mean"], mean["n"]) for mean in means] == [(2, 1), (1, 2)]


def test_tables_without_scores_still_print(tmp_path):
    assert "0 papers" in stats(write(tmp_path, "")).stdout


def test_a_bad_score_names_its_file_and_line(tmp_path):
    with pytest.raises(BadFile, match="scores.csv, line 2"):
        stats(write(tmp_path, "P1,a,,,A1,3\n"))
