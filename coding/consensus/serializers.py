from rest_framework import serializers

from coding.consensus.listing import STATES
from coding.sheets.models import Determinability
from coding.sheets.serializers import LONGEST_NOTE, DecisionPointSerializer


def _id() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1)


class RuledPointSerializer(serializers.Serializer):
    """Without a question and levels, it takes those that a coder gave for the axis."""

    axis = serializers.CharField(max_length=200)
    determinability = serializers.ChoiceField(Determinability.choices, default=Determinability.OPEN)

    def get_fields(self) -> dict[str, serializers.Field]:
        wording = DecisionPointSerializer().get_fields()
        return super().get_fields() | {name: wording[name] for name in ("question", "levels")}


class RulingSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="The question's.")
    base = serializers.CharField(help_text="The question's `revision` as it was read.")
    answer = serializers.CharField(allow_blank=True, default="", help_text="One of the question's `options`.")
    points = serializers.ListField(child=RuledPointSerializer(), default=list, max_length=100)
    reason = serializers.CharField(allow_blank=True, max_length=LONGEST_NOTE)


class EntrySerializer(serializers.Serializer):
    paper = serializers.IntegerField()
    key = serializers.CharField()
    title = serializers.CharField()
    state = serializers.ChoiceField(STATES)
    coders = serializers.IntegerField()
    at_work = serializers.IntegerField(help_text="Coders who have yet to submit, or have reopened.")
    disagreements = serializers.IntegerField()
    open = serializers.IntegerField(help_text="Questions that wait for a ruling.")


class AxisUseSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    papers = serializers.IntegerField(help_text="Among the sheets that you may see.")
    items = serializers.ListField(child=serializers.CharField())
    tested = serializers.IntegerField(help_text="Its decision points on which an experiment has given a verdict.")
    moved = serializers.IntegerField(help_text="Those of them that moved a result.")
    merged = serializers.ListField(child=serializers.DictField())
    former_names = serializers.ListField(child=serializers.CharField())


class TwinsSerializer(serializers.Serializer):
    axes = serializers.ListField(child=_id(), min_length=2, max_length=2)


class RenamingSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200)
    was = serializers.CharField(required=False, help_text="The name as it was read. A rename since then is a conflict.")


class MergingSerializer(serializers.Serializer):
    axes = serializers.ListField(child=_id(), max_length=1000)
    into = _id()
