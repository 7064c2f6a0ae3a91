"""The formats that an appendix or a checklist is written in."""

from collections.abc import Callable
from typing import Literal

from simulation.protocol.latex import latex
from simulation.protocol.pages import Page, html, markdown

Format = Literal["markdown", "html", "latex"]

WRITERS: dict[Format, Callable[[Page], str]] = {"markdown": markdown, "html": html, "latex": latex}
