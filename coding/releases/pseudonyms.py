"""Taking people's names out of what they wrote."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

import pandas as pd

from coding.formats.corpus import CONSENSUS

# These identify nobody, and are ordinary words in notes.
_ROLES = {"admin", "coder", "viewer", "screener", "reviewer", "rater", "user", "agent", CONSENSUS}
_ROLES |= {"annotator", "lead", "first", "second", "third", "one", "two", "three"}
# Chinese, Japanese, Korean and Thai put no space between a name and the word beside it.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W_{_UNSPACED}]"


class Pseudonyms:
    def __init__(self, by_handle: Mapping[str, str], names: Mapping[str, Iterable[str]], items: Iterable[str]) -> None:
        """`names` has the other names of each handle: a username and a full name.

        `items` are the instrument's keys. In a note, A1 is the item even where a coder goes by that handle.
        """
        ordinary = _ROLES | {key.casefold() for key in items}
        self.by_handle = {**by_handle, CONSENSUS: CONSENSUS}
        self.replaced: set[str] = set()
        self._labels: dict[str, str] = {}
        found: dict[str, str] = {}
        for handle, pseudonym in by_handle.items():
            for name in (unicodedata.normalize("NFC", each) for each in (handle, *names[handle])):
                own = name.partition("@")[0]  # An address's domain, such as a university's, names no one.
                # Initials and the parts of a name count only with their capitals, since "Will" is also a word.
                forms = {name: len(name) > 2, own: len(own) > 2}
                for part in re.findall(r"[^\W\d_]{2,}", own):
                    for form in (part[0].upper() + part[1:], *[part.title(), part.upper()] * (len(part) > 3)):
                        forms.setdefault(form, False)
                for form, any_case in forms.items():
                    if len(form) > 1 and not form.isdigit() and form.casefold() not in ordinary:
                        pattern = r"\s+".join(map(re.escape, form.split()))
                        pattern = f"(?i:{pattern})" if any_case else pattern
                        # A name that two people share stands for neither.
                        found[pattern] = pseudonym if found.get(pattern, pseudonym) == pseudonym else "a_member"
        patterns = sorted(found, key=len, reverse=True)
        self._by_group = [found[pattern] for pattern in patterns]
        either = "|".join(f"({pattern})" for pattern in patterns) or "(?!)"
        self._names = re.compile(rf"(?<!{_LETTER})(?:{either})(?!{_LETTER})")

    def text(self, text: str) -> str:
        composed = unicodedata.normalize("NFC", text)
        clean = self._names.sub(lambda match: self._by_group[(match.lastindex or 1) - 1], composed)
        if clean == composed:
            return text
        self.replaced.add(text)
        return clean

    def label(self, name: str) -> str:
        """For names that join tables, such as an axis's: different ones stay different."""
        if name not in self._labels:
            clean = self.text(name)
            if clean != name:
                taken = {each.casefold() for each in self._labels.values()}
                choices = (clean[:190] + f" ({number})" * (number > 1) for number in range(1, len(taken) + 2))
                clean = next(each for each in choices if each.casefold() not in taken)
            self._labels[name] = clean
        return self._labels[name]

    def table(self, frame: pd.DataFrame, texts: Iterable[str] = (), labels: Iterable[str] = ()) -> pd.DataFrame:
        changes = dict.fromkeys(texts, self.text) | dict.fromkeys(labels, self.label)
        frame = frame.copy()
        for column, change in changes.items():
            frame[column] = frame[column].map({each: change(each) for each in frame[column].unique()})
        for column in {"coder", "screener"}.intersection(frame.columns).difference(changes):
            frame[column] = frame[column].map(self.by_handle)
        return frame
