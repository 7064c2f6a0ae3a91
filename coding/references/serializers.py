from rest_framework import serializers

from coding.references.models import Merge, Pair, Search, SourceRecord


class RejectedRecordSerializer(serializers.Serializer):
    line = serializers.IntegerField()
    reason = serializers.CharField()


class SearchSerializer(serializers.ModelSerializer):
    state = serializers.CharField(read_only=True, help_text="queued, running, done, failed or cancelled.")
    percent = serializers.IntegerField(source="job.percent", read_only=True, default=100)
    error = serializers.CharField(source="job.error", read_only=True, default="")
    imported = serializers.IntegerField(read_only=True)
    duplicates = serializers.IntegerField(read_only=True)
    deleted = serializers.IntegerField(read_only=True)
    rejected = RejectedRecordSerializer(many=True, read_only=True)

    class Meta:
        model = Search
        read_only_fields = ["file", "sha256", "added_at", "in_file", "notes"]
        fields = [
            *("id", "source", "searched_on", "query", *read_only_fields),
            *("state", "percent", "error", "imported", "duplicates", "deleted", "rejected"),
        ]


class SearchFilesSerializer(serializers.Serializer):
    files = serializers.ListField(child=serializers.FileField(), min_length=1)


class NewSearchSerializer(SearchFilesSerializer, serializers.ModelSerializer):
    class Meta:
        model = Search
        fields = ["files", "source", "searched_on", "query"]


class SearchPreviewSerializer(serializers.Serializer):
    counts = serializers.DictField(child=serializers.IntegerField())
    rejected = serializers.DictField(child=RejectedRecordSerializer(many=True), help_text="By file.")
    notes = serializers.DictField(child=serializers.ListField(child=serializers.CharField()), help_text="By file.")


class SourceRecordSerializer(serializers.ModelSerializer):
    merged_into = serializers.IntegerField(source="paper.merge.survivor_id", allow_null=True, read_only=True)
    as_read = serializers.JSONField(source="fields", read_only=True)

    class Meta:
        model = SourceRecord
        fields = ["line", "paper", "merged_into", "as_read"]


class DuplicatePairSerializer(serializers.ModelSerializer):
    class Meta:
        model = Pair
        read_only_fields = ["first", "second", "reason"]
        fields = ["id", *read_only_fields, "distinct"]


class PaperMergeSerializer(serializers.ModelSerializer):
    class Meta:
        model = Merge
        fields = ["id", "survivor", "duplicate", "reason", "taken", "merged_by", "merged_at"]


class NewPaperMergeSerializer(serializers.Serializer):
    papers = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), min_length=2, max_length=2
    )
