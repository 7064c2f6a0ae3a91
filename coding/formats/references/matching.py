"""Whether two references are one paper. A false merge loses a paper, so any real disagreement leaves it to a person."""

import re
from enum import IntEnum
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Levenshtein

from coding.formats.references.profile import STOP_WORDS, Name, Profile

_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")
_RECURRING = frozenset(["annual", "yearly", "yearbook", "update", "editorial", "preface", "foreword", "message"])
_LETTERED = frozenset(["part", "study", "experiment", "type", "group", "appendix", "vitamin", "hepatitis", "influenza"])
_SUBTITLE_MARK = re.compile(r"[:.?!]\s|\s-|[(–—]")
_SECTION = re.compile(r"\s([A-Z])$")
_ROMAN = re.compile("[ivx]{2,}")


class Match(NamedTuple):
    sure: bool
    reason: str


class Titles(IntEnum):
    UNLIKE = 0
    RELATED = 1  # Many words in common.
    CLOSE = 2  # One has other words or numbers than the other, as companion papers do.
    LONGER = 3  # One only adds words, such as a subtitle.
    SAME = 4  # But for spelling.


def compare(a: Profile, b: Profile) -> Match | None:
    titles, authors = _titles(a, b), _authors(a, b)
    if shared := _shared_id(a, b):
        return _with_one_id(a, b, shared, titles, authors)
    if a.notice != b.notice:
        return None
    if a.preprint or b.preprint:
        match = _with_a_preprint(a, b, titles, authors)
    elif a.page and (a.volume, a.page) == (b.volume, b.page) and a.volume and _years_apart(a, b) <= 1:
        match = _in_one_place(a, b, titles, authors)
    else:
        match = _by_title(a, b, titles, authors)
    if match and match.sure and (doubt := _doubt(a, b, authors)):
        return Match(False, f"{match.reason}, but {doubt}")
    return match


def _doubt(a: Profile, b: Profile, authors: bool | None) -> str:
    """What a series, a regular column or a by-product of a paper shows, where no id ties the two together."""
    if _one_range(a, b):
        return ""
    if a.form != b.form:
        return f"only one is {a.form or b.form}"
    if a.preprint or b.preprint:
        fewer, more = sorted((len(a.names), len(b.names)))
        return "one lists a single author" if fewer == 1 < more else ""
    one, other = (set(_YEAR.findall(each.reference.venue)) for each in (a, b))
    if one and other and one.isdisjoint(other):
        return "different years"
    if _years_apart(a, b) and not (a.volume and a.volume == b.volume) and not _RECURRING.isdisjoint(a.words):
        return "different years"
    issues = {each.reference.issue for each in (a, b)} - {""}
    if len(issues) > 1 and max(a.page, b.page) < 10 and min(len(a.topic), len(b.topic)) < 6:
        return "different issues"
    if not authors and not _venues_agree(a, b) and (a.page < 10 or len(a.topic) < 4):
        return "different venues"
    if a.page == b.page == 1 and a.last_page and b.last_page and not 0.7 < a.last_page / b.last_page < 1 / 0.7:
        return "different lengths"
    return ""


def _by_title(a: Profile, b: Profile, titles: Titles, authors: bool | None) -> Match | None:
    if titles < Titles.CLOSE or authors is False:
        return None
    telling = min(len(a.topic), len(b.topic)) >= 3 or min(len(a.title), len(b.title)) >= 25
    if conflict := disagreement(a, b):
        if titles < Titles.SAME or not (authors and telling):
            return None
        return Match(False, f"Same title and authors, but {conflict}")
    if titles < Titles.SAME:
        alike = authors and telling and _years_apart(a, b) <= 1
        return Match(False, "Same authors and a similar title") if alike else None
    one_page = bool(a.page) and a.page == b.page
    if not authors:
        if telling and a.year == b.year and a.venue and b.venue and _venues_agree(a, b) and (one_page or _same(a, b)):
            return Match(True, "Same title, year and venue")
        return Match(False, "Same title, but no authors to compare") if telling else None
    if not _venues_agree(a, b) and not (a.volume and a.volume == b.volume) and not (one_page and a.page > 1):
        return Match(False, "Same title and authors, but different venues") if telling else None
    if _years_apart(a, b) and not (_one_range(a, b) or (a.volume and a.volume == b.volume) or _early_view(a, b)):
        return Match(False, "Same title and authors, but different years") if telling else None
    if not (telling or one_page or _same(a, b) or min(len(a.names), len(b.names), len(a.topic)) > 1):
        return Match(False, "Same authors and a short title that others may share")
    return Match(True, "Same title and authors")


