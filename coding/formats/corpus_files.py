"""A corpus to and from files: three tables and an instrument, loose, zipped or as one workbook."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath

import pandas as pd

from coding.errors import BadFile
from coding.formats import grids, paper_table, score_tables
from coding.formats.cells import fold
from coding.formats.corpus import Corpus
from coding.formats.instrument import read_instrument
from coding.formats.tables import Columns, Table, quote, read_table, sheet_table
from coding.formats.writing import csv_bytes, workbook_bytes
from coding.progress import Tell, untold
from simulation.api import Instrument, dump_instrument, shipped_instrument

_TABLES: dict[str, tuple[Columns, list[str]]] = {
    "papers": (paper_table.COLUMNS, ["paper"]),
    "scores": (score_tables.SCORE_COLUMNS, ["paper", "item", "score"]),
    "decision_points": (score_tables.POINT_COLUMNS, ["paper", "item", "axis", "determinability"]),
}
_WORKBOOK = (".xlsx", ".xlsm")
_TABLE = (".csv", ".tsv", ".tab", ".txt", ".xls", ".ods", *_WORKBOOK)
_YAML = (".yaml", ".yml")


def read_corpus_folder(path: Path | str) -> Corpus:
    """Read a folder, or one zip or workbook."""
    path = Path(path)
    try:
        paths = [path] if path.is_file() else [each for each in sorted(path.iterdir()) if each.is_file()]
        return read_corpus({each.name: each.read_bytes() for each in paths if each == path or _wanted(each.name)})
    except OSError as error:
        raise BadFile(str(error.filename or path), None, f"it cannot be opened: {error.strerror}.") from None


def read_corpus(files: Mapping[str, bytes], instrument: Instrument | None = None) -> Corpus:
    """Read and check files, given by name. `instrument` applies if they bring none; failing that, the shipped one."""
    return read_corpus_tables(files, instrument)[0]


def read_corpus_tables(files: Mapping[str, bytes], instrument: Instrument | None) -> tuple[Corpus, dict[str, Table]]:
    """The corpus, and its tables again with their files and lines, for a caller that has more to check."""
    if not _named("scores", files):
        files = _unzipped(files)
    tables = {name: read_table(file, files[file], *_TABLES[name]) for name in _TABLES if (file := _named(name, files))}
    yaml = (file, grids.decode(file, files[file])) if (file := _named("instrument", files, _YAML)) else None
    if "scores" not in tables and (workbook := _only(files, _WORKBOOK, skip=[each.file for each in tables.values()])):
        sheets = grids.workbook_rows(workbook, files[workbook])
        for name in _TABLES:
            if name not in tables and (sheet := _named(name, sheets, None)):
                tables[name] = sheet_table(f"{workbook}, sheet {sheet}", sheets[sheet], *_TABLES[name])
        if not yaml and (rows := sheets.get("instrument.yaml")):
            lines = {line: cells[0] for line, cells in rows}  # Blank rows are not listed, and matter in YAML.
            text = "".join(lines.get(line, "") + "\n" for line in range(2, max(lines) + 1))
            yaml = f"{workbook}, sheet instrument.yaml", text
    for name in ("papers", "scores"):
        if name not in tables:
            given = ", ".join(list(files)[:8]) or "none"
            cause = f"not found among the files ({given}). Give papers.csv and scores.csv, or a workbook with sheets"
            raise BadFile(f"{name}.csv", None, cause + " of those names.")
    return _corpus(tables, read_instrument(*yaml) if yaml else instrument or shipped_instrument())


def files_named(names: Iterable[str], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Those of these further files that came with a corpus, loose or in its zip."""
    files = files if _named("scores", files) else _unzipped(files)
    paths = {PurePosixPath(path).name: path for path in sorted(files, key=lambda path: -path.count("/"))}
    return {name: files[paths[name]] for name in names if name in paths}


def corpus_csv_files(corpus: Corpus) -> dict[str, bytes]:
    files = {f"{name}.csv": csv_bytes(frame) for name, frame in _export_tables(corpus).items()}
    return files | {"instrument.yaml": dump_instrument(corpus.instrument).encode()}


