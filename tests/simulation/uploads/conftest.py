import pytest


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch):
    """Adds a file to the operator's folder, which starts empty."""
    root = tmp_path / "installed"
    root.mkdir()
    monkeypatch.setenv("FORKPOINT_INSTALLED", str(root))
    monkeypatch.delenv("FORKPOINT_ENDPOINTS", raising=False)

    def add(name, text):
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)

    return add