def disagreement(a: Profile, b: Profile) -> str:
    """What shows two references to be separate publications, however alike they are otherwise."""
    for name, one, other in (("DOIs", a.doi, b.doi), ("arXiv ids", a.arxiv_id, b.arxiv_id)):
        if one and other and one != other:
            return f"different {name}"
    if a.preprint or b.preprint:
        return ""
    # Databases number one article's pages in several ways, but a supplement's abstracts can share a DOI.
    if a.doi and a.doi == b.doi and (not _pages_differ(a, b) or (a.title == b.title and len(a.topic) >= 4)):
        return ""
    if a.pmid and b.pmid:
        return "" if a.pmid == b.pmid else "different PubMed ids"
    if a.volume and b.volume and a.volume != b.volume and not _one_range(a, b):
        return "different volumes"
    if _pages_differ(a, b):
        return "different pages"
    return "different years" if _years_apart(a, b) > 1 and not _one_range(a, b) else ""


def _shared_id(a: Profile, b: Profile) -> str:
    ids = [
        ("arXiv id", a.arxiv_id, b.arxiv_id),
        ("PubMed id", a.pmid, b.pmid),
        ("DOI", a.doi, b.doi),
        ("DOI", a.preprint_doi, b.preprint_doi),
    ]
    return next((name for name, one, other in ids if one and one == other), "")


def _with_one_id(a: Profile, b: Profile, shared: str, titles: Titles, authors: bool | None) -> Match | None:
    """Ids get mistyped, and a book's chapters or a meeting's abstracts may all carry one DOI."""
    if conflict := disagreement(a, b):
        return Match(False, f"Same {shared}, but {conflict}") if titles > Titles.RELATED or shared != "DOI" else None
    if a.notice == b.notice:
        if titles == Titles.SAME and (authors is not False or _shared_names(a, b)):
            return Match(True, f"Same {shared} and title")
        retitled = shared != "DOI" or a.preprint or b.preprint or (a.translated != b.translated and a.page == b.page)
        # With no mark before the added words, the longer title may be a chapter of the shorter.
        marked = _one_range(a, b) or _SUBTITLE_MARK.search(max(a.reference.title, b.reference.title, key=len))
        subtitled = marked and _subtitled(a, b, titles)
        if authors and (retitled or subtitled or (_one_range(a, b) and titles >= Titles.RELATED)):
            return Match(True, f"Same {shared} and authors")
    if shared == "DOI" and authors is False and titles < Titles.CLOSE:
        return None
    return Match(False, f"Same {shared}, but different {'authors' if titles == Titles.SAME else 'titles'}")


def _in_one_place(a: Profile, b: Profile, titles: Titles, authors: bool | None) -> Match | None:
    """The same volume and first page. One page of a supplement holds several abstracts, often by one team."""
    if titles == Titles.UNLIKE and not (authors and _venues_agree(a, b) and _one_range(a, b)):
        return None
    if conflict := disagreement(a, b):
        return Match(False, f"Same title, volume and page, but {conflict}") if titles == Titles.SAME else None
    if authors is False:  # Letters on one article share a title and pages.
        if titles == Titles.SAME and _one_person(a.names[0], b.names[0]):
            return Match(True, "Same title, first author, volume and page")
        return Match(False, "Same title, volume and page, but different authors") if titles == Titles.SAME else None
    if titles == Titles.SAME and (len(a.topic) >= 3 or (authors and _venues_agree(a, b))):
        return Match(True, "Same title, volume and page")
    if authors and _one_range(a, b) and titles >= Titles.RELATED and _venues_agree(a, b):
        return Match(True, "Same authors, volume and pages")
    if authors and _subtitled(a, b, titles) and _cut_short(a, b):
        return Match(True, "Same authors, volume and page, and one title is cut short")
    return Match(False, "Same volume and page, but the titles differ") if authors or titles > Titles.RELATED else None


