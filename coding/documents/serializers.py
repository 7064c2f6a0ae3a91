import math
from typing import Any

from rest_framework import serializers

from coding.documents.models import Kind, State
from coding.sheets.serializers import LONGEST_NOTE, ItemField, WriteSerializer

LAST_PAGE = 100_000


class DocumentSerializer(serializers.Serializer):
    """Describes `document_content` for the schema."""

    id = serializers.IntegerField()
    paper = serializers.IntegerField(allow_null=True)
    kind = serializers.CharField(help_text=", ".join(Kind.values))
    name = serializers.CharField()
    size = serializers.IntegerField()
    sha256 = serializers.CharField(allow_blank=True)
    page_count = serializers.IntegerField()
    removed = serializers.BooleanField()
    state = serializers.CharField(help_text=", ".join(State.values))
    notice = serializers.CharField(allow_blank=True)
    viewable = serializers.BooleanField()
    url = serializers.CharField()


class FileSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)


class AttachmentSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, allow_empty_file=True)
    supplement = serializers.BooleanField(default=False, help_text="Otherwise the file becomes the paper's main PDF.")
    url = serializers.URLField(required=False, max_length=2000, help_text="A code link, in place of a file.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("url" in attrs):
            raise serializers.ValidationError("Give either a file or a code link.")
        return attrs


class PlacingSerializer(serializers.Serializer):
    paper = serializers.IntegerField()


def _boxes(**options: Any) -> serializers.ListField:
    box = serializers.ListField(child=serializers.FloatField(), min_length=5, max_length=5)
    help_text = "[page, left, bottom, right, top] for each line, in points from the page's bottom left."
    return serializers.ListField(child=box, max_length=1000, help_text=help_text, **options)


class PassageSerializer(serializers.Serializer):
    document = serializers.IntegerField()
    page = serializers.IntegerField()
    start = serializers.IntegerField()
    text = serializers.CharField()
    boxes = _boxes()


class OfferSerializer(serializers.Serializer):
    item = serializers.IntegerField()
    key = serializers.CharField()
    passages = PassageSerializer(many=True)


class WordsSerializer(serializers.Serializer):
    words = serializers.CharField(max_length=500)


class QuoteSerializer(WriteSerializer):
    uuid = serializers.UUIDField(required=False, help_text="Give an existing quote's to retire or restore it.")
    item = ItemField(required=False, allow_null=True, help_text="The item's id or key.")
    record = serializers.IntegerField(required=False, allow_null=True)
    point = serializers.UUIDField(required=False, allow_null=True, help_text="The decision point that it supports.")
    document = serializers.IntegerField(required=False)
    page = serializers.IntegerField(required=False, min_value=1, max_value=LAST_PAGE)
    text = serializers.CharField(required=False, max_length=LONGEST_NOTE)
    boxes = _boxes(required=False)
    start = serializers.IntegerField(
        required=False, allow_null=True, min_value=0, help_text="In code points. Moved to the nearest occurrence."
    )
    retired = serializers.BooleanField(required=False)

    def validate_boxes(self, boxes: list[list[float]]) -> list[list[float]]:
        if not all(all(map(math.isfinite, box)) and box[0].is_integer() and 1 <= box[0] <= LAST_PAGE for box in boxes):
            raise serializers.ValidationError("Each box is a page number and four finite numbers.")
        return [[int(page), *edges] for page, *edges in boxes]
