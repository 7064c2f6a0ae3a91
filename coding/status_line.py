"""A sign of life on a terminal, from a command's start until it first has something of its own to show."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from typing import Any, TextIO, cast


@contextmanager
def working() -> Iterator[None]:
    # With its output piped, the next program in the pipe may be using the terminal.
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        yield
        return
    terminal = sys.stderr

    @cache
    def erase() -> None:
        print("\33[K", end="", file=terminal, flush=True)

    class Erasing:
        def __init__(self, stream: TextIO) -> None:
            self._stream = stream

        def __getattr__(self, name: str) -> Any:
            if name in ("write", "writelines", "buffer"):
                erase()
            return getattr(self._stream, name)

    print("Working...", end="\r", file=terminal, flush=True)
    try:
        with redirect_stdout(cast(TextIO, Erasing(sys.stdout))), redirect_stderr(cast(TextIO, Erasing(terminal))):
            yield
    finally:
        erase()
