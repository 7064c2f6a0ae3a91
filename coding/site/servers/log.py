"""A process's log file, kept to a bounded size."""

import os
import shutil
from pathlib import Path

MOST_BYTES = 10_000_000


class Log:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._start = self._shown = self._size()

    def restart(self) -> None:
        self._start = self._size()

    def since_start(self) -> list[str]:
        return self._read(self._start).decode(errors="replace").splitlines()

    def unseen(self) -> list[str]:
        """The whole lines written since the last call."""
        lines, newline, _ = self._read(self._shown).rpartition(b"\n")
        self._shown += len(lines + newline)
        return lines.decode(errors="replace").splitlines()

    def rotate(self) -> None:
        """Copied and emptied, not renamed: the process and its children keep the file open, and append to it."""
        if self._size() > MOST_BYTES:
            shutil.copy(self.path, f"{self.path}.1")
            os.truncate(self.path, 0)
            self._start = self._shown = 0

    def _size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def _read(self, position: int) -> bytes:
        if self._size() <= position:
            return b""
        with self.path.open("rb") as file:
            file.seek(position)
            return file.read()
