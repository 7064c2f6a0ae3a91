from typing import Any

from rest_framework import serializers

from coding.specifications.models import Specification, State

NODE = 'Text, a list, {"entries": [[key, value], ...]}, or {"literal": "0.5"} for a number, true, false or null.'


def _id(help_text: str, least: int = 1) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=least, max_value=2**31, help_text=help_text)


def _path() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.JSONField(), min_length=1, max_length=30, help_text="Keys, and places in lists from 0."
    )


class ListedSpecificationSerializer(serializers.ModelSerializer):
    saved_by = serializers.CharField()

    class Meta:
        model = Specification
        fields = ["id", "name", "origin", "sheet", "experiment", "retired", "saved_at", "saved_by"]


class SpecificationSerializer(ListedSpecificationSerializer):
    class Meta:
        model = Specification
        fields = [*ListedSpecificationSerializer.Meta.fields, "text", "revision", "entries", "answered", "minimum_met"]


class StartSpecificationSerializer(serializers.Serializer):
    title = serializers.CharField(required=False, max_length=200, help_text="Of a blank one.")
    text = serializers.CharField(
        required=False, trim_whitespace=False, help_text="A specification, a run's spec.yaml or a scenario."
    )
    example = serializers.BooleanField(required=False, help_text="The naming game, with every item answered.")
    scenario = serializers.CharField(required=False, help_text="The name of one that the server offers.")
    paper = _id("A coded paper's id.")
    sheet = _id("With `paper`. By default the consensus, or else a sheet that you can see.")
    experiment = _id("An experiment's id.")
    arm = _id("With `experiment`: the arm's number, by default 1.")
    seed = _id("With `experiment`, by default 0.", 0)
    copy = _id("Another specification's id.")


class SpecificationTextSerializer(serializers.Serializer):
    text = serializers.CharField(trim_whitespace=False)
    base = serializers.UUIDField(help_text="The `revision` that this replaces.")


class SpecificationRetiredSerializer(serializers.Serializer):
    retired = serializers.BooleanField()


class SpecificationEditSerializer(serializers.Serializer):
    path = _path()
    anchor = serializers.IntegerField(min_value=0, default=0, help_text="How many steps of the path must exist.")
    value = serializers.JSONField(allow_null=True, help_text=f"{NODE} Null removes the part.")
    base = serializers.JSONField(allow_null=True, help_text="The value that this replaces, written the same way.")
    revision = serializers.UUIDField(help_text="Any new UUID. An edit that is sent twice is made once.")


class SpecificationRenameSerializer(serializers.Serializer):
    path = _path()
    name = serializers.CharField(max_length=200)


class SpecificationStateSerializer(serializers.ModelSerializer):
    author = serializers.CharField(read_only=True)
    revision = serializers.UUIDField()

    class Meta:
        model = State
        fields = ["revision", "summary", "author", "at"]
        read_only_fields = ["summary"]


class SpecificationPreviewSerializer(serializers.Serializer):
    call_site = serializers.CharField(trim_whitespace=False)
    tree = serializers.JSONField(required=False, help_text=f"A document to use in place of the saved one. {NODE}")


class SpecificationQuerySerializer(serializers.Serializer):
    sheet = _id("Of a paper. By default the consensus, or else a sheet that you can see.")
    state = serializers.UUIDField(required=False, help_text="Of a specification: an earlier state's revision.")


class SpecificationPairSerializer(serializers.Serializer):
    a = serializers.IntegerField(min_value=1, max_value=2**31)
    b = serializers.IntegerField(min_value=1, max_value=2**31)


def asked(serializer: type[serializers.Serializer], query: Any) -> dict[str, Any]:
    given = serializer(data=query)
    given.is_valid(raise_exception=True)
    return given.validated_data
