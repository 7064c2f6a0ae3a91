"""`format_1.zip` is a synthetic release that is never made again: every later version must still open it."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from coding.analysis.terminal import print_statistics
from coding.errors import Refusal
from coding.releases.opening import open_release
from tests.releases.scenes import api, unzipped

FORMAT_1 = Path(__file__).parent / "inputs" / "format_1.zip"


@pytest.fixture
def folder(tmp_path):
    zipfile.ZipFile(FORMAT_1).extractall(tmp_path)
    return tmp_path


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


def failed_check(folder, capsys):
    with pytest.raises(Refusal, match="DO NOT match"):
        print_statistics(folder, True, False)
    return json.loads(capsys.readouterr().out)["release"]


def test_the_command_finds_that_a_release_matches():
    run = subprocess.run([Path(sys.executable).with_name("forkpoint"), "stats", FORMAT_1], capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert run.stdout.endswith(b"Release 1: the recomputed figures match. The checksums match.\n")


def test_an_added_file_and_another_choice_of_call_sites_do_not_matter(folder, capsys):
    (folder / ".DS_Store").write_text("x")
    print_statistics(folder, True, True)
    assert json.loads(capsys.readouterr().out)["release"]["matches"]


@pytest.mark.parametrize(
    ("file", "figure"), [("scores.csv", "items.A1.mean"), ("first_ratings.csv", "reliability.overall.percent")]
)
def test_a_changed_score_is_found(folder, capsys, file, figure):
    edit(folder / file, b"A1,scored,2", b"A1,scored,1")
    check = failed_check(folder, capsys)
    assert check["altered_files"] == {file: "changed"}
    assert figure in check["differing_figures"]


def test_a_missing_figure_fails_the_checksums_alone(folder, capsys):
    (folder / "figures" / "flow.pdf").unlink()
    check = failed_check(folder, capsys)
    assert (check["figures_match"], check["altered_files"]) == (True, {"figures/flow.pdf": "missing"})


def test_a_later_format_asks_for_a_later_version(folder):
    edit(folder / "manifest.json", b'"format": 1', b'"format": 99')
    with pytest.raises(Refusal, match="format 99, and needs a later version"):
        print_statistics(folder, False, False)


def test_it_opens_as_a_project_also_when_zipped_again_but_not_when_edited(outsider, tmp_path):
    files = unzipped(FORMAT_1.read_bytes())

    def opened():
        with zipfile.ZipFile(tmp_path / "again.zip", "w") as archive:
            for name, data in files.items():
                archive.writestr(f"folder/{name}", data)
        return open_release(outsider, "again.zip", (tmp_path / "again.zip").read_bytes())

    assert api(opened(), "statistics/").json()["scopes"] == json.loads(files["statistics.json"])["scopes"]
    files["scores.csv"] += b"\n"
    with pytest.raises(Refusal, match="scores.csv is changed"):
        opened()
    assert outsider.memberships.count() == 1
