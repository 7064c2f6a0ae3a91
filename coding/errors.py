"""The errors that a person is shown. Pages, the API and the command line each present them in one place."""


class Refusal(Exception):
    """A request that cannot be honoured. The message says why and what to do, and nothing was changed."""


class BadFile(Refusal):
    """A file that cannot be read as it stands."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(f"{file}, line {line}: {cause}" if line else f"{file}: {cause}")
        self.file, self.line, self.cause = file, line, cause


class Conflict(Refusal):
    """A write based on something that has changed since it was read. `current` is what is stored now."""

    def __init__(self, message: str, current: object = None) -> None:
        super().__init__(message)
        self.current = current
