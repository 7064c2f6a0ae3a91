from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from coding.reruns import services
from coding.reruns.forms import LARGEST
from coding.reruns.models import Experiment
from coding.reruns.published import DEFAULT_SEEDS, MAX_SEEDS, MODELS, Pairing
from simulation.api import headline


def _count(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=LARGEST, required=False, **options)


class LaunchSerializer(serializers.Serializer):
    models = serializers.ListField(child=serializers.ChoiceField(MODELS), min_length=1)
    pairings = serializers.ListField(
        child=serializers.ChoiceField(Pairing.choices), min_length=1, default=[Pairing.RANDOM_PAIR.value]
    )
    seeds = serializers.IntegerField(min_value=1, max_value=MAX_SEEDS, default=DEFAULT_SEEDS)


class MoreSeedsSerializer(serializers.Serializer):
    seeds = serializers.IntegerField(min_value=1, max_value=10**9, help_text="How many to add to every arm.")


class NewCapSerializer(serializers.Serializer):
    calls = _count()
    tokens = _count()
    money = serializers.DecimalField(None, None, min_value=0, max_value=LARGEST, required=False, coerce_to_string=False)
    lift = serializers.BooleanField(default=False, help_text="Remove the caps that are not given. Otherwise they stay.")


class ExperimentArmSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    key = serializers.CharField(help_text="Its name, as in runs.csv.")
    summary = serializers.DictField(help_text="Its entry in summary.json. For the naming game, with P(M) at the top.")
    published = serializers.DictField(allow_null=True, help_text="Someone else's results for this arm.")


class ExperimentSerializer(serializers.ModelSerializer):
    """Needs `percents` in its context."""

    state = serializers.CharField(help_text="running, paused, completed, cancelled or failed.")
    percent = serializers.SerializerMethodField()
    launched_at = serializers.DateTimeField(source="created_at")
    launched_by = serializers.CharField(source="launched_by.handle")
    decided_by = serializers.SerializerMethodField()
    headline = serializers.SerializerMethodField()
    caveats = serializers.SerializerMethodField()
    arms = serializers.SerializerMethodField(help_text="Empty until it has ended or paused.")

    class Meta:
        model = Experiment
        fields = ["id", "name", "paper", "seeds", "state", "reason", "active", "percent", "launched_at", "launched_by"]
        fields += ["decided_by", "headline", "caveats", "arms"]

    def get_percent(self, experiment: Experiment) -> int:
        return self.context["percents"].get(experiment.pk, 0)

    def get_decided_by(self, experiment: Experiment) -> str:
        return "; ".join(dict.fromkeys(arm["decided_by"] for arm in (experiment.summary or {}).get("arms", ())))

    def get_headline(self, experiment: Experiment) -> list[str]:
        return headline(experiment.summary) if experiment.summary else []

    def get_caveats(self, experiment: Experiment) -> list[str]:
        return experiment.summary["caveats"] if experiment.summary else []

    @extend_schema_field(ExperimentArmSerializer(many=True))
    def get_arms(self, experiment: Experiment) -> list[dict[str, Any]]:
        summary = experiment.summary or {"arms": [], "outcomes": []}
        on_m = next((o["name"] for o in summary["outcomes"] if (o["metric"], o["equals"]) == ("winner", "M")), None)
        arms = []
        for number, arm in enumerate(summary["arms"], 1):
            if share := arm["outcomes"].get(on_m):
                arm = arm | {"p_m": share["estimate"], "interval": share["interval"], "wilson": share["seeds_interval"]}
            published = arm.get("observed") or arm["published"]
            arms.append({"number": number, "key": arm["name"], "summary": arm, "published": published})
        return arms


class ExperimentProgressSerializer(serializers.Serializer):
    stage = serializers.CharField(allow_blank=True)
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    seconds_left = serializers.FloatField(allow_null=True)
    waiting = serializers.BooleanField(help_text="Whether there is work to do and no worker is on it.")
    spent = serializers.DictField(source="spent._asdict")
    budget = serializers.DictField(source="budget.model_dump")


class OneExperimentSerializer(ExperimentSerializer):
    progress = serializers.SerializerMethodField()

    class Meta(ExperimentSerializer.Meta):
        fields = [*ExperimentSerializer.Meta.fields, "progress"]

    @extend_schema_field(ExperimentProgressSerializer)
    def get_progress(self, experiment: Experiment) -> Any:
        return ExperimentProgressSerializer(services.progress(experiment)).data


class RunsQuery(serializers.Serializer):
    only = serializers.CharField(default="", allow_blank=True, help_text="A status, or metric=value: winner=M.")
    order = serializers.CharField(default="", allow_blank=True, help_text="A metric. -rounds is the longest first.")


class RunRowSerializer(serializers.Serializer):
    seed = serializers.IntegerField()
    status = serializers.CharField(help_text="completed, failed or unfinished.")
    reason = serializers.CharField(allow_blank=True)
    metrics = serializers.DictField()
    integrity = serializers.DictField()


class PlaceQuery(serializers.Serializer):
    agent = _count()
    tick = _count()


class DecisionsQuery(PlaceQuery):
    from_agent = _count(help_text="Where to start within the first tick.")
