"""BibTeX values as plain text."""

import re
from functools import lru_cache

_COMMAND = re.compile(
    r"""\\(?:[`'^"~=.]|[bcdHkrtuv](?![a-zA-Z]))\s*(?:\{\s*\\?[a-zA-Z]\s*\}|\\[ij](?![a-zA-Z]) ?|[a-zA-Z])"""  # Accents.
    r"|\\[a-zA-Z]+(?:\{\}| (?=[a-z])|(?=(\{)))?|\\.|[{}~]|---?|``|''",
    re.DOTALL,
)
_MATHS = re.compile(r"(?<!\\)\$(?!\s)([^$]{1,200})(?<![\s\\])\$(?![0-9])")  # Not two prices.
_LITERAL = {"{": "", "}": "", "~": " ", "--": "–", "---": "—", "``": "“", "''": "”", "\\\\": " ", "\\par": " "}
_SWITCHES = {"it", "em", "bf", "sc", "rm", "tt", "sf", "sl", "relax", "protect", "itshape", "bfseries", "scshape"}


def plain_text(value: str) -> str:
    if "$" in value:
        value = _MATHS.sub(lambda match: re.sub(r"(?<!\\)[_^]", "", match[1]).replace(" ", "{} "), value)
    return _COMMAND.sub(lambda match: _text(match[0], bool(match[1])), value)


@lru_cache(maxsize=4096)
def _text(command: str, has_argument: bool) -> str:
    """The library is given one command at a time: on whole values it is slow, and takes "50%" for a comment."""
    if (literal := _LITERAL.get(command.rstrip() or command)) is not None:
        return literal
    from pylatexenc.latex2text import LatexNodes2Text

    name = command[1:].rstrip("{} ")
    if has_argument and name in ("href", "url", "frac", "sqrt", "cite", "ref", "footnote", "textcolor"):
        return ""
    try:
        text = LatexNodes2Text().latex_to_text(re.sub(r"\\([ij])\b", r"\1", command) if name[1:] else command)
    except Exception:  # It raises whatever its formatters do on a command that lacks its argument.
        text = ""
    if not text and not has_argument and name.isalpha() and name not in _SWITCHES:
        return f"{name} " if command.endswith(" ") else name  # The authors' own macro, usually their system's name.
    # TeX swallows the space after a command, which is how "S\o ren" is one word. Symbols read better with it.
    return f"{text} " if command.endswith(" ") and name.isalpha() and len(name) > 2 else text
