"""`forkpoint refs`: what an import would do."""

import json
import sys
from pathlib import Path
from typing import Any

from coding.errors import BadFile
from coding.formats.references.duplicates import find_duplicates
from coding.formats.references.reading import Reading, read_references


def print_references(paths: list[Path], dedupe: bool, as_json: bool) -> None:
    readings = [_read(path) for path in paths]
    references = [reference for reading in readings for reference in reading.references]
    files = [reading.file for reading in readings for _ in reading.references]
    result: dict[str, Any] = {
        "records": [
            {name: getattr(reference, name) for name in reference.__slots__}
            | {"doi": reference.doi or None, "votes": [vote._asdict() for vote in reference.votes], "file": file}
            for file, reference in zip(files, references, strict=True)
        ],
        "rejected": [{"file": each.file, **entry._asdict()} for each in readings for entry in each.rejected],
        "notes": [f"{reading.file}: {note}" for reading in readings for note in reading.notes],
    }
    if dedupe:
        found = find_duplicates(references)
        result["duplicates"] = sorted(map(sorted, found.groups))
        result["review"] = [[link.first, link.second] for link in found.review]
        result["review_reasons"] = [link.reason for link in found.review]
    text = json.dumps(result) if as_json else _report(readings, result)
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))  # Not every terminal is UTF-8.


def _read(path: Path) -> Reading:
    try:
        return read_references(str(path), path.read_bytes())
    except OSError as error:
        raise BadFile(str(path), None, f"{error.strerror}.") from None


def _report(readings: list[Reading], result: dict[str, Any]) -> str:
    def row(index: int) -> str:
        record = result["records"][index]
        author = (record["authors"] or [""])[0]
        return f"{index:>6}  {record['year'] or '':4}  {author:20.20}  {record['title']}"

    lines = [f"{'#':>6}  Year  {'First author':20}  Title", *map(row, range(len(result["records"])))]
    for group in result.get("duplicates", ()):
        lines += ["", "Would merge:", *map(row, group)]
    for pair, reason in zip(result.get("review", ()), result.get("review_reasons", ()), strict=True):
        lines += ["", f"Would ask. {reason}:", *map(row, pair)]
    lines += ["", *result["notes"]]
    lines += [f"Rejected: {each['file']}, line {each['line']}: {each['reason']}" for each in result["rejected"]]
    lines += [
        f"{each.file} ({each.format}): {len(each.references):,} read, {len(each.rejected):,} rejected"
        for each in readings
    ]
    if "duplicates" in result:
        merged = sum(len(group) - 1 for group in result["duplicates"])
        left, asked = len(result["records"]) - merged, len(result["review"])
        lines.append(f"Duplicates: {merged:,}. Left: {left:,}. Pairs to review: {asked:,}.")
    return "\n".join(lines)
