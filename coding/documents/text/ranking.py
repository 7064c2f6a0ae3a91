"""Which passages are likeliest to answer an item. It ranks words, and knows nothing of scores."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import snowballstemmer

from coding.documents.text.passages import Part

_WORD = re.compile(r"[^\W\d_]+|\d+|[±%]")
_BRITISH = re.compile(r"(?<=\w{3})(?:is(?=(?:e[ds]?|ing|ations?)$)|our(?=(?:s|al|ally|ing|hood)?$))")
_SMALL_WORDS = (
    "a an and any are as at be by can determine do does each every for from has have how if in into is it its not of "
    "on one only or that the their them this to was were what when where whether which who with you"
)
_PART_WEIGHTS = {Part.METHODS: 1.3, Part.BODY: 1.0, Part.COMMENTARY: 0.6, Part.REFERENCES: 0.0}
# A paper discloses what its authors did, and not what others did or what might be done.
_SIGNS = [
    (re.compile(r"\b(?:[Ww]e|[Oo]ur)\b"), 1.3),
    (re.compile(r"\bet al\b.*\bet al\b|\b(?:[Pp]revious|[Pp]rior|[Ee]xisting|[Rr]ecent) (?:work|stud|research)"), 0.6),
    (re.compile(r"\b(?:[Ff]uture (?:work|research|stud)|could|might|may|suggest)"), 0.7),
]
_SCATTERED = 0.4
_QUESTION = 0.25
_NEIGHBOUR = 0.15


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    american = _BRITISH.sub(lambda found: {"is": "iz", "our": "or"}[found[0]], word)
    return snowballstemmer.stemmer("english").stemWord(american)  # A stemmer holds state, so threads cannot share one.


def stems(text: str) -> list[str]:
    return list(map(_stem, _WORD.findall(unicodedata.normalize("NFKC", text).casefold())))


_SMALL = set(stems(_SMALL_WORDS))


class Index:
    """Passages in reading order, each as its text and part. Results are places in that order."""

    def __init__(self, passages: Iterable[tuple[str, Part]]) -> None:
        self.phrases: list[str] = []
        self.priors: list[float] = []
        self.holding: dict[str, set[int]] = defaultdict(set)
        for place, (text, part) in enumerate(passages):
            words = stems(text)
            self.phrases.append(f" {' '.join(words)} ")
            self.priors.append(_prior(text, words, part))
            for word in words if self.priors[-1] else ():
                self.holding[word].add(place)

    def likeliest(self, cues: Sequence[str], question: str, most: int) -> list[int]:
        """Passages that hold a cue, best first. With no cues, the words of the question stand in."""
        scores: dict[int, float] = defaultdict(float)
        for words in {tuple(stems(cue)): cue for cue in cues}.items():
            self._add_cue(scores, *words)
        for word in sorted(set(stems(question)) - _SMALL):
            places = self.holding.get(word, set())
            for place in places & scores.keys() if cues else places:
                scores[place] += _QUESTION * self._rarity(places)

        def merit(place: int) -> float:
            around = scores.get(place - 1, 0) + scores.get(place + 1, 0)
            return (scores[place] + _NEIGHBOUR * around) * self.priors[place]

        return self._distinct(sorted(scores, key=lambda place: (-merit(place), place)), most)

    def _add_cue(self, scores: dict[int, float], words: tuple[str, ...], cue: str) -> None:
        if not words:
            return
        scattered = set.intersection(*(self.holding.get(word, set()) for word in words))
        phrase = f" {' '.join(words)} "
        exact = {place for place in scattered if phrase in self.phrases[place]}
        # "fine-tuned" is also written "finetuned".
        exact |= self.holding.get(_stem("".join(_WORD.findall(cue.casefold()))), set())
        for place in exact:
            scores[place] += self._rarity(exact)
        if _SMALL.isdisjoint(words):
            for place in scattered - exact:
                scores[place] += _SCATTERED * self._rarity(scattered)

    def _rarity(self, places: set[int]) -> float:
        return math.log(1 + len(self.phrases) / (len(places) + 2))

    def _distinct(self, ranked: list[int], most: int) -> list[int]:
        """A prompt printed six times over is offered once."""
        chosen: dict[int, set[str]] = {}
        for place in ranked:
            words = set(self.phrases[place].split())
            if all(len(words & other) < 0.7 * len(words | other) for other in chosen.values()):
                chosen[place] = words
            if len(chosen) == most:
                break
        return list(chosen)


def _prior(text: str, words: list[str], part: Part) -> float:
    weight = _PART_WEIGHTS[part] * math.prod(factor for sign, factor in _SIGNS if sign.search(text))
    if sum(map(str.isdigit, words)) > 0.4 * len(words) or len(words) < 4:  # A table, an axis or a label.
        weight *= 0.5
    return weight / (0.8 + 0.2 * max(len(words), 25) / 25)
