from types import SimpleNamespace

from coding.releases import building


def test_the_largest_tables_of_runs_make_way_until_the_release_can_be_opened(monkeypatch):
    monkeypatch.setattr(building, "Limit", SimpleNamespace(UNPACKED=SimpleNamespace(most=1000)))
    sizes = {"scores.csv": 600, "experiments/1/runs.csv": 100, "experiments/2/runs.csv": 500}
    files = {name: b"x" * size for name, size in sizes.items()}
    assert building._runs_without_room(files) == ["experiments/2/runs.csv"]
    assert building._runs_without_room(files | {"scores.csv": b""}) == []
