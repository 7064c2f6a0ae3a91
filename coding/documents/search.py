"""Searching the text of a project's documents."""

import re
from functools import reduce
from operator import or_

from django.contrib.postgres.search import SearchQuery
from django.db.models import Func, IntegerField, Q, QuerySet
from django.db.models.lookups import Exact

from coding.documents.models import LANGUAGE, Page
from coding.papers.models import Paper

MOST_TERMS = 12


def matching(papers: QuerySet[Paper], text: str) -> QuerySet[Paper]:
    """The papers whose documents hold each word, in any inflection, and each phrase that is in double quotes."""
    terms = re.findall(r'["“][^"“”]+["”]|[^\s"“”]+', text.replace("\0", " "))[:MOST_TERMS]
    queries = [SearchQuery(term, config=LANGUAGE, search_type="phrase") for term in terms]
    if not queries:
        return papers.none()
    papers = papers.filter(_holding(reduce(or_, queries)))
    for query in queries if len(queries) > 1 else []:
        # A word such as "the" is not indexed, and its query is empty.
        too_common: Exact = Exact(Func(query, function="numnode", output_field=IntegerField()), 0)
        papers = papers.filter(_holding(query) | Q(too_common))
    return papers


def _holding(query: SearchQuery) -> Q:
    return Q(pk__in=Page.objects.filter(words=query, document__removed=False).values("document__paper"))
