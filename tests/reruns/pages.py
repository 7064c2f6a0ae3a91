import csv
import io

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.cast import signed_in


def address(route, experiment, *ids):
    return reverse(route, args=[experiment.project_id, experiment.pk, *ids])


def get(person, route, experiment, *ids, **query):
    """As htmx asks, so that a run is loaded at once."""
    return signed_in(person).get(address(route, experiment, *ids), query, HTTP_HX_REQUEST="true")


def rows(response):
    return list(csv.DictReader(io.StringIO(response.text)))


def queries(person, url):
    client = signed_in(person)
    with CaptureQueriesContext(connection) as made:
        assert client.get(url, HTTP_HX_REQUEST="true").status_code == 200
    return len(made)
