"""A table with a row for each unit and a column for each coder: what `forkpoint agreement` reads and a page gives."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from coding.analysis.agreement import Units
from coding.analysis.coefficients import BLANK
from coding.errors import BadFile, Refusal
from coding.formats.cells import fold, fold_name, is_missing
from coding.formats.tables import Table, quote, read_table

MOST_CATEGORIES = 101
SEPARATOR = " | "
_UNIT = {"unit", "units", "unitid", "id", "item", "subject", "case", "paper", "column1"}
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]+)?")

Category = float | str


def unit_name(*parts: str) -> str:
    """The paper comes first, which tells the reader to resample papers."""
    return SEPARATOR.join(part.replace("|", "¦") for part in parts if part)


def read_units(file: str, data: bytes, scale: str | None = None) -> tuple[Units, list[Category]]:
    """The units, and their categories: those that `scale` lists, or else the values seen."""
    table = read_table(file, data)
    named = fold(table.rows.columns[0]) in _UNIT
    coders = sorted(table.rows.columns[named:])
    if len(coders) < 2:
        raise BadFile(file, None, "agreement needs a column for each of two or more coders.")
    if strays := [coder for coder in coders if fold(coder) in _UNIT]:
        raise BadFile(file, None, f"column {quote(strays[0])} would count as a coder. Only the first may name units.")
    listed = None if scale is None else _listed(scale)

    def rating(text: str) -> Category | None:
        value = _category(text)
        if listed and value in listed:
            return value
        if is_missing(text):
            return None
        if listed:
            raise ValueError(f"is not on the scale {scale}")
        return value

    ratings = pd.DataFrame({coder: table.parse(coder, rating, "object") for coder in coders})
    categories = listed or _seen(table, ratings)
    if not named and all(_category(re.sub(r" \(\d+\)$", "", coder)) in categories for coder in coders):
        raise BadFile(file, None, "the first row looks like ratings. Put the coders' names above it, after `unit`.")
    if not named and len(ratings) > 10 and ratings[first := table.rows.columns[0]].nunique() == len(ratings):
        others = ratings.drop(columns=first).nunique().max()
        if others * 2 < len(ratings):
            raise BadFile(file, None, f"column {quote(first)} looks like the units' names. If it is, call it `unit`.")

    numeric = all(isinstance(category, float) for category in categories)
    places = pd.Index(categories, dtype=object)
    codes = np.column_stack([places.get_indexer(pd.Index(ratings[coder], dtype=object)) for coder in coders])
    if not ((codes != BLANK).sum(axis=1) > 1).any():
        raise BadFile(file, None, "no unit has ratings from two coders.")
    values = np.array(categories if numeric else range(len(categories)), dtype=float)
    paper_at, papers = _papers(table) if named else (None, 0)
    return Units(codes.astype(np.int8), values, paper_at, papers, numeric or bool(listed)), categories


def _papers(table: Table) -> tuple[np.ndarray | None, int]:
    names = table.rows.iloc[:, 0].tolist()
    if not all(SEPARATOR in name for name in names):
        return None, 0
    paper_at, papers = pd.factorize(np.array([name.partition(SEPARATOR)[0] for name in names], object), sort=True)
    return paper_at, len(papers)


def _category(text: str) -> Category:
    plain = fold_name(text).replace("−", "-")
    return number if _NUMBER.fullmatch(plain) and math.isfinite(number := float(plain.replace(",", "."))) else plain


def _listed(scale: str) -> list[Category]:
    listed = [_category(part) for part in (scale.split(",") if "," in scale else scale.split())]
    if not 2 <= len(listed) <= MOST_CATEGORIES or len(set(listed)) < len(listed) or "" in listed:
        raise Refusal(f"--scale takes 2 to {MOST_CATEGORIES} different categories, lowest first, such as 0,1,2.")
    return sorted(listed) if all(isinstance(category, float) for category in listed) else listed


def _seen(table: Table, ratings: pd.DataFrame) -> list[Category]:
    seen: Sequence[Category] = [value for value in pd.unique(ratings.to_numpy().ravel()) if not pd.isna(value)]
    words = [value for value in seen if isinstance(value, str)]
    if words and len(words) < len(seen):
        strays = ratings.isin(words)
        table.refuse(
            strays.any(axis="columns"),
            lambda line: (
                f"{quote(table.rows[strays.loc[line].idxmax()][line])} is not a number, though other ratings are. "
                "Leave it blank if it is no rating, list the categories with --scale, or, if this column names the "
                "units, put it first and call it `unit`."
            ),
        )
    if len(seen) > MOST_CATEGORIES:
        cause = f"there are {len(seen):,} different ratings, and a scale has at most {MOST_CATEGORIES}."
        raise BadFile(table.file, None, f"{cause} If a column names the units, put it first and call it `unit`.")
    return sorted(seen)
