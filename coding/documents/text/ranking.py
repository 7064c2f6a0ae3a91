"""Which passages are likeliest to answer an item. It ranks words, and knows nothing of scores."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import snowballstemmer

from coding.documents.text.passages import Part

_WORD = re.compile(r"[^\W\d_]+|[±%#]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twenty|fifty|hundred)\b")
_BRITISH = re.compile(r"(?<=\w{3})(?:is(?=(?:e[ds]?|ing|ations?)$)|our(?=(?:s|al|ally|ing|hood)?$))")
_SMALL_WORDS = (
    "a an and any are as at be by can determine do does each every for from has have how if in into is it its not of "
    "on only or that the their them this to was we were what when where whether which who with you your #"
)
_PART_WEIGHTS = {Part.METHODS: 1.3, Part.BODY: 1.0, Part.COMMENTARY: 0.6, Part.REFERENCES: 0.0}
# A paper discloses what its authors did, and not what others did or what might be done.
_SIGNS = [
    (re.compile(r"\b(?:[Ww]e|[Oo]ur)\b(?! (?:\w+ )?(?:find|found|observe|show|see|result))"), 1.3),
    (re.compile(r"\b(?:[Pp]revious|[Pp]rior|[Ee]xisting|[Rr]ecent) (?:work|stud|research)"), 0.6),
    (re.compile(r"\b(?:[Ff]uture (?:work|research|stud)|(?:could|might|may)\b|suggest|indicat)"), 0.7),
    (re.compile(r"\b(?:I (?:will|am|have|believe|expect|want)|[Mm]y)\b"), 0.6),  # A model's sample reply.
]
# Against a cue as written: another form of it, its words apart, a word of the description, a cue one sentence away.
_INFLECTED, _SCATTERED, _DESCRIBED, _NEIGHBOUR = 0.7, 0.35, 0.2, 0.15


def _words(text: str) -> list[str]:
    """Every number is "#", so that a cue can ask for one."""
    return _WORD.findall(_NUMBER.sub("#", unicodedata.normalize("NFKC", text).casefold()))


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    american = _BRITISH.sub(lambda found: {"is": "iz", "our": "or"}[found[0]], word)
    return snowballstemmer.stemmer("english").stemWord(american)  # A stemmer holds state, so threads cannot share one.


def _phrase(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "


_SMALL = set(map(_stem, _words(_SMALL_WORDS)))


class Index:
    """Passages in reading order, each as its text and part. Results are places in that order."""

    def __init__(self, passages: Iterable[tuple[str, Part]]) -> None:
        self.written: list[str] = []
        self.stemmed: list[str] = []
        self.priors: list[float] = []
        self.holding: dict[str, set[int]] = defaultdict(set)
        for place, (text, part) in enumerate(passages):
            words = _words(text)
            stems = list(map(_stem, words))
            self.written.append(_phrase(words))
            self.stemmed.append(_phrase(stems))
            self.priors.append(_prior(text, words, part))
            for stem in stems if self.priors[-1] else ():
                self.holding[stem].add(place)

    def likeliest(self, cues: Sequence[str], description: str, most: int) -> list[int]:
        """Passages that hold a cue, best first. The description breaks ties, and stands in where there are no cues."""
        hits = defaultdict(list)
        for cue in dict.fromkeys(map(tuple, map(_words, cues))):
            for place, weight in self._hits(cue).items():
                hits[place].append(weight)
        # Each further cue adds less, or a list of model names would beat the sentence that says which was used.
        scores = {place: sum(w * 0.7**n for n, w in enumerate(sorted(hits[place], reverse=True))) for place in hits}
        for stem in sorted(set(map(_stem, _words(description))) - _SMALL):
            places = self.holding.get(stem, set())
            for place in places & hits.keys() if cues else places:
                scores[place] = scores.get(place, 0) + _DESCRIBED * self._rarity(places)

        def merit(place: int) -> float:
            around = scores.get(place - 1, 0) + scores.get(place + 1, 0)
            return (scores[place] + _NEIGHBOUR * around) * self.priors[place]

        return self._distinct(sorted(scores, key=lambda place: (-merit(place), place)), most)

    def _hits(self, cue: tuple[str, ...]) -> dict[int, float]:
        """What this cue is worth in each passage that holds it."""
        if not cue:
            return {}
        stems = list(map(_stem, cue))
        scattered = set.intersection(*(self.holding.get(stem, set()) for stem in stems))
        stemmed, written = _phrase(stems), _phrase(cue)
        inflected = {place for place in scattered if stemmed in self.stemmed[place]}
        # "fine-tuned" is also written "finetuned".
        inflected |= self.holding.get(_stem("".join(cue)), set())
        hits = dict.fromkeys(scattered if _SMALL.isdisjoint(stems) else (), _SCATTERED * self._rarity(scattered))
        rarity = self._rarity(inflected)
        return hits | {place: rarity * (1 if written in self.written[place] else _INFLECTED) for place in inflected}

    def _rarity(self, places: set[int]) -> float:
        return math.log(1 + len(self.priors) / (len(places) + 2))

    def _distinct(self, ranked: list[int], most: int) -> list[int]:
        """A prompt printed six times over is offered once."""
        chosen: dict[int, set[str]] = {}
        for place in ranked:
            stems = set(self.stemmed[place].split())
            if all(len(stems & other) < 0.7 * len(stems | other) for other in chosen.values()):
                chosen[place] = stems
            if len(chosen) == most:
                break
        return list(chosen)


def _prior(text: str, words: list[str], part: Part) -> float:
    weight = _PART_WEIGHTS[part] * math.prod(factor for sign, factor in _SIGNS if sign.search(text))
    if words.count("#") > 0.4 * len(words) or len(words) < 4:  # A table, an axis or a label.
        weight *= 0.5
    return weight / (0.8 + 0.2 * max(len(words), 25) / 25)
