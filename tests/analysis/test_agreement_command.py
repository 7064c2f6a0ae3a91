import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from coding.cli import app
from coding.errors import Refusal

SHARED = Path(__file__).parents[3] / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared/data is absent")
CLEAN = "unit,a,b\n1,0,0\n2,1,2\n3,2,2\n4,1,1\n5,0,\n6,0,1\n"


def run(file, *options):
    return CliRunner().invoke(app, ["agreement", str(file), *options], catch_exceptions=False).stdout


@pytest.fixture
def figures(tmp_path):
    def read(text, *options):
        (file := tmp_path / "ratings.csv").write_text(text)
        return json.loads(run(file, "--json", *options))

    return read


@needs_shared
def test_every_published_example_is_reproduced():
    expected = list(csv.DictReader((SHARED / "agreement" / "expected.csv").read_text().splitlines()))
    found = {file: json.loads(run(SHARED / "agreement" / file, "--json")) for file in {row["file"] for row in expected}}
    assert len(expected) >= 18
    for row in expected:
        assert found[row["file"]][row["statistic"]] == pytest.approx(float(row["expected"]), abs=0.001), row


@needs_shared
def test_the_faults_reported_in_other_tools_are_absent():
    assert json.loads(run(SHARED / "reported" / "08_blank_is_not_a_score.csv", "--json"))["alpha_nominal"] == 1
    alike = json.loads(run(SHARED / "reported" / "10_all_zero.csv", "--json"))
    assert (alike["percent"], alike["cohen_kappa"], alike["alpha_ordinal"]) == (1, None, None)


def test_a_blank_is_not_a_score(figures):
    found = figures("unit,a,b,c\n1,0,0,\n2,2,,2\n3,,1,1\n")
    assert (found["alpha_nominal"], found["categories"]) == (1, [0, 1, 2])


def test_when_every_rating_is_the_same_kappa_and_alpha_are_undefined_with_the_reason(tmp_path):
    (file := tmp_path / "alike.csv").write_text("a,b\n0,0\n0,0\n")
    printed = run(file)
    assert "100.0%" in printed and printed.count("undefined") == 7 and "Every rating is the same" in printed


def test_the_scale_gives_the_categories_that_nobody_used(figures):
    table = "a,b\n0,0\n0,1\n1,1\n1,1\n"
    # Shares of 3/8 and 5/8 give chance agreement of 15/32 over two categories, and half of that over three.
    assert figures(table)["ac1"] == pytest.approx((3 / 4 - 15 / 32) / (1 - 15 / 32))
    assert figures(table, "--scale", "0,1,2")["ac1"] == pytest.approx((3 / 4 - 15 / 64) / (1 - 15 / 64))


def test_words_have_an_order_only_if_the_scale_gives_one(figures):
    words = "a,b\nLow,low\nmid,High\nhigh,high\nmid,mid\nlow,\nlow,mid\n"
    assert figures(words)["undefined"]["alpha_ordinal"] == "The categories have no order."
    assert figures(words, "--scale", "low,mid,high")["alpha_ordinal"] == pytest.approx(figures(CLEAN)["alpha_ordinal"])


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace("2;2", "2,0;2.0"),
        "Second round\n\n" + CLEAN.replace("unit", "Unit") + ",,\n",
        CLEAN.replace("unit", "").replace("5,0,", "5,0,NA"),
        "b,a\n1,0\n,0\n1,1\n2,2\n2,1\n0,0\n",
    ],
)
def test_a_table_as_people_save_it_gives_the_same_figures_and_intervals(figures, saved):
    assert figures(saved) == figures(CLEAN)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (CLEAN, ["--scale", "0,1"], r'line 4: a "2" is not on the scale'),
        (CLEAN, ["--scale", "0,0"], "different categories"),
        (CLEAN.replace("4,1,1", "4,1,?"), [], r'line 5: "\?" is not a number'),
        ("paper,item,a,b\n1,1,0,0\n", [], "would count as a coder"),
        ("unit,a\n1,0\n", [], "two or more coders"),
        ("unit,a,b\n1,0,\n2,,1\n", [], "no unit has ratings from two"),
        ("unit,a,b\n", [], "no unit has ratings from two"),
        ("0,0\n1,1\n0,1\n", [], "first row looks like ratings"),
        ("no,a,b\n" + "".join(f"{n},0,1\n" for n in range(20)), [], "looks like the units' names"),
    ],
)
def test_a_bad_table_is_refused_with_its_line_and_cause(figures, table, options, message):
    with pytest.raises(Refusal, match=message):
        figures(table, *options)
