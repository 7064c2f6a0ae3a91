"""A page of headings and labelled rows, and its Markdown and HTML. Whatever it holds is text, never markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files


class Code(str):
    """A name or a value, set in a fixed-width font."""


class Aside(str):
    """Words of the product's own, set apart from the author's."""


Line = tuple[str, ...]


@dataclass(frozen=True)
class Verbatim:
    label: str
    text: str


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Row:
    key: str
    title: str
    body: Sequence[Line | Verbatim]


@dataclass(frozen=True)
class Page:
    title: str
    blocks: Sequence[Heading | Row | Line | Verbatim]


def visible(text: str) -> str:
    """With each control character shown as its code point, so that it cannot act on a terminal or hide words."""
    hidden = "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(hidden, lambda found: f"[U+{ord(found[0]):04X}]", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def markdown(page: Page) -> str:
    parts = [f"# {_escaped(one_line(page.title))}"]
    for block in page.blocks:
        if isinstance(block, Heading):
            parts.append(f"{'#' * (block.level + 1)} {_escaped(one_line(block.text))}")
        elif isinstance(block, Row):
            label, body = f"**{_escaped(one_line(f'{block.key} {block.title}'))}.**", [*map(_markdown, block.body)]
            parts += [f"{label} {body[0]}", *body[1:]] if body and isinstance(block.body[0], tuple) else [label, *body]
        else:
            parts.append(_markdown(block))
    return "\n\n".join(parts) + "\n"


def _markdown(block: Line | Verbatim) -> str:
    if isinstance(block, Verbatim):
        fence, label = _fence(block.text, 3), f"{_escaped(one_line(block.label))}:\n\n" * bool(block.label)
        return f"{label}{fence}text\n{visible(block.text)}\n{fence}"
    return "".join(map(_span, block)).strip()


def _span(span: str) -> str:
    if isinstance(span, Code):
        fence, pad = _fence(span, 1), " " * ("`" in span)
        return f"{fence}{pad}{one_line(span)}{pad}{fence}"
    text = "  \n".join(map(_escaped, re.split(r"[ \t]*\n\s*", visible(span))))
    # What would begin a list, or underline the line above.
    text = re.sub(r"^( *\d+(?=[.)](?:\s|$))| *(?=[-+=]))", r"\1\\", text, flags=re.M)
    return f"*{text}*" if isinstance(span, Aside) else text


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _escaped(line: str) -> str:
    return re.sub(r"[\\`*\[\]<>&#|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", line)


def html(page: Page) -> str:
    """A page that needs no other file. Its content is the one `article`."""
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    title = escape(one_line(page.title))
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>\n"
        f"<article>\n<h1>{title}</h1>\n{''.join(_elements(page.blocks))}</article>\n</main>\n</body>\n</html>\n"
    )


def _elements(blocks: Sequence[Heading | Row | Line | Verbatim]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading):
            yield f"<h{block.level + 1}>{escape(one_line(block.text))}</h{block.level + 1}>\n"
        elif isinstance(block, Row):
            term = f"<b>{escape(one_line(block.key))}</b> <span>{escape(one_line(block.title))}</span>"
            yield f"<dl><dt>{term}</dt><dd>\n{''.join(_elements(block.body))}</dd></dl>\n"
        elif isinstance(block, Verbatim):
            caption = f"<figcaption>{escape(one_line(block.label))}</figcaption>" * bool(block.label)
            # A browser drops the first newline after <pre>, so one is supplied.
            yield f"<figure>{caption}<pre>\n{escape(visible(block.text))}</pre></figure>\n"
        else:
            tags = ({Code: "code", Aside: "i"}.get(type(span)) for span in block)
            spans = (escape(visible(span)) for span in block)
            yield f"<p>{''.join(f'<{t}>{s}</{t}>' if t else s for t, s in zip(tags, spans, strict=True))}</p>\n"
