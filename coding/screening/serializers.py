from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from coding.papers.models import Paper
from coding.screening.deciding import visible_decisions
from coding.screening.models import Decision, Draw, Purpose, Step, Verdict


class CriterionSerializer(serializers.Serializer):
    requirement = serializers.CharField(max_length=2000)
    reason = serializers.CharField(max_length=200, help_text="Given for a paper that fails it.")
    was = serializers.CharField(required=False, allow_blank=True, write_only=True, help_text="The reason it renames.")


class RulesSerializer(serializers.Serializer):
    criteria = serializers.ListField(child=CriterionSerializer(), max_length=50, required=False)
    title_abstract_screeners = serializers.IntegerField(min_value=1, max_value=2, required=False)
    full_text_screeners = serializers.IntegerField(min_value=1, max_value=2, required=False)


class ProgressSerializer(serializers.Serializer):
    step = serializers.ChoiceField(Step.choices)
    screeners = serializers.IntegerField()
    waiting = serializers.IntegerField()
    yours = serializers.IntegerField(help_text="Those that wait for your verdict.")
    conflicts = serializers.IntegerField()
    verdicts = serializers.DictField(child=serializers.IntegerField(), help_text="How many each screener has given.")


class VerdictSerializer(serializers.Serializer):
    step = serializers.ChoiceField(Step.choices)
    verdict = serializers.ChoiceField(Verdict.choices, allow_null=True, help_text="Null takes it back.")
    reason = serializers.CharField(max_length=200, allow_blank=True, default="")
    note = serializers.CharField(max_length=5000, allow_blank=True, default="")
    ruling = serializers.BooleanField(default=False, help_text="For admins: settle the step, whatever others said.")
    base = serializers.UUIDField(allow_null=True, required=False, help_text="The revision that this replaces.")
    revision = serializers.UUIDField(required=False, help_text="Names this write, so that it can be sent twice.")


class DecisionSerializer(serializers.ModelSerializer):
    mine = serializers.SerializerMethodField()

    class Meta:
        model = Decision
        fields = ["step", "basis", "mine", "verdict", "reason", "note", "revision"]

    def get_mine(self, decision: Decision) -> bool:
        return decision.screener_id == self.context["member"].pk


class ScreenedPaperSerializer(serializers.ModelSerializer):
    decisions = serializers.SerializerMethodField(help_text="Those that you may see.")
    has_files = serializers.SerializerMethodField()

    class Meta:
        model = Paper
        fields = ["id", "key", "title", "authors", "year", "venue", "doi", "arxiv_id", "url", "abstract", "stage"]
        fields += ["decisions", "has_files"]

    def get_has_files(self, paper: Paper) -> bool:
        return any(each.file and not each.removed for each in paper.documents.all())

    @extend_schema_field(DecisionSerializer(many=True))
    def get_decisions(self, paper: Paper) -> Any:
        visible = visible_decisions(self.context["member"], paper, paper.decisions.all())
        return DecisionSerializer(visible, many=True, context=self.context).data


class QueueQuery(serializers.Serializer):
    step = serializers.ChoiceField(Step.choices, default=Step.TITLE_ABSTRACT.value)
    ruling = serializers.BooleanField(default=False, help_text="The conflicts, in place of your own queue.")
    held = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), default=list, help_text="Papers to leave out."
    )


class QueueSerializer(serializers.Serializer):
    papers = ScreenedPaperSerializer(many=True)
    count = serializers.IntegerField(help_text="These, and those after them.")


class DrawSerializer(serializers.ModelSerializer):
    purpose = serializers.ChoiceField(Purpose.choices)
    size = serializers.IntegerField(min_value=1, write_only=True)
    seed = serializers.IntegerField(min_value=0, max_value=2**53, required=False, help_text="By default, a random one.")

    class Meta:
        model = Draw
        read_only_fields = ["frame", "drawn", "papers"]
        fields = ["id", "purpose", "size", "seed", "at", *read_only_fields]