def _with_a_preprint(a: Profile, b: Profile, titles: Titles, authors: bool | None) -> Match | None:
    """Between a preprint and its publication the title, the year and the order of authors may all change."""
    if not a.preprint:
        a, b = b, a
    shared = _shared_names(a, b)
    team = shared >= 2 and shared >= 0.6 * min(len(a.names), len(b.names))
    in_time = not (a.year and b.year) or (-1 <= b.year - a.year <= 4) or (b.preprint and _years_apart(a, b) <= 4)
    conflict = disagreement(a, b)
    kind = "Two preprints" if b.preprint else "A preprint and a publication"
    if titles == Titles.SAME and (authors is not False or shared):
        if (authors or team) and in_time and not conflict and (team or len(a.topic) >= 3 or _same(a, b)):
            return Match(True, f"{kind} with the same title and authors")
        return Match(False, f"{kind} with the same title" + (f", but {conflict}" if conflict else ""))
    if conflict or not in_time or not (authors or team):
        return None
    one, other = a.abstract, b.abstract
    if one and other:
        # Companion papers can share an abstract but for the word that a title is about.
        companions = any((set(x.words) & set(x.abstract)) - set(y.abstract) for x, y in ((a, b), (b, a)))
        alike = Indel.normalized_similarity(one, other) >= 0.85 and not companions
        if alike and not _numbers_differ(a, b) and titles != Titles.CLOSE:
            return Match(True, f"{kind} with the same authors and abstract")
        if _overlap(set(one) - STOP_WORDS, set(other) - STOP_WORDS) >= 0.45:
            return Match(False, f"{kind} with the same authors and a similar abstract")
    whole_team = shared >= 3 and shared >= 0.75 * max(len(a.names), len(b.names))
    if titles >= Titles.RELATED or (team and _overlap(a.topic, b.topic) >= 0.3) or (team and _one_system(a, b)):
        return Match(False, f"{kind} with the same authors and a similar title")
    led_alike = team and _one_person(a.names[0], b.names[0])
    if not b.preprint and not (one and other) and (whole_team or (led_alike and a.topic & b.topic)):
        return Match(False, f"{kind} by the same authors")
    return None


def _titles(a: Profile, b: Profile) -> Titles:
    if a.title == b.title:
        return Titles.CLOSE if a.aside and b.aside and fuzz.ratio(a.aside, b.aside) < 95 else Titles.SAME
    ratio = fuzz.ratio(a.title, b.title)
    if ratio < 80 and _overlap(a.topic, b.topic) < 0.5 and not _cut_short(a, b):
        return Titles.UNLIKE
    only_a, only_b = _unmatched(a, b), _unmatched(b, a)
    if not only_a and not only_b:
        # The same words in another order can say the opposite.
        same = ratio >= 90 and _in_order(a, b) and not _numbers_differ(a, b) and not _systems_differ(a, b)
        return Titles.SAME if same else Titles.CLOSE
    if (not only_a or not only_b) and (ratio >= 70 or _cut_short(a, b)):
        return Titles.LONGER
    return Titles.CLOSE if ratio >= 85 else Titles.RELATED


def _unmatched(a: Profile, b: Profile) -> list[str]:
    """The words of one title that the other has in no spelling, whole or run together."""
    others = set(b.words)
    spare = others.difference(a.words)
    joined = {"".join(b.words[at : at + count]) for count in (2, 3) for at in range(len(b.words))}
    own = {at + step for at in range(len(a.words)) for step in (0, 1) if "".join(a.words[at : at + 2]) in spare}
    return [
        word
        for at, word in enumerate(a.words)
        if not (word in others or word in STOP_WORDS or word in joined or at in own)
        and not any(_one_word(word, other) for other in spare)
    ]


def _one_word(one: str, other: str) -> bool:
    """Such as "tumour" and "tumor", and not "hypertension" and "hypotension" or "typical" and "atypical"."""
    if one.rstrip("s") == other.rstrip("s"):
        return True
    one, other = (re.sub("ae|oe", "e", word) for word in (one, other))
    return min(len(one), len(other)) >= 5 and one[:2] == other[:2] and Levenshtein.distance(one, other) <= 1


def _in_order(a: Profile, b: Profile) -> bool:
    common = set(a.words) & set(b.words) - (STOP_WORDS - {"from", "to"})
    one, other = (list(dict.fromkeys(word for word in each.words if word in common)) for each in (a, b))
    return one == other


def _numbers_differ(a: Profile, b: Profile) -> bool:
    """Parts, phases and versions: "Part 2", "GPT-4", "Study B"."""

    def marks(each: Profile) -> list[str]:
        named = zip(["", *each.words], each.words, strict=False)
        return [
            word
            for before, word in named
            if word.isdecimal() or _ROMAN.fullmatch(word) or (len(word) == 1 and before in _LETTERED)
        ] + _SECTION.findall(each.reference.title.upper().rstrip("."))

    return marks(a) != marks(b)


def _subtitled(a: Profile, b: Profile, titles: Titles) -> bool:
    """One title only adds to the other, and they are not abstracts on one page, which differ in just that way."""
    brief = a.page and b.page and not any(1 < each.last_page - each.page < 30 for each in (a, b))
    return titles == Titles.LONGER and not brief and not _numbers_differ(a, b)


