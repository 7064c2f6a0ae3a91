"""People's names, in the many ways that a list of them is written."""

import re

_AUTHOR_ID = re.compile(r"\s*\([0-9]{6,}\)$| 0[0-9]{3}$")  # Scopus and DBLP put their own number after a name.
_ET_AL = re.compile(r"(?:^|[, ]+)(?:et al\.?|and others|others)$", re.IGNORECASE)
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_AND = re.compile(r",?\s+(?:and|AND|&)\s+")
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "2nd", "3rd"}
PARTICLES = {"van", "von", "der", "den", "de", "del", "della", "di", "da", "dos", "du", "la", "le", "el", "al", "ter"}


def tidy_name(name: str) -> str:
    return _ET_AL.sub("", _AUTHOR_ID.sub("", name)).strip(" ,;")


def is_initials(text: str) -> bool:
    """Such as "J. R.", "J.-P." or "JR"."""
    return text.isupper() and (len(text) <= 3 or all(len(part) < 2 for part in re.split(r"[.\s-]+", text)))


def split_names(text: str) -> list[str]:
    """The names in one cell of a table."""
    if text.startswith(("['", '["')):  # A Python list, as pandas and ASReview save one.
        return [single or double for single, double in _QUOTED.findall(text)]
    if len(names := re.split(r"[;|\n]|//", text)) > 1:
        return [re.sub(r"^\s*(and|&) ", "", name) for name in names]
    return [name for part in _AND.split(tidy_name(text)) for name in _split_at_commas(part)]


def _split_at_commas(text: str) -> list[str]:
    """A comma parts either two people or a family name from given names."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if parts and part.lower().rstrip(".") in _SUFFIXES:
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    whole = sum(map(_is_whole_name, parts))
    # Among whole names, a single word is a group or someone with one name.
    if whole == len(parts) or (whole >= 0.75 * len(parts) and not any(map(is_initials, parts))):
        return parts
    if len(parts) % 2 == 0:
        return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]
    names: list[str] = []
    for part in parts:
        if names and is_initials(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _is_whole_name(text: str) -> bool:
    words = [word for word in text.split() if word.lower().rstrip(".") not in _SUFFIXES]
    if len(words) < 2 or is_initials(text):
        return False
    return words[0].lower() not in PARTICLES or is_initials(words[-1]) or words[0] in ("Di", "Le", "Da", "Al")
