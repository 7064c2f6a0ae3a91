"""Keeps `./run bench` in step with the product. Nothing here depends on how long anything takes."""

from benchmarks.features import offline, reads, table, writes
from benchmarks.features.scene import Scene
from benchmarks.features.timing import JOB, NONE, SIGN, Case, Timing, measure

TRIED = {
    ("sheets:sheet", "page"),
    ("reports:statistics", "API"),
    ("references:review", "page"),
    ("Save a score", "API"),
    ("Import scores", "API"),
    ("Undo an import of references", "page"),
    ("forkpoint --help", "command"),
    ("corpus_statistics", "Python"),
}


def test_every_address_has_a_row_of_the_scene_for_each_argument():
    arguments = {name for _, names in reads.routes() for name in names}
    assert "sheet_id" in arguments
    assert arguments - {*dir(Scene), *reads.CONSTANTS, "file"} == set()


def test_a_case_of_each_kind_runs(db, tmp_path, monkeypatch):
    monkeypatch.setattr(Scene, "experiment_id", None)  # Its workers' connections would need a committed database.
    scene, cases = Scene(0.02, tmp_path), [*reads.cases(), *writes.cases(), *offline.cases()]
    timings = [measure(case, scene, budget=0) for case in cases if (case.feature, case.interface) in TRIED]
    assert [each.error for each in timings] == [""] * len(TRIED)
    assert {SIGN, NONE, "status line"} <= {each.progress for each in timings}


def test_long_silent_waits_and_steep_growth_are_flagged():
    def row(progress, usual, large):
        return table.Row(Case("Feature", "page", None), Timing(progress, usual), Timing(progress, large))

    rows = [row(NONE, 0.1, 0.3), row(SIGN, 0.1, 0.3), row(SIGN, 1, 4), row(JOB, 1, 10), row(JOB, 1, 20)]
    assert [each.flags for each in rows] == [["no progress"], [], ["needs a job"], [], ["outgrows its input"]]
    assert "| Feature | page | 1.0 s | 20.0 s | 20.0 |" in table.as_markdown(rows)
    assert table.as_text(rows).count("\n") == 5 and table.verdict(rows) == "5 cases, 3 flagged."
