"""How much the application takes in. Scenarios, plans and specifications have the kernel's `UPLOAD_LIMITS` too."""

from enum import Enum

from coding.errors import BadFile


class Limit(Enum):
    REQUEST = 5_000_000, "bytes in a request, apart from its files"
    FIELDS = 10_000, "fields in a form"
    JSON_VALUES = 250_000, "values in a JSON request"
    JSON_NESTING = 100, "levels of nesting in a JSON request"
    RATE = 50, "requests a second"
    BURST = 3_000, "requests in a burst"

    UPLOAD = 300_000_000, "bytes in an upload"
    FILES = 100, "files in an upload"
    DOCUMENT = 200_000_000, "bytes in a PDF or a supplement"
    PAGES = 2_000, "pages in a PDF"
    INSTRUMENT = 1_000_000, "bytes in an instrument file"
    ITEMS = 1_000, "items in an instrument file"
    UNPACKED = 300_000_000, "bytes in a zip or a workbook once unpacked"
    MEMBERS = 20_000, "files in a zip"

    ROWS = 3_000_000, "rows in a table or a workbook"
    COLUMNS = 16_384, "columns in a table"
    CELLS = 30_000_000, "cells in a table or a workbook"
    CELL = 1_000_000, "characters in a cell"
    RECORDS = 200_000, "records or papers in an import"
    LINES = 20_000_000, "lines in a file of references"

    NOTE = 20_000, "characters in a note, a quote or a decision point's question"
    OF_A_KIND = 100, "roles, and as many call sites, on a sheet"
    AXES = 40, "axes in the planner"
    LEVELS = 50, "levels of an axis in the planner"
    PLANNED = 200, "exclusions, outcomes or settings in the planner"
    PUBLISHED_SEEDS = 20_000, "seeds in a rerun of the published policies"

    def __init__(self, most: int, of: str) -> None:
        self.most, self.of = most, of

    @property
    def past(self) -> str:
        return f"past the limit of {self.most:,} {self.of}"

    def hold(self, file: str, amount: int, advice: str = "", line: int | None = None) -> None:
        """Refuse a file that has more. Call it before spending time or memory in proportion to the amount."""
        if amount > self.most:
            raise BadFile(file, line, f"this is {self.past}. {advice}".rstrip())