def _cut_short(a: Profile, b: Profile) -> bool:
    short, long = sorted((a.title, b.title), key=len)
    return len(short) >= 20 and (long.startswith(short) or long.endswith(short))


def _one_system(a: Profile, b: Profile) -> bool:
    """Titles such as "CAMEL: ..." keep their first word through a retitling."""
    (one, colon, _), (other, other_colon, _) = (each.reference.title.lower().partition(":") for each in (a, b))
    return bool(colon and other_colon) and one == other


def _systems_differ(a: Profile, b: Profile) -> bool:
    """In a name before a colon, one letter is no slip of spelling."""
    named = all(re.match(r"\w+:", each.reference.title) for each in (a, b))
    return named and a.words[:1] != b.words[:1]


def _overlap(one: set[str] | frozenset[str], other: set[str] | frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _one_person(one: Name, other: Name) -> bool:
    if one.family == other.family:
        alike = (a in b or b in a or fuzz.ratio(a, b) > 75 for a in one.given for b in other.given)
        if one.given and other.given and not any(alike):
            return False
        initials = {part[0] for part in one.given}, {part[0] for part in other.given}
        return one.initial in (other.initial, "", *initials[1]) or other.initial in ("", *initials[0])
    # Some databases swap the family and given names, or split a double one elsewhere.
    return (
        one.family in other.parts
        or other.family in one.parts
        or (one.family in other.given and other.family[0] == one.initial)
        or (other.family in one.given and one.family[0] == other.initial)
        or (len(one.family) >= 5 and one.initial == other.initial and fuzz.ratio(one.family, other.family) > 80)
    )


def _shared_names(a: Profile, b: Profile) -> int:
    fewer, more = sorted((a.names, b.names), key=len)
    return sum(any(_one_person(name, other) for other in more) for name in fewer)


def _authors(a: Profile, b: Profile) -> bool | None:
    """Whether the authors agree, or None if one lists none. Databases cut long lists short."""
    if not (a.names and b.names):
        return None
    shared, fewer = _shared_names(a, b), min(len(a.names), len(b.names))
    if _one_person(a.names[0], b.names[0]):
        return shared * 2 > fewer or (shared * 2 == fewer and shared > 1)
    return shared >= 2 and shared >= 0.6 * fewer


def _venues_agree(a: Profile, b: Profile) -> bool:
    """Whether one could be the other, abbreviated, as an acronym, or with a subtitle. An unknown venue could."""
    short, long = sorted((a.venue, b.venue), key=lambda venue: len("".join(venue)))
    if ("workshop" in short or "workshops" in short) != ("workshop" in long or "workshops" in long) and short:
        return False
    if len({letter for each in (a, b) for letter in _SECTION.findall(each.reference.venue)}) > 1:
        return False  # "Physical Review A" is not "Physical Review E".
    rest = iter(long)
    if all(any(word.startswith(each) or _contracts(each, word) for word in rest) for each in short):
        # "Nature" is not "Nature Communications".
        return len(short) != 1 or len(long) == 1 or bool(re.search(r"[(:=,]", a.reference.venue + b.reference.venue))
    initials = "".join(word[0] for word in long)
    return (len(short) == 1 and len(short[0]) > 2 and short[0] in initials) or fuzz.ratio(short, long) >= 85


def _contracts(short: str, word: str) -> bool:
    """Such as "natl" for "national"."""
    return short[:3] == word[:3] and Indel.distance(short, word) == len(word) - len(short)


def _pages_differ(a: Profile, b: Profile) -> bool:
    if not (a.page and b.page) or a.page == b.page:
        return False
    # A paper that has an article number is given pages from 1 by some databases, and the number by others.
    return not any(
        one.page == 1 and one.last_page and other.page > 999 and not other.last_page for one, other in ((a, b), (b, a))
    )


def _one_range(a: Profile, b: Profile) -> bool:
    """The same run of a few pages. Papers can share a run from 1, and abstracts that of their whole supplement."""
    return (a.page, a.last_page) == (b.page, b.last_page) and a.page > 1 and 1 < a.last_page - a.page < 30


def _years_apart(a: Profile, b: Profile) -> int:
    return abs(a.year - b.year) if a.year and b.year else 0


def _early_view(a: Profile, b: Profile) -> bool:
    """Online in one year, without a volume, and in print the next."""
    early, late = sorted((a, b), key=lambda each: each.year or 0)
    return bool(early.venue and late.volume and not early.volume)


def _same(a: Profile, b: Profile) -> bool:
    """The same record twice."""
    one, other = ((r.title, r.authors, r.year, r.venue, r.issue, r.pages, r.url) for r in (a.reference, b.reference))
    return one == other
