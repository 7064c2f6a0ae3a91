"""What an experiment's axes stand for, and who may therefore see it."""

import pytest
from django.http import Http404

from coding.errors import Refusal
from coding.reruns import services
from coding.sheets.models import Sighting
from tests.cast import add_paper, assigned, submitted
from tests.reruns.conftest import PAIRING, naming_plan


@pytest.fixture
def point(admin, coder):
    return submitted(admin, coder, **{"DB-2": 1}).decision_points.first()


def test_an_axis_is_bound_to_its_decision_points_item_or_else_to_the_one_it_names(admin, point):
    axes = [{"name": "memory", "key": "params.memory", "levels": [5, 3]}, PAIRING | {"item": "dg2"}]
    experiment = services.launch(admin, naming_plan(axes=axes), decision_points={"memory": point})
    assert experiment.paper == point.sheet.paper
    assert list(experiment.bindings.values_list("axis", "decision_point", "lineage")) == [
        ("memory", point.pk, point.item.lineage),
        ("pairing", None, point.sheet.version.items.get(key="DG2").lineage),
    ]


def test_it_is_withheld_from_whoever_is_still_coding_its_paper(admin, second_coder, viewer, point):
    assigned(admin, second_coder, point.sheet.paper)
    bound = services.launch(admin, naming_plan(), decision_points={"pairing": point})
    free = services.launch(admin, naming_plan())
    with pytest.raises(Http404):
        services.find(second_coder, bound.pk)
    assert services.find(second_coder, free.pk) == free
    assert services.find(viewer, bound.pk) == bound
    assert Sighting.objects.get(member=viewer).sheet == point.sheet


def test_a_binding_that_does_not_fit_launches_nothing(admin, point):
    other = add_paper(admin.project, "Other")
    for given in ({"decision_points": {"absent": point}}, {"paper": other, "decision_points": {"pairing": point}}):
        with pytest.raises(Refusal):
            services.launch(admin, naming_plan(), **given)
    assert not admin.project.experiments.exists()
