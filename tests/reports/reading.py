"""Asking for a report as a member."""

import html
import re

from django.urls import reverse
from django.utils.html import strip_tags

from tests.cast import signed_in


def get(member, route, *arguments, **query):
    return signed_in(member).get(reverse(route, args=[member.project_id, *arguments]), query)


def statistics(member, **query):
    return get(member, "reports-api:statistics", **query).json()


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(strip_tags(re.sub("</(td|th|dd|dt)>", " ", response.text))).split())
