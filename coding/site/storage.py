"""Where stored files go: the home's own folder, or what FORKPOINT_STORAGE names, which other machines can share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from coding.errors import Refusal

MARK = "forkpoint.txt"


def backend(address: str) -> dict[str, Any]:
    """Django's setting for `s3://BUCKET/PREFIX`, or for a folder. boto3 reads its own keys, region and endpoint."""
    if address.startswith("s3://"):
        bucket, _, prefix = address.removeprefix("s3://").partition("/")
        # As on a disk, two uploads of one name are two files. Large files are read through the disk, not memory.
        options = {"bucket_name": bucket, "location": prefix.strip("/"), "file_overwrite": False}
        return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options | {"max_memory_size": 2**25}}
    folder = Path(address).expanduser()
    if address and not folder.is_absolute():
        raise Refusal("FORKPOINT_STORAGE must be s3://BUCKET, s3://BUCKET/PREFIX or the full path of a folder.")
    options = {"location": str(folder)} if address else {}
    return {"BACKEND": "django.core.files.storage.FileSystemStorage", "OPTIONS": options}


def mark() -> None:
    with _answering():
        if not default_storage.exists(MARK):
            default_storage.save(MARK, ContentFile(b"A Forkpoint site keeps its files here.\n"))


def require_marked() -> None:
    """A worker that stored its results anywhere else would lose them."""
    with _answering():
        marked = default_storage.exists(MARK)
    if not marked:
        raise Refusal("This worker cannot see the site's files. Give it and the site the same FORKPOINT_STORAGE.")


@contextmanager
def _answering() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each back end has errors of its own.
        raise Refusal(f"Files cannot be kept where FORKPOINT_STORAGE says.\nCause: {error}") from error
