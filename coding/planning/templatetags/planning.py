from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def menu(options: Iterable[tuple[str, str]], chosen: str) -> SafeString:
    """The planner lists every setting in a dozen menus on each save, which is too slow as a loop in a template."""
    return SafeString("".join(_option(value, words, value == chosen) for value, words in options))


@lru_cache(5_000)
def _option(value: str, words: str, selected: bool) -> SafeString:
    return format_html('<option value="{}"{}>{}</option>', value, " selected" * selected, words)
