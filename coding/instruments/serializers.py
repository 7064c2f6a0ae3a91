from rest_framework import serializers

from coding.instruments.models import Item, Version
from simulation import api as protocol


class BlockSerializer(serializers.Serializer):
    key = serializers.CharField()
    title = serializers.CharField()
    was = serializers.CharField(write_only=True, required=False, help_text="Its former key, so that its items follow.")


class UsualAxisSerializer(serializers.Serializer):
    name = serializers.CharField()
    question = serializers.CharField()
    levels = serializers.ListField(child=serializers.CharField(), required=False)


class InstrumentItemSerializer(serializers.ModelSerializer):
    axes = UsualAxisSerializer(many=True, required=False)
    revision = serializers.CharField(read_only=True)

    class Meta:
        model = Item
        fields = ["id", *protocol.Item.model_fields, "lineage", "meaning", "retired", "revision"]
        read_only_fields = ["meaning", "retired"]


class ItemEditSerializer(InstrumentItemSerializer):
    revision = serializers.CharField(help_text="Required: the item's revision as you read it.")
    meaning_changed = serializers.BooleanField(
        allow_null=True,
        required=False,
        help_text="True marks its scores for recoding. Left out, a changed question, anchor or not_applicable does.",
    )

    class Meta(InstrumentItemSerializer.Meta):
        fields = [*protocol.Item.model_fields, "revision", "meaning_changed"]


class ItemImpactSerializer(serializers.Serializer):
    item = serializers.IntegerField()
    key = serializers.CharField()
    scores = serializers.IntegerField(help_text="Those that a change of meaning would mark for recoding.")
    to_recode = serializers.IntegerField(help_text="Those that await recoding already.")


class ImpactSerializer(serializers.Serializer):
    items = ItemImpactSerializer(many=True)
    withheld_sheets = serializers.IntegerField(help_text="Sheets that you may not see, and that are not counted.")


class VersionSerializer(serializers.ModelSerializer):
    frozen_by = serializers.CharField(source="frozen_by.username", read_only=True, allow_null=True)

    class Meta:
        model = Version
        fields = ["number", "name", "frozen_at", "frozen_by", "sha256"]
        read_only_fields = ["number", "frozen_at", "sha256"]


class VersionContentSerializer(VersionSerializer):
    blocks = BlockSerializer(many=True)
    items = InstrumentItemSerializer(many=True, read_only=True)
    revision = serializers.CharField(read_only=True, help_text="To quote when freezing or importing.")
    details_revision = serializers.CharField(help_text="To quote when changing the name, description or blocks.")

    class Meta(VersionSerializer.Meta):
        fields = [*VersionSerializer.Meta.fields, "description", "blocks", "items", "revision", "details_revision"]


class FreezeSerializer(serializers.Serializer):
    revision = serializers.CharField(default=None, help_text="If given, freeze only while the draft is unchanged.")


class InstrumentImportSerializer(serializers.Serializer):
    file = serializers.FileField()
    revision = serializers.CharField(default=None, help_text="From the preview. Without it nothing is changed.")
    meaning_changed = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        default=None,
        help_text="The keys whose edit changes their meaning (one empty value for none). Left out, the fields decide.",
    )


class SpanSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="same, removed or added")
    text = serializers.CharField()


class FieldChangeSerializer(serializers.Serializer):
    field = serializers.CharField()
    spans = SpanSerializer(many=True)


class ItemChangeSerializer(serializers.Serializer):
    key = serializers.CharField(source="item.key")
    kind = serializers.CharField(help_text="added, retired, restored, changed or moved")
    meaning_changed = serializers.BooleanField()
    moved = serializers.BooleanField()
    changes = FieldChangeSerializer(many=True)


class DiffSerializer(serializers.Serializer):
    details = FieldChangeSerializer(many=True)
    items = ItemChangeSerializer(many=True)


class InstrumentImportResultSerializer(serializers.Serializer):
    applied = serializers.BooleanField()
    revision = serializers.CharField()
    diff = DiffSerializer()
    impact = ImpactSerializer(help_text="On the items in the diff, before the import.")
