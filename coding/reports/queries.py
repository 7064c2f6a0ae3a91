"""What an address may ask of a report. Pages and the API check it the same way."""

from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from coding.analysis.counted import GROUPINGS, NOT_SET, STATES
from coding.errors import Refusal


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, help_text=help_text)


class ReportQuery(serializers.Serializer):
    version = serializers.IntegerField(
        required=False, min_value=1, help_text="By default, the latest on which a sheet counts, frozen if any is."
    )
    call_sites = serializers.ChoiceField(["primary", "all"], default="primary")

    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | {
            grouping: _text(f"Only papers of this {title.lower()}, or `{NOT_SET}`.")
            for grouping, title in GROUPINGS.items()
        }


class FigureQuery(ReportQuery):
    find = _text("For the heat map: only papers with this in their key or title.")
    page = _text("For the heat map: which page of papers.")


class RowsQuery(ReportQuery):
    of = _text("The kind of figure.")
    name = _text("Its name.")
    state = serializers.MultipleChoiceField(choices=[*STATES, "to_recode"], required=False)
    paper = _text("A paper's key.")
    item = _text("An item's key.")
    determinability = _text("Of decision points.")
    only = serializers.ChoiceField(["misses", "full_marks", "awaiting_adjudication"], required=False)


def checked(kind: type[ReportQuery], parameters: QueryDict) -> dict[str, Any]:
    query = kind(data=parameters)
    if not query.is_valid():
        # A list's errors are by the place of each faulty entry.
        first = {name: min(its.values()) if isinstance(its, dict) else its for name, its in query.errors.items()}
        faults = "; ".join(f"{name}: {causes[0]}" for name, causes in first.items())
        raise Refusal(f"This address asks for something that a report cannot give. {faults}")
    return query.validated_data
