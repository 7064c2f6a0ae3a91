from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from coding.limits import Limit
from coding.sheets.independence import IfSeen
from coding.sheets.models import Determinability, Record, Sheet, Status

LONGEST_NOTE = Limit.NOTE.most


def if_seen_field() -> serializers.ChoiceField:
    return serializers.ChoiceField(
        get_args(IfSeen),
        default="ask",
        help_text="Where a coder has seen another's sheet on the paper: refuse, pass over, or mark as not independent.",
    )


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string"}]})
class ItemField(serializers.CharField):
    """An item's id, or its key in any spelling."""

    def to_internal_value(self, data: Any) -> Any:
        return data if type(data) is int else super().to_internal_value(data)


class WriteSerializer(serializers.Serializer):
    base = serializers.UUIDField(
        write_only=True,
        required=False,
        allow_null=True,
        help_text="The revision being replaced. None for a first write.",
    )
    revision = serializers.UUIDField(
        required=False, allow_null=True, help_text="Give a new UUID, and the request is safe to send again."
    )


class NoteSerializer(WriteSerializer):
    note = serializers.CharField(allow_blank=True, max_length=LONGEST_NOTE, trim_whitespace=False)


class ScoreSerializer(WriteSerializer):
    item = ItemField(help_text="The item's id or key.")
    record = serializers.IntegerField(required=False, allow_null=True, help_text="The role's or call site's id.")
    status = serializers.ChoiceField(Status.choices, default=Status.SCORED)
    value = serializers.IntegerField(min_value=0, max_value=2, required=False, allow_null=True)
    note = serializers.CharField(required=False, allow_blank=True, max_length=LONGEST_NOTE, trim_whitespace=False)
    meaning = serializers.IntegerField(min_value=1, required=False, help_text="The item's `meaning` as it was read.")


class DecisionPointSerializer(WriteSerializer):
    uuid = serializers.UUIDField(required=False, help_text="Give an existing point's to change the fields sent.")
    item = ItemField(required=False, allow_null=True, help_text="The item's id or key. None for a miss.")
    record = serializers.IntegerField(required=False, allow_null=True)
    axis = serializers.CharField(max_length=200, required=False)
    question = serializers.CharField(required=False, allow_blank=True, max_length=LONGEST_NOTE)
    levels = serializers.ListField(child=serializers.CharField(max_length=2000), required=False, max_length=100)
    determinability = serializers.ChoiceField(Determinability.choices, required=False, help_text="At first, open.")
    retired = serializers.BooleanField(required=False)


class RecordSerializer(serializers.ModelSerializer):
    class Meta:
        model = Record
        fields = ["id", "kind", "name", "primary", "retired"]
        read_only_fields = ["primary", "retired"]


class RecordChangeSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200, required=False)
    was = serializers.CharField(required=False, help_text="The name as it was read. A rename since then is a conflict.")
    primary = serializers.BooleanField(required=False, allow_null=True)
    retired = serializers.BooleanField(required=False, allow_null=True)


class SheetSerializer(serializers.ModelSerializer):
    paper_key = serializers.CharField(source="paper.key")
    coder = serializers.CharField(source="coder.handle", default="consensus")
    version = serializers.IntegerField(source="version.number")
    state = serializers.CharField()

    class Meta:
        model = Sheet
        fields = ["id", "paper", "paper_key", "coder", "version", "coding_pass", "state", "submitted_at", "independent"]


class SheetContentSerializer(SheetSerializer):
    """Describes `sheet_content` for the schema."""

    note = NoteSerializer()
    blocks = serializers.ListField(child=serializers.DictField())
    items = serializers.ListField(child=serializers.DictField())
    records = RecordSerializer(many=True)
    scores = ScoreSerializer(many=True)
    decision_points = DecisionPointSerializer(many=True)
    quotes = serializers.ListField(child=serializers.DictField())

    class Meta(SheetSerializer.Meta):
        fields = [*SheetSerializer.Meta.fields, "note", "blocks", "items", "records", "scores", "decision_points"]
        fields += ["quotes"]


class GapSerializer(serializers.Serializer):
    item = serializers.CharField()
    record = serializers.IntegerField(allow_null=True)
    lack = serializers.CharField()
    message = serializers.CharField(source="__str__")


class HistoryEntrySerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    who = serializers.CharField()
    what = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class PlaceSerializer(serializers.Serializer):
    place = serializers.RegexField(r"^\d+:\d*$", max_length=50, help_text="ITEM_ID:RECORD_ID")


class ReopeningSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=LONGEST_NOTE)


class CarriedSerializer(serializers.Serializer):
    sheets = serializers.IntegerField()
    submitted = serializers.IntegerField()


class HandOverSerializer(serializers.Serializer):
    coders = serializers.ListField(child=serializers.CharField(), help_text="The successors' handles.")
    if_seen = if_seen_field()


class HandedOverSerializer(serializers.Serializer):
    papers = serializers.IntegerField()
    kept = serializers.IntegerField(help_text="Papers that none of the successors could take.")


class AxisSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
