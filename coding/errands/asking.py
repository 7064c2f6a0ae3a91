"""What an errand's function takes and gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpResponse

from coding.progress import Tell, untold
from coding.projects.models import Member, User

# Zips and workbooks of scores unpack to about this many times their size.
_PACKED = 15


@dataclass(frozen=True)
class Outcome:
    """A page shows `message` at `address`, and the API answers `result`. Or else both hand over `download`."""

    message: str = ""
    address: str = ""
    result: Any = None
    download: HttpResponse | None = None
    sheets: list[int] = field(default_factory=list)  # Those that the download shows.


@dataclass(frozen=True)
class Asked:
    function: Callable[["Asked"], Outcome]
    title: str
    by: Member | User
    files: Mapping[str, bytes] = field(default_factory=dict)
    arguments: Mapping[str, Any] = field(default_factory=dict)  # As JSON can hold them.
    tell: Tell = untold

    @property
    def member(self) -> Member:
        assert isinstance(self.by, Member)
        return self.by

    @property
    def user(self) -> User:
        user = self.by.user if isinstance(self.by, Member) else self.by
        assert user
        return user

    @property
    def size(self) -> int:
        """Roughly, the bytes that there are to read."""
        return sum(len(data) * (_PACKED if data.startswith(b"PK\3\4") else 1) for data in self.files.values())
