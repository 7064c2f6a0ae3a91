"""A release as a folder or a zip: packing it, opening it, and checking it against itself. It needs no server."""

import io
import json
import math
import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from coding.analysis.item_map import item_map
from coding.analysis.ratings import read_ratings
from coding.analysis.reliability import compare, summarise_reliability
from coding.analysis.statistics import Statistics, corpus_statistics
from coding.analysis.summary import Summary, summarise
from coding.errors import BadFile
from coding.formats.corpus import Corpus
from coding.formats.corpus_files import zip_members
from coding.releases.experiments import read_experiments
from simulation.api import instrument_sha256

# Raise this when an earlier version would misread a release or drop part of it, and go on reading every earlier format.
FORMAT = 2
MANIFEST, CHECKSUMS, FIGURES = "manifest.json", "SHA256SUMS", "statistics.json"


def json_bytes(content: Any) -> bytes:
    return (json.dumps(content, indent=2, ensure_ascii=False, allow_nan=False) + "\n").encode()


def with_checksums(files: Mapping[str, bytes]) -> dict[str, bytes]:
    sums = "".join(f"{sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return {**files, CHECKSUMS: sums.encode()}


def pack(files: Mapping[str, bytes], at: datetime) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name, (at.year, at.month, at.day, at.hour, at.minute, at.second))
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return output.getvalue()


def recompute(corpus: Corpus, files: Mapping[str, bytes]) -> tuple[Statistics, Summary]:
    """Every figure of a release, from its tables alone. `reliability` is None where no paper was double-coded."""
    statistics, ratings = corpus_statistics(corpus, False), read_ratings(files, corpus.instrument)
    reliability = summarise_reliability(compare(ratings)) if ratings else None
    effects = [effect for each in read_experiments(files) for effect in each.effects]
    return statistics, summarise(statistics) | {
        "reliability": reliability,
        "effects": [each.model_dump(exclude={"url"}) for each in effects],
        "item_map": item_map(statistics.counted, effects),
    }


@dataclass(frozen=True)
class Opened:
    files: Mapping[str, bytes]
    manifest: dict[str, Any]

    def altered(self) -> dict[str, str]:
        """The files that are "missing" or "changed". Files that have been added are no part of the release."""
        listed = re.findall(r"^(\w{64}) [ *](.+?)\r?$", self.files.get(CHECKSUMS, b"").decode(errors="replace"), re.M)
        sums = {name: digest for digest, name in listed}
        return {
            name: "changed" if name in self.files else "missing"
            for name in dict.fromkeys([MANIFEST, *self.manifest["files"], *sums])
            if name not in self.files or sha256(self.files[name]).hexdigest() != sums.get(name)
        }

    def check(self, corpus: Corpus) -> Summary:
        """The figures that only a release gives, recomputed, and under `release` what does and does not match."""
        summary = json.loads(json_bytes(recompute(corpus, self.files)[1]))
        differing = list(_differences(_json(self.files, FIGURES), summary, ""))
        if instrument_sha256(corpus.instrument) != self.manifest["instrument"].get("sha256"):
            differing.append("instrument.sha256")
        altered = self.altered()
        check = {
            "number": self.manifest["number"],
            "format": self.manifest["format"],
            "matches": not differing and not altered,
            "figures_match": not differing,
            "checksums_match": not altered,
            "differing_figures": differing,
            "altered_files": altered,
        }
        return {key: summary[key] for key in ("reliability", "effects", "item_map")} | {"release": check}


def open_path(path: Path) -> Opened | None:
    """None for a folder or a file that is not a release."""
    if path.is_file():
        return open_zip(path.name, path.read_bytes()) if path.suffix.lower() == ".zip" else None
    if not (path / MANIFEST).is_file() or not (path / CHECKSUMS).is_file() and not (path / FIGURES).is_file():
        return None
    return _opened({each.relative_to(path).as_posix(): each.read_bytes() for each in path.rglob("*") if each.is_file()})


def open_zip(file: str, data: bytes) -> Opened | None:
    """Also one that has been unpacked and zipped again inside a folder."""
    members = zip_members(file, data, lambda name: True)
    roots = [name.removesuffix(MANIFEST) for name in members if name.rpartition("/")[2] == MANIFEST]
    root = min(roots, key=len, default="")
    files = {name.removeprefix(root): content for name, content in members.items() if name.startswith(root)}
    return _opened(files) if roots and (CHECKSUMS in files or FIGURES in files) else None


def _opened(files: Mapping[str, bytes]) -> Opened:
    manifest = _json(files, MANIFEST)
    if isinstance(number := manifest.get("format"), int) and number > FORMAT:
        raise BadFile(MANIFEST, None, f"this release is in format {number}, and needs a later version of Forkpoint.")
    for key, kind in {"format": int, "number": int, "project": str, "instrument": dict, "files": list}.items():
        if (
            not isinstance(manifest.get(key), kind)
            or kind is list
            and not all(isinstance(n, str) for n in manifest[key])
        ):
            raise BadFile(MANIFEST, None, f"its {key} is missing or damaged. Download the release again.")
    return Opened(files, manifest)


def _json(files: Mapping[str, bytes], name: str) -> dict[str, Any]:
    try:
        if isinstance(content := json.loads(files[name]), dict):
            return content
    except (KeyError, ValueError):
        pass
    raise BadFile(name, None, "it is missing or damaged. Download the release again.")


def _differences(stored: Any, found: Any, path: str) -> Iterator[str]:
    """Figures that a later version adds are not differences."""
    if isinstance(stored, dict) and isinstance(found, dict):
        for key, value in stored.items():
            yield from _differences(value, found.get(key, ...), f"{path}.{key}".lstrip("."))
    elif isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        for at, pair in enumerate(zip(stored, found, strict=True)):
            yield from _differences(pair[0], pair[1], f"{path}[{at}]")
    elif isinstance(stored, float) and isinstance(found, float):
        yield from [] if math.isclose(stored, found, abs_tol=1e-9) else [path]
    elif stored != found:
        yield path


def in_words(check: Mapping[str, Any]) -> str:
    def some(names: list[str]) -> str:
        return ", ".join(names[:6]) + (f" and {len(names) - 6:,} more" if len(names) > 6 else "")

    figures, files = check["differing_figures"], [f"{name} ({how})" for name, how in check["altered_files"].items()]
    return (
        f"Release {check['number']}: "
        + (f"the figures DO NOT match: {some(figures)}. " if figures else "the recomputed figures match. ")
        + (f"The checksums DO NOT match: {some(files)}." if files else "The checksums match.")
    )