def corpus_workbook(
    corpus: Corpus, extra_sheets: Mapping[str, pd.DataFrame] | None = None, tell: Tell = untold
) -> bytes:
    """The three tables, any others, and the instrument, without which the scores could not be read back."""
    extra = dict(extra_sheets or {})
    if corpus.papers["synthetic"].any():
        extra = {name: frame.assign(synthetic=True) for name, frame in extra.items()}
    extra["instrument.yaml"] = pd.DataFrame({"instrument.yaml": dump_instrument(corpus.instrument).split("\n")})
    return workbook_bytes(_export_tables(corpus) | extra, tell)


def _export_tables(corpus: Corpus) -> dict[str, pd.DataFrame]:
    papers, scores, points = corpus.papers, corpus.scores, corpus.decision_points
    scores = scores.assign(primary=scores["primary"].astype("boolean").mask(scores["record"] == ""))
    if len(invented := papers.loc[papers["synthetic"], "paper"]):
        scores, points = (frame.assign(synthetic=frame["paper"].isin(invented)) for frame in (scores, points))
    else:
        papers = papers.drop(columns="synthetic")
    return {"papers": papers, "scores": scores, "decision_points": points}


def _corpus(tables: dict[str, Table], instrument: Instrument) -> tuple[Corpus, dict[str, Table]]:
    notices = []
    if "decision_points" not in tables:
        notices.append("There is no decision_points table, so no decision points are counted.")
        tables["decision_points"] = Table("decision_points.csv", pd.DataFrame())
    tables["papers"].refuse(tables["papers"].text("paper") == "", "this paper has no key under paper.")
    papers = paper_table.paper_frame(tables["papers"])
    scores = score_tables.score_frame(tables["scores"], papers["paper"], instrument)
    points = score_tables.point_frame(tables["decision_points"], papers["paper"], instrument, scores)
    for name, frame in (("scores", scores), ("decision_points", points)):
        table = tables[name]
        papers["synthetic"] |= papers["paper"].isin(frame.loc[paper_table.flags(table, "synthetic"), "paper"])
        if unknown := [column for column in table.rows if column not in _TABLES[name][0]]:
            notices.append(f"{table.file}: these columns were not read: {', '.join(quote(str(c)) for c in unknown)}.")
    checked = {name: Table(tables[name].file, f) for name, f in zip(_TABLES, (papers, scores, points), strict=True)}
    papers, scores, points = (frame.reset_index(drop=True) for frame in (papers, scores, points))
    return Corpus(instrument, papers, scores, points, tuple(notices)), checked


def _wanted(file: str) -> bool:
    """Not the hidden files and lock files that macOS and Excel leave beside the real ones, nor papers' PDFs."""
    path = PurePosixPath(file)
    return path.suffix.lower() in (*_TABLE, *_YAML, ".zip") and not path.name.startswith((".", "~$"))


def _named(name: str, files: Iterable[str], suffixes: tuple[str, ...] | None = _TABLE) -> str | None:
    """The file (or, without suffixes, the worksheet) of this name, or else one like "Audit - Scores (2).csv"."""
    if suffixes:
        stems = {f: PurePosixPath(f).stem for f in files if _wanted(f) and f.lower().endswith(suffixes)}
    else:
        stems = {sheet: sheet for sheet in files}
    singular = fold(name).removesuffix("s")
    for pattern in (f"{singular}s?", rf".*{singular}s?(v?\d*|copy|final)"):
        if found := [file for file, stem in stems.items() if re.fullmatch(pattern, fold(stem))]:
            depth = min(file.count("/") for file in found)
            first, *others = (file for file in found if file.count("/") == depth)
            if others:
                raise BadFile(first, None, f"{others[0]} could also be the {name.replace('_', ' ')}. Keep one.")
            return first
    return None


def _only(files: Iterable[str], suffixes: tuple[str, ...], skip: Iterable[str] = ()) -> str | None:
    found = [file for file in files if _wanted(file) and file.lower().endswith(suffixes) and file not in skip]
    if len(found) > 1:
        raise BadFile(found[0], None, f"{found[1]} could also hold the tables. Keep one.")
    return found[0] if found else None


def zip_members(file: str, data: bytes, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    archive = grids.open_zip(file, data)
    return {each.filename.replace("\\", "/"): archive.read(each) for each in archive.filelist if wanted(each.filename)}


def _unzipped(files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    if not (file := _only(files, (".zip",))):
        return files
    members = zip_members(file, files[file], _wanted)
    return {name: data for name, data in files.items() if name != file} | {
        f"{file}/{name}": data for name, data in members.items()
    }
