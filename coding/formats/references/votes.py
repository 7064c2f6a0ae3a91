"""Screening decisions that other tools, or a team's own sheet, left in an export."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from coding.formats.cells import fold, is_missing


class Vote(NamedTuple):
    stage: str  # "title_abstract" or "full_text".
    verdict: str  # "include", "exclude", "maybe" or "not_retrieved".
    screener: str = ""  # Blank for the team's outcome.
    reason: str = ""


_WORDS = {
    "include": "include included includes inclusion incl in yes y true 1 10 relevant accept accepted keep eligible",
    "exclude": "exclude excluded exclusion excl out no n false 0 00 irrelevant notrelevant reject rejected ineligible",
    "maybe": "maybe unsure unclear uncertain",
    "not_retrieved": "notretrieved nofulltext unavailable notavailable notfound",
}
_VERDICTS = {word: verdict for verdict, words in _WORDS.items() for word in words.split()}
_UNDECIDED = {"undecided", "pending", "unscreened", "notscreened", "notseen", "unclassified", "todo", "conflict"}
_RAYYAN = re.compile(r'"([^"]+)"\s*(?:=>|:)\s*"(Included|Excluded|Maybe)"')
_RAYYAN_REASONS = re.compile(r"RAYYAN-EXCLUSION-REASONS:\s*([^|]*)")
_COVIDENCE_REASON = re.compile(r"Exclusion reason:\s*([^;]*)", re.IGNORECASE)
_COVIDENCE_LIST = re.compile(r"review_[0-9]+_(irrelevant|select|excluded|included)_", re.IGNORECASE)
_ASREVIEW = re.compile(r"\bASReview_(relevant|irrelevant)\b")


def verdict(text: str) -> tuple[str, str]:
    """A cell's verdict, blank if there is none yet, and the reason in one such as "Exclude: no agents"."""
    if is_missing(text) or text in ("-1", "-1.0") or fold(text) in _UNDECIDED:  # ASReview's -1 is "not seen".
        return "", ""
    if text == "?":
        return "maybe", ""
    word, *reason = re.split(r"\s*[:;,(–—]\s*|\s+-\s+", text, maxsplit=1)
    if fold(word) not in _VERDICTS or word == "10":
        raise ValueError("is not a screening decision")
    return _VERDICTS[fold(word)], "".join(reason).removesuffix(")")


def votes_in_notes(notes: Iterable[str]) -> list[Vote]:
    """Rayyan and ASReview write decisions into the notes, whatever the format. Neither says at which stage."""
    votes = []
    for note in notes:
        if "RAYYAN-INCLUSION" in note:
            reason = match[1].strip() if (match := _RAYYAN_REASONS.search(note)) else ""
            for screener, word in _RAYYAN.findall(note):
                votes.append(Vote("title_abstract", verdict(word)[0], screener, reason if word == "Excluded" else ""))
        elif match := _ASREVIEW.search(note):
            votes.append(Vote("title_abstract", verdict(match[1])[0]))
    return votes


def covidence_votes(file: str, note: str) -> list[Vote]:
    """Covidence exports one list a file, and only the file's name says which. Full-text exclusions note a reason."""
    listed = match[1].lower() if (match := _COVIDENCE_LIST.search(file)) else ""
    reason = match[1].strip() if (match := _COVIDENCE_REASON.search(note)) else ""
    passed = Vote("title_abstract", "include")
    if listed == "excluded" or (reason and not listed):
        return [passed, Vote("full_text", "exclude", reason=reason)]
    return {
        "irrelevant": [Vote("title_abstract", "exclude")],
        "select": [passed],
        "included": [passed, Vote("full_text", "include")],
    }.get(listed, [])


def settled(votes: list[Vote]) -> list[Vote]:
    """The outcome at each stage that has one: the team's, or else one that every screener gave."""
    outcomes = []
    for stage in ("title_abstract", "full_text"):
        cast = [vote for vote in votes if vote.stage == stage]
        deciding = [vote for vote in cast if not vote.screener] or cast
        if len({vote.verdict for vote in deciding}) == 1 and deciding[0].verdict != "maybe":
            outcomes.append(Vote(stage, deciding[0].verdict, reason=max((vote.reason for vote in deciding), key=len)))
    return outcomes
