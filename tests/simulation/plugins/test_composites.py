from collections import Counter

import pytest

from simulation.api import Scenario, default_registry, run_scenario
from simulation.kit import rule_provider


def run(composite, ticks=1, out=None, rule=None, columns=None):
    """The teacher gives with probability 0.8 where x is above 0, and never elsewhere."""
    asked = []

    def teach(request, rng):
        asked.append(request.agent_id)
        gives = request.state["x"] > 0 and rng.random() < 0.8
        return ("transfer", {"to": 0, "amount": 1}) if gives else "hold"

    registry = default_registry()
    registry.providers.add("teacher", rule_provider("teacher", 0, rule or teach))
    options = {"actions": ["transfer", "hold"], "state": ["agent.x"], "features": ["agent.x"], "observe": []}
    scenario = Scenario(
        name="composite",
        population={"n": 600, "columns": {"x": columns or {"choice": [-1, 1]}}},
        modules=[{"kind": "ledger"}],
        providers=[{"kind": "teacher"}, *([composite] if composite else [])],
        executors=[{"kind": "focal", "options": options | {"provider": composite["kind"] if composite else "teacher"}}],
        steps=[{"run": {"ticks": ticks}}],
    )
    result = run_scenario(scenario, 1, registry, out)
    decided, x = result.log.events(kind="decision", tick=ticks - 1), result.world.column("agent.x")
    sides = [[e.data["action"] == "transfer" for e in decided if (x[e.agent] > 0) == side] for side in (False, True)]
    shares = [sum(side) / max(len(side), 1) for side in sides]
    return result, asked, Counter(event.data["provenance"] for event in decided), shares


def test_a_cache_asks_once_for_each_distinct_request_and_says_so():
    result, asked, provenance, _ = run({"kind": "cache", "options": {"provider": "teacher"}}, ticks=2)
    assert (len(asked), provenance) == (2, {"cache": 600})
    assert (result.metrics["cache.requests"], result.metrics["cache.asked"]) == (1200, 2)


def test_a_cache_does_not_spread_a_failure():
    result, *_ = run(
        {"kind": "cache", "options": {"provider": "teacher"}}, rule=lambda r, rng: 1 / r.agent_id and "hold"
    )
    assert result.integrity["failed"] == 1


def test_a_prototype_asks_a_few_of_each_group_and_keeps_their_mix():
    options = {"provider": "teacher", "per_group": 60, "group_by": ["x"]}
    _, asked, provenance, shares = run({"kind": "prototype", "options": options})
    assert (len(asked), provenance) == (120, {"rule": 120, "prototype": 480})
    assert shares[0] == 0 and 0.65 < shares[1] < 0.95


@pytest.mark.parametrize("columns", [{"choice": [-1, 1]}, {"uniform": [-1, 1]}])
def test_a_surrogate_learns_from_a_warm_up_or_a_run_and_samples(columns, tmp_path):
    run(None, out=tmp_path, columns=columns)
    for options, calls in (({"provider": "teacher"}, 600), ({"run": str(tmp_path)}, 0)):
        result, asked, provenance, shares = run({"kind": "surrogate", "options": options}, ticks=2, columns=columns)
        assert (len(asked), provenance, result.metrics["surrogate.samples"]) == (calls, {"surrogate": 600}, 600)
        assert shares == pytest.approx([0, 0.8], abs=0.08)
