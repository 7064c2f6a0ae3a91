"""A page as LaTeX that pdflatex compiles with its basic packages and fonts, and LuaLaTeX with any font.

No verbatim environment is used, since text can end one. Every character is escaped instead, and the file is ASCII.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from simulation.protocol.pages import Aside, Code, Heading, Line, Page, Row, Verbatim, one_line, visible

# Only the typewriter font has every ASCII character. Its own ' and ` are curly.
_TYPEWRITER = {character: f"\\char{ord(character)}{{}}" for character in '\\{}$&#^_~%"<>|'}
_TYPEWRITER |= {"`": r"\fpgrave{}", "'": r"\fpquote{}"}
# The command for each combining mark.
_ABOVE = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv", strict=True))
_ABOVE |= {"\u0309": "fphook"}
_ELSEWHERE = {"\u031b": "fphorn", "\u0323": "d", "\u0326": "textcommabelow", "\u0327": "c", "\u0328": "fpogonek"}
_ROMAN = re.compile(
    r"\\(ss|ae|AE|oe|OE|o|O|l|L|i|text(e[nm]dash|quote(dbl)?(left|right)|ellipsis|(exclam|question)down))"
)
_DRAWN = {"€": r"\fpeuro", "¥": r"\fpyen", "đ": r"\fpbar{d}{.2}{1.2}", "Đ": r"\fpbar{D}{0}{.75}", "„": ",{},", "‑": "-"}
# The library's commands for many other symbols need packages that may not be installed.
_MATHEMATICAL = re.compile("[α-ξπ-ωΓΔΘΛΞΠΣΥΦΨΩ≤≥≈≠∈∞∑∼⇒↔]")
_SYMBOLS = {"°": r"^\circ", "×": r"\times", "±": r"\pm", "·": r"\cdot", "µ": r"\mu", "→": r"\to", "←": r"\gets"}
_SYMBOLS |= {"−": "-", "•": r"\bullet", "²": "^2", "³": "^3", "§": r"\mathsection", "£": r"\mathsterling"}
_SYMBOLS |= {"‹": r"\scriptstyle<", "›": r"\scriptstyle>", "«": r"\scriptstyle\ll", "»": r"\scriptstyle\gg"}
_LONGEST_WORD = 24


def latex(page: Page) -> str:
    body = f"{{\\LARGE\\bfseries {_text(one_line(page.title))}\\par}}\\medskip\n{''.join(_commands(page.blocks))}"
    preamble = files(__package__).joinpath("page.tex").read_text(encoding="utf-8")
    return f"{preamble}\n\\begin{{document}}\n{body}\\fpnote\n\\end{{document}}\n"


def _commands(blocks: Sequence[Heading | Row | Line | Verbatim]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading):
            yield f"\n\\{'sub' * block.level}section*{{{_text(one_line(block.text))}}}\n"
        elif isinstance(block, Row):
            yield f"\\begin{{fprow}}{{{_text(one_line(block.key))}}}{{{_text(one_line(block.title))}}}\n"
            yield from _commands(block.body)
            yield "\\end{fprow}\n"
        elif isinstance(block, Verbatim):
            if block.label:
                yield f"\\fplabel{{{_text(one_line(block.label))}}}\n"
            lines = visible(block.text).expandtabs(4).split("\n")
            shown = "".join(f"\\fpline{{}}{_text(line, fixed=True)}\\par\n" for line in lines)
            yield f"\\begin{{fpverbatim}}\n{shown}\\end{{fpverbatim}}\n"
        else:
            yield f"{''.join(map(_span, block))}\\par\n"


def _span(span: str) -> str:
    if isinstance(span, Code):
        return f"{{\\small\\ttfamily {_text(one_line(span), fixed=True)}}}"
    text = "\\leavevmode\\newline\n".join(map(_text, re.split(r"\s*\n\s*", visible(span).replace("\t", " "))))
    return f"\\fpaside{{{text}}}" if isinstance(span, Aside) else text


def _text(text: str, fixed: bool = False) -> str:
    pieces, width = [], 0
    for word in re.findall(r" |[^ ]+", unicodedata.normalize("NFC", text)):
        joint = r"\allowbreak{}" if len(word) > _LONGEST_WORD else ""
        for index, character in enumerate(word):
            # Keeps apart the pairs that would be joined into a dash or a quotation mark.
            paired = index and word[index - 1] == character and character in "-'"
            piece = "\\kern0pt{}" * paired + _character(character, fixed) + joint * (index % 4 == 3)
            pieces.append(piece)
            # TeX reads a line into a buffer of fixed size.
            if (width := width + len(piece)) > 100 and character == " " or width > 400:
                pieces.append("%\n{}")
                width = 0
    return "".join(pieces)


@cache
def _character(character: str, fixed: bool) -> str:
    if character in " \xa0":
        return "\\ " if fixed or character != " " else " "
    if fixed and character in _TYPEWRITER:
        return _TYPEWRITER[character]
    if character in "$&#%":
        return f"\\char{ord(character)}{{}}"
    if character in _TYPEWRITER and character != "'":
        return f"{{\\ttfamily{_TYPEWRITER[character]}}}"
    if character.isascii():
        return character
    code = f"{ord(character):04X}"
    built = _built(character) or f"\\fpmissing{{{code}}}"
    return f"\\fpchar{{{code}}}{{{built}}}"


def _built(character: str) -> str:
    """The character from parts that the basic fonts have, or nothing."""
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if marks and letter.isascii() and letter.isalpha() and set(marks) <= _ABOVE.keys() | _ELSEWHERE.keys():
        return _accented(letter, marks)
    if character in _DRAWN:
        return _DRAWN[character]
    if character in _SYMBOLS:
        return f"\\ensuremath{{{_SYMBOLS[character]}}}"
    command = get_builtin_uni2latex_dict().get(ord(character), "")
    if _MATHEMATICAL.match(character):
        return command
    return f"\\rmfamily{command}" if _ROMAN.fullmatch(command) else ""


def _accented(letter: str, marks: list[str]) -> str:
    above = [_ABOVE[mark] for mark in marks if mark in _ABOVE]
    built = f"\\{letter}" if above and letter in "ij" else letter
    for index, command in enumerate(above):
        # TeX puts an accent on a bare letter only.
        stacked = index and command != "fphook"
        built = f"\\fpover{{{built}}}{{\\{command}{{}}}}" if stacked else f"\\{command}{{{built}}}"
    for command in (_ELSEWHERE[mark] for mark in marks if mark in _ELSEWHERE):
        built = f"\\{command}{{{built}}}"
    # The typewriter font has other characters where these accents would be.
    return "\\rmfamily" * bool({".", "H"} & set(above)) + built
