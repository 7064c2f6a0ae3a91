"""Result tables as LaTeX. Users' text is escaped, so none of it is ever a command."""

import re
import unicodedata
from collections.abc import Mapping

import pandas as pd

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    # Braces keep a bracket or a star that begins a row from being read as an argument of the line break before it.
    | {character: "{" + character + "}" for character in "[]*"}
    | {
        character: rf"\text{name}{{}}"
        for character, name in zip(
            '\\~^<>|"`',
            ["backslash", "asciitilde", "asciicircum", "less", "greater", "bar", "quotedbl", "asciigrave"],
            strict=True,
        )
    }
)
_LONG = 34  # Characters, beyond which a column wraps.
_PREAMBLE = r"""\documentclass{article}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\usepackage{array,booktabs,iftex,longtable}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  % pdfLaTeX stops at a character that it has no glyph for, so such a one is shown by its number.
  \newcommand\fallback[2]{\ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{{[}U+#2]}\fi}
"""


def escape(text: str) -> str:
    plain = "".join(each if each.isprintable() else " " for each in unicodedata.normalize("NFC", text))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", " ".join(plain.split()).translate(_ESCAPES))  # No ligatures.


def files(title: str, tables: Mapping[str, pd.DataFrame], synthetic: bool) -> dict[str, str]:
    """A file for each table, to `\\input`, and `results.tex`, a document that shows them all."""
    parts = {
        re.sub(r"\W+", "_", name.lower()) + ".tex": _table(name + " (synthetic data)" * synthetic, table)
        for name, table in tables.items()
        if len(table)
    }
    unusual = sorted(each for each in {*escape(title), *"".join(parts.values())} if not each.isascii())
    document = [
        _PREAMBLE + "".join(f"  \\fallback{{{each}}}{{{ord(each):04X}}}\n" for each in unusual) + r"\fi",
        r"\begin{document}",
        rf"\section*{{{escape(title)}}}",
        r"\footnotesize\setlength\tabcolsep{4pt}",
        *(rf"\input{{{name}}}" for name in parts),
        "\\end{document}\n",
    ]
    return parts | {"results.tex": "\n".join(document)}


def _table(caption: str, table: pd.DataFrame) -> str:
    kinds = "".join(_kind(column) for _, column in table.items())
    stacked = (r"\\".join(map(escape, str(name).split("_"))) for name in table.columns)
    head = [r"\toprule", " & ".join(rf"\shortstack{{{name}}}" for name in stacked) + r" \\", r"\midrule"]
    lines = [
        "% Needs the packages array, booktabs and longtable.",
        rf"\begin{{longtable}}{{{kinds}}}",
        rf"\caption{{{escape(caption)}}} \\",
        *[*head, r"\endfirsthead", *head, r"\endhead"],
        *(" & ".join(map(_cell, row)) + r" \\" for row in table.itertuples(index=False)),
        r"\bottomrule",
        "\\end{longtable}\n",
    ]
    return "\n".join(lines)


def _kind(column: pd.Series) -> str:
    if not (lengths := [len(value) for value in column.unique() if isinstance(value, str)]):
        return "r"
    return r">{\raggedright\arraybackslash}p{60mm}" if max(lengths) > _LONG else "l"


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return escape(value)
    if value is None or pd.isna(value):
        return "--"
    return (str(int(value)) if isinstance(value, int) else f"{value:.2f}").replace("-", "$-$")
