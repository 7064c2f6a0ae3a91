"""A reference reduced to what two databases would agree on."""

import re
import unicodedata
from functools import cached_property, lru_cache

from coding.formats.references.names import PARTICLES, is_initials
from coding.formats.references.reference import Reference, find_arxiv_id, find_doi

_STOP_WORDS = (
    "a an and are as at by can de der des do for from how in is it its la of on or that the their this to via we "
    "what when which with"
)
STOP_WORDS = frozenset(_STOP_WORDS.split())
_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "μ": "mu"}
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"} | _GREEK)
_WORD = re.compile(r"[^\W\d_]+|\d+")
_ACCENT = re.compile("[\u0300-\u036f]")
# What indexers add after a title: "[Review] [45 refs]", "[German]", "(Structured abstract)", the original title.
_REMARK = re.compile(
    r"[\s.]*(\[[^\[\]]*(\b(review|refs?|abstract|letter|comments?|article|editorial)\b|(ese|ish|an|ch|ic)\])[^\[]*"
    r"|\[[^\[\]]{25,}\]?|\((\w+ )?(abstract|review)\))[\s.]*$",
    re.IGNORECASE,
)
_ERRATUM_IN = re.compile(r"[.\[] ?\[?(published )?(erratum|correction|retraction) (appears )?in\b.*", re.IGNORECASE)
_NOTICE = re.compile(
    r"^\W*(re:|(an? |the )?(authors?'?s?'? |publisher |editorial )?(correction|response|comment(ary|s)?|letter)"
    r"( ?:| to\b| on\b| for\b| regarding\b))|\b(errat(um|a)|corrigend\w+|addendum|reply|rejoinder|retraction)\b"
    r"|\bexpression of concern\b|\bauthors?['’]?s?['’]? response\b"
    r"|\(vol \d+, |[:(\[] ?(response|comment|correction)\W*$"
)
# Record types, in any format's words, that often bear the title and authors of a paper that they are not.
_FORMS = {
    "a thesis": re.compile(r"^thes$|thesis|dissertation"),
    "a data set or software": re.compile(r"^(data|comp|dbase)$|data ?set|software|computer program"),
    "a correction": re.compile(r"errat|^correction"),
}
_PREPRINT_VENUE = re.compile(r"rxiv|\bcorr\b|\bssrn\b|preprint|research square|working paper", re.IGNORECASE)
_PREPRINT_DOI = re.compile(r"10\.(48550|2139|21203|20944|3123[45]|31219|36227|26434|3386)/|10\.1101/[0-9]")
_PAGE = re.compile(r"([a-z]*)0*([0-9]{1,18})[a-z]?(?:\W+[a-z]*([0-9]{1,18}))?")
_COUNTING = ("one two three four five six seven eight nine ten", "i ii iii iv v vi vii viii ix")
_NUMBERS = {word: str(number) for each in _COUNTING for number, word in enumerate(each.split(), 1)}


def words(text: str) -> list[str]:
    text = text.casefold()
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).translate(_LETTERS)
    return _WORD.findall(text.replace("'", "").replace("++", " plusplus ").replace("+:", " plus "))


def is_preprint_doi(doi: str) -> bool:
    return bool(_PREPRINT_DOI.match(doi))


class Name:
    """`parts` holds each word of the family name and all of them joined, and `given` the names that are spelt out."""

    __slots__ = ("family", "given", "initial", "parts")

    def __init__(self, written: str) -> None:
        family, comma, given = written.partition(",")
        if not comma:
            pieces = [piece for piece in written.split() if piece.rstrip(".") not in ("Jr", "Sr", "III")] or [""]
            if len(pieces) > 1 and is_initials(pieces[-1]):
                family, given = " ".join(piece for piece in pieces if not is_initials(piece)), pieces[-1]
            else:
                family, given = pieces[-1], " ".join(pieces[:-1])
        surname, forenames = _name_words(family), _name_words(given)
        own = [word for word in surname if word not in PARTICLES] or surname
        self.family = own[-1] if own else ""
        self.initial = forenames[0][0] if forenames else ""
        self.given = () if is_initials(given.strip()) else tuple(word for word in forenames if len(word) > 1)
        self.parts = tuple({*own, "".join(surname)})


_name_words = lru_cache(maxsize=50_000)(words)


class Profile:
    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.year = reference.year
        title = _ERRATUM_IN.sub("", reference.title) or reference.title
        self.notice = bool(_NOTICE.search(title.lower()))
        self.translated = title.startswith("[") and title.rstrip(". ").endswith("]")
        self.aside = ""  # Long brackets usually hold the original title, and sometimes all that tells two parts apart.
        while ("[" in title or "(" in title) and (remark := _REMARK.search(title, 15)):
            if len(remark[0]) > 25 and not remark[2]:
                self.aside = "".join(words(remark[0]))
            title = title[: remark.start()]
        self.words = [_NUMBERS.get(word, word) for word in words(title)]
        self.title = "".join(self.words) or title
        self.names = [name for name in map(Name, reference.authors[:30]) if name.family]

        doi = find_doi([reference.doi]).lower()
        self.arxiv_id = find_arxiv_id([f"arxiv:{reference.arxiv_id}", reference.arxiv_id, doi, reference.url]).lower()
        self.pmid = reference.pmid
        self.doi, self.preprint_doi = ("", doi) if is_preprint_doi(doi) else (doi, "")
        self.preprint = bool(
            _PREPRINT_VENUE.search(f"{reference.venue} {reference.kind}")
            or (not reference.venue and (self.arxiv_id or self.preprint_doi))
        )
        volume = re.search("[0-9]+", reference.volume)
        self.volume = volume[0].lstrip("0") if volume and not self.preprint else ""
        self.page, self.last_page = (0, 0) if self.preprint else _pages(reference.pages)

    @cached_property
    def topic(self) -> frozenset[str]:
        """The title's telling words, cut short so that "simulating" is "simulation"."""
        return frozenset(word[:6].rstrip("s") for word in self.words if word not in STOP_WORDS)

    @cached_property
    def form(self) -> str:
        return next((name for name, kinds in _FORMS.items() if kinds.search(self.reference.kind.lower())), "")

    @cached_property
    def venue(self) -> list[str]:
        return [word for word in words(self.reference.venue) if word not in STOP_WORDS and not word.isdecimal()]

    @property
    def abstract(self) -> list[str]:
        """Blank if too short to tell papers apart."""
        found = words(self.reference.abstract[:3000])
        return found if len(found) >= 25 else []


def _pages(text: str) -> tuple[int, int]:
    """The first and last page, 0 where unknown. "1396-400" ends on 1400, and ACM's "2:1-2:22" on 22."""
    if not (match := _PAGE.search(re.sub(r"[0-9]+:(?=[0-9])", "", text.lower()))):
        return 0, 0
    first, last = match[2], match[3] or ""
    return int(first), int(first[: max(0, len(first) - len(last))] + last) if last else 0
