"""What people mean by a cell. Each parser takes text and raises ValueError with the end of a sentence about it."""

import re
import unicodedata

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff]")
_LINE_END = re.compile("\r\n?|[\x0b\x0c]")
_NUMBER = re.compile(r"\+?[0-9]+([.,][0-9]*)?(e[+-]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[., '][0-9]{3}")
_YEAR = re.compile(r"(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?![0-9])")
_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "primary", "ja", "wahr", "oui", "vrai", "sí", "verdadero"}
_NO = {"no", "n", "false", "f", "0", "0.0", "secondary", "nein", "falsch", "non", "faux", "falso"}


def tidy(text: str) -> str:
    """The text without what nobody can see: outer spaces, control characters, and the system it was typed on."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", _CONTROL.sub("", text))).strip().strip("\u200b")


def fold(text: str) -> str:
    """The form in which headers and keywords are compared, so that `Claim type` is `claim_type`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def fold_name(text: str) -> str:
    """The form in which names are compared. Punctuation counts, since `S1.1` is not `S11`."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def fold_label(text: str) -> str:
    """The form in which strata and claim types are compared, so that `Policy_sandbox.` is `policy sandbox`."""
    return fold_name(text.replace("_", " ")).rstrip(".,;")


def is_missing(text: str) -> bool:
    """Whether a cell is blank, or holds what R, pandas or a person writes in a blank."""
    return fold_name(text) in {"", "na", "n/a", "n.a.", "nan", "null", "-", "–", "—"}


def whole_number(text: str) -> int | None:
    if is_missing(text):
        return None
    plain = fold_name(text)
    if _THOUSANDS.fullmatch(plain):
        raise ValueError("could be thousands or a decimal; write it with digits alone")
    if not _NUMBER.fullmatch(plain) or not (number := float(plain.replace(",", "."))).is_integer():
        raise ValueError("is not a whole number of 0 or more")
    if number >= 2**31:
        raise ValueError("is too large")
    return int(number)


def year(text: str) -> int | None:
    """A year, alone or within a date in any spelling."""
    if is_missing(text) or fold(text) in {"nd", "nodate", "inpress", "forthcoming"}:
        return None
    plain = fold_name(text)
    if _THOUSANDS.fullmatch(plain):
        plain = fold(plain)
    elif _NUMBER.fullmatch(plain):
        plain = f"{float(plain.replace(',', '.')):g}"
    if len(years := set(_YEAR.findall(plain))) != 1:
        raise ValueError("is not a year; write four digits, such as 2025")
    return int(years.pop())


def yes_or_no(text: str) -> bool | None:
    if is_missing(text):
        return None
    if (word := fold_name(text).rstrip(".")) not in _YES | _NO:
        raise ValueError("is neither yes nor no")
    return word in _YES
