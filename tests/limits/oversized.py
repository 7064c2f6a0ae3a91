"""Reads files that are too large, under caps on memory and processor time, and prints what was said of each."""

import io
import json
import resource
import struct
import zipfile

import openpyxl

from coding.errors import BadFile
from coding.formats.corpus_files import read_corpus
from coding.formats.instrument import read_instrument
from coding.formats.paper_table import read_papers
from coding.formats.references.reading import read_references
from coding.formats.tables import read_table
from coding.limits import Limit

SHEET = "xl/worksheets/sheet1.xml"
ITEM = "- {key: k%d, block: A, title: t, question: q, anchor_0: a, anchor_1: b, anchor_2: c}\n"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(output := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def stating(size):
    """A zip of ten megabytes whose directory gives another size."""
    data = bytearray(zipped({"scores.csv": bytes(10**7)}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    return bytes(data)


def workbook(rows):
    openpyxl.Workbook().save(blank := io.BytesIO())
    parts = {name: zipfile.ZipFile(blank).read(name) for name in zipfile.ZipFile(blank).namelist()}
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return zipped(parts | {SHEET: f'<worksheet xmlns="{space}"><sheetData>{rows}</sheetData></worksheet>'})


def corpus(name, data):
    return read_corpus({"papers.csv": b"paper\nP1\n", name: data})


def beside_tables(name, data):
    return read_corpus({"papers.csv": b"paper\nP1\n", "scores.csv": b"paper,item,score\n", "instrument.yaml": data})


# For each: the reader, what makes its file, and what the refusal must say.
CASES = {
    "rows": (read_table, lambda: b"title\n" + b"\n" * 50_000_000, Limit.ROWS.past),
    "cells": (read_table, lambda: b"title,year\nA,1\n" + (b"," * 999 + b"\n") * 31_000, Limit.CELLS.past),
    "columns": (read_table, lambda: b"a," * 500_000, Limit.COLUMNS.past),
    "cell": (read_table, lambda: b"title\nA\n" + b"x" * 1_000_001, f"line 3: this is {Limit.CELL.past}"),
    "papers": (read_papers, lambda: b"title\n" + b"A\n" * 200_001, Limit.RECORDS.past),
    "far row": (read_table, lambda: workbook('<row r="9999999999"><c><v>1</v></c></row>'), Limit.ROWS.past),
    "far cells": (read_table, lambda: workbook('<row><c r="XFD1"/></row>' * 9000), Limit.CELLS.past),
    "unpacked": (corpus, lambda: stating(4_000_000_000), Limit.UNPACKED.past),
    "unpacked workbook": (read_table, lambda: stating(4_000_000_000), Limit.UNPACKED.past),
    "understated": (corpus, lambda: stating(10), "damaged"),
    "bzip2": (corpus, lambda: zipped({"scores.csv": "x"}, zipfile.ZIP_BZIP2), "not packed by Deflate"),
    "members": (corpus, lambda: zipped(dict.fromkeys(map(str, range(20_001)), ""), 0), Limit.MEMBERS.past),
    "records": (read_references, lambda: b"TY  - JOUR\nTI  - A\nER  - \n" * 200_002, Limit.RECORDS.past),
    "lines": (read_references, lambda: b"TY  - JOUR" + b"\n" * 50_000_000, Limit.LINES.past),
    "instrument": (beside_tables, lambda: b"#" * 1_000_001, Limit.INSTRUMENT.past),
    "items": (
        read_instrument,
        lambda: "name: n\nblocks: [{key: A, title: t}]\nitems:\n" + "".join(ITEM % n for n in range(1001)),
        Limit.ITEMS.past,
    ),
    "nesting": (read_instrument, lambda: "a: " + "[" * 900_000, "nest"),
    "aliases": (
        read_instrument,
        lambda: "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)),
        "aliases repeat too much",
    ),
}


def said(read, make, _):
    try:
        read("big.zip" if read is corpus else "big", make())
    except BadFile as refusal:
        return str(refusal)
    return "accepted"


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    print(json.dumps({name: said(*case) for name, case in CASES.items()}))
