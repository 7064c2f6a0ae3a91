"""Axes whose names suggest that they are one choice. Only names are compared, which every member may know."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np
import snowballstemmer
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from coding.consensus.models import DistinctAxes
from coding.formats.cells import fold_name
from coding.projects.models import Project

FILLERS = frozenset({"a", "an", "the", "of", "in", "on", "for", "to", "and", "s"})

Pair = tuple[int, int]
# Names with other numbers in them, or the same in another order, are never twins.
Numbers = tuple[str, ...]


def project_twins(project: Project) -> list[Pair]:
    apart = set(DistinctAxes.objects.filter(first__project=project).values_list("first", "second"))
    names = dict(project.axes.live().order_by("pk").values_list("pk", "name"))
    return [pair for pair in likely_twins(names) if pair not in apart]


def likely_twins(names: Mapping[int, str]) -> list[Pair]:
    """Pairs of ids, the likeliest first: the same words in any order or form, a slip of spelling, one word more."""
    words = {pk: found for pk, name in names.items() if (found := re.findall(r"[^\W_]+", fold_name(name)))}
    vocabulary = list({word for each in words.values() for word in each})
    stem = dict(zip(vocabulary, snowballstemmer.stemmer("english").stemWords(vocabulary), strict=True))
    # Indexes, so that thousands of names need not be compared each with each.
    alike: dict[tuple[Numbers, str | frozenset[str]], list[int]] = defaultdict(list)
    but_for_a_word: dict[tuple[Numbers, frozenset[str]], list[tuple[int, str]]] = defaultdict(list)
    for pk, each in words.items():
        stems = frozenset(stem[word] for word in set(each) - FILLERS or each)
        numbers = tuple(re.findall(r"\d+", " ".join(each)))
        alike[numbers, stems].append(pk)
        alike[numbers, "".join(each)].append(pk)
        for word in stems:
            but_for_a_word[numbers, stems - {word}].append((pk, word))
    same = [pair for ids in alike.values() for pair in combinations(ids, 2)]
    slips = [pair for others in but_for_a_word.values() for pair in _slips(others)]
    longer = [
        (pk, other)
        for (numbers, rest), others in but_for_a_word.items()
        if len(rest) > 1
        for pk in alike.get((numbers, rest), ())
        for other, _ in others
    ]
    ranked = (sorted((min(pair), max(pair)) for pair in pairs) for pairs in (same, slips, longer))
    return list(dict.fromkeys(pair for pairs in ranked for pair in pairs))


def _slips(others: list[tuple[int, str]]) -> Iterator[Pair]:
    """Short words that differ by a letter are different words, as row and raw are."""
    others = [(pk, word) for pk, word in others if len(word) > 3]
    if len(words := [word for _, word in others]) > 1:
        distances = cdist(words, words, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
        for one, other in np.argwhere(np.triu(distances <= 2, 1)).tolist():
            if distances[one, other] < 2 or min(len(words[one]), len(words[other])) > 7:
                yield others[one][0], others[other][0]
