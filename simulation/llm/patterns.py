"""A parser's pattern, in the syntax of `re`. It runs on `regex`, which can give up on one that backtracks for ever."""

import re
from functools import lru_cache
from math import prod

import regex

from simulation.core.limits import most, past

# A verbose pattern may have spaces and comments among a count's digits.
_COUNT = re.compile(r"\{((?:[\d\s]|#.*)*)")
_REPEATED_GROUP = re.compile(r"(?<![\w\].])\+")


@lru_cache(maxsize=64)
def compiled(pattern: str, ignore_case: bool = False) -> regex.Pattern[str]:
    """Raises ValueError with the cause."""
    if len(pattern) > most("pattern"):
        raise ValueError(f"this is {past('pattern')}")
    # Compiling writes out each repeat that must match, and has no time-out. This takes them all to be nested.
    counts = [int("".join(re.findall(r"\d", count)) or 0) + 1 for count in _COUNT.findall(pattern)]
    if len(pattern) * prod(counts) * 2 ** len(_REPEATED_GROUP.findall(pattern)) > most("pattern_repeats"):
        raise ValueError(f"this could go {past('pattern_repeats')}; use smaller counts or fewer repeated groups")
    try:
        re.compile(pattern)
        return regex.compile(pattern, regex.IGNORECASE if ignore_case else 0)
    except (re.error, regex.error, OverflowError, RecursionError) as error:
        raise ValueError(f"not a regular expression: {error}") from None
