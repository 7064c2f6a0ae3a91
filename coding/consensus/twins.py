"""Axes whose names suggest that they are one choice. Only names are compared, which every member may know."""

import re
from collections.abc import Mapping

import numpy as np
import snowballstemmer
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from coding.consensus.models import DistinctAxes
from coding.formats.cells import fold_name
from coding.projects.models import Project

FILLERS = frozenset({"a", "an", "the", "of", "in", "on", "for", "to", "and", "s"})
# Low enough to let through a two-word name with a long third word added.
WORTH_A_LOOK = 60


def project_twins(project: Project) -> list[tuple[int, int]]:
    apart = set(DistinctAxes.objects.filter(first__project=project).values_list("first", "second"))
    names = dict(project.axes.live().order_by("pk").values_list("pk", "name"))
    return [pair for pair in likely_twins(names) if pair not in apart]


def likely_twins(names: Mapping[int, str]) -> list[tuple[int, int]]:
    """Pairs of ids, the likeliest first: the same words in any order or form, a slip of spelling, or one word more."""
    ids, stemmer = list(names), snowballstemmer.stemmer("english")
    words = [re.findall(r"[^\W_]+", fold_name(name)) for name in names.values()]
    stems = [frozenset(stemmer.stemWords([word for word in each if word not in FILLERS] or each)) for each in words]
    texts = [" ".join(sorted(each)) for each in stems]
    likeness = process.cdist(texts, texts, scorer=fuzz.ratio, score_cutoff=WORTH_A_LOOK, dtype=np.uint8)
    run_together = ["".join(each) for each in words]
    pairs = {
        (one, other) for one, other in np.argwhere(np.triu(likeness, 1)).tolist() if _alike(stems[one], stems[other])
    }
    firsts: dict[str, int] = {}
    pairs |= {
        (first, at) for at, text in enumerate(run_together) if text and (first := firsts.setdefault(text, at)) != at
    }
    return [(ids[one], ids[other]) for one, other in sorted(pairs, key=lambda pair: (-int(likeness[pair]), pair))]


def _alike(one: frozenset[str], other: frozenset[str]) -> bool:
    only_one, only_other = one - other, other - one
    if len(only_one) + len(only_other) < 2:
        return bool(one) and (one == other or len(one & other) > 1)
    if len(only_one) != 1 or len(only_other) != 1:
        return False
    (word,), (another,) = only_one, only_other
    # Short words and numbers that differ by a character are different words: max and min, 1000 and 10000.
    shortest = min(len(word), len(another))
    return (word + another).isalpha() and OSA.distance(word, another) <= (shortest > 3) + (shortest > 7)
