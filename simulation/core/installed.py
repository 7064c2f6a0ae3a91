"""What the machine's operator has installed. A confined scenario reaches a file only by its name in these lists."""

import os
from pathlib import Path
from typing import Literal

from simulation.core.errors import ScenarioError, unknown

SETTING = "FORKPOINT_INSTALLED"
SHIPPED = Path(__file__).resolve().parents[1] / "examples"

Shelf = Literal["plugins", "scripts", "models", "data", "scenarios", "plans"]
_NOUNS = {"plugins": "plugin", "scripts": "script", "models": "scripted model", "data": "data file"}
_FILES = {"plugins": "*.py", "models": "*.py", "scenarios": "*.yaml", "plans": "*.yaml"}


def installed(shelf: Shelf) -> dict[str, Path]:
    """The files in that subfolder of FORKPOINT_INSTALLED, by name. Only data keeps its ending."""
    folders = [SHIPPED] if shelf == "plugins" else []
    if root := os.environ.get(SETTING):
        if not Path(root).is_dir():
            raise ScenarioError(SETTING, "this setting does not name a folder")
        folders.append(Path(root).resolve() / shelf)
    files = (file for folder in folders for file in sorted(folder.glob(_FILES.get(shelf, "*"))))
    return {
        file.name if shelf == "data" else file.stem: file
        for file in files
        if file.is_file() and not file.name.startswith((".", "_"))
    }


def installed_file(shelf: Shelf, name: str, path: str) -> Path:
    """A name is only ever looked up, and never joined to a folder."""
    files = installed(shelf)
    if name not in files:
        cause = unknown(f"installed {_NOUNS[shelf]}", name, files)
        raise ScenarioError(path, f"an upload cannot name a file, a command or a URL, only what is installed: {cause}")
    return files[name]
