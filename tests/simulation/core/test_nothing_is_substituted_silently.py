import pytest

from simulation.api import default_registry, example, run_scenario
from simulation.kit import Choice, Cost, Decision, Failure, Provider, rule_provider

COUNTED = ("activated", "ok", "failed", "fallbacks", "rejected_actions", "dropped_effects", "parse_failures")


def one_tick(factory, changes=None):
    registry = default_registry()
    registry.providers.add("tested", factory)
    changes = {"population.n": 3, "providers": [{"kind": "tested", "name": "giver"}]} | (changes or {})
    result = run_scenario(example("ledger", changes).lasting(1), 0, registry)
    return result, [result.integrity[name] for name in COUNTED], result.world.column("agent.balance").tolist()


def answering(answer):
    class Scripted(Provider):
        def decide(self, requests, ctx):
            return answer([request.agent_id for request in requests])

    return lambda spec, ctx: Scripted()


def gift(agent, **args):
    return Decision(agent, "transfer", {"to": 1, "amount": 1} | args)


@pytest.mark.parametrize(
    ("answer", "counts", "kinds"),
    [
        (Decision(0, "steal"), [3, 2, 1, 1, 1, 0, 0], ["rejected_action", "fallback"]),
        (gift(0, amount=-1), [3, 2, 1, 1, 1, 0, 0], ["rejected_action", "fallback"]),
        (gift(0, amount=6), [3, 2, 1, 1, 1, 0, 0], ["rejected_action", "fallback"]),
        (gift(0, to=99), [3, 3, 0, 0, 0, 2, 0], ["decision", "rejected_effect", "rejected_effect"]),
        (Failure(0, "unreadable", parse_failures=2), [3, 2, 1, 1, 0, 0, 2], ["failure", "fallback"]),
    ],
)
def test_what_cannot_be_honoured_is_a_counted_event_and_debits_nobody(answer, counts, kinds):
    result, counted, balances = one_tick(answering(lambda ids: [answer, Decision(1, "hold"), gift(2)]))
    assert (counted, balances) == (counts, [5, 6, 4])
    assert [event.kind for event in result.log.events(agent=0)] == ["observation", *kinds]


def test_a_providers_own_fallback_takes_precedence_and_is_still_counted():
    own = Choice("transfer", {"to": 0, "amount": 2})
    _, counted, balances = one_tick(answering(lambda ids: [Failure(agent, "unreadable", own) for agent in ids]))
    assert (counted[:4], balances) == ([3, 0, 3, 3], [9, 3, 3])


@pytest.mark.parametrize("agents", [[0, 1], [0, 2, 1], [0, 1, 2, 2]])
def test_answers_that_do_not_line_up_fail_the_batch_and_keep_their_cost(agents):
    paid = [Decision(agent, "transfer", {"to": 0, "amount": 1}, cost=Cost(calls=1)) for agent in agents]
    result, counted, balances = one_tick(answering(lambda ids: paid))
    assert (counted[:4], balances, result.cost["calls"]) == ([3, 0, 3, 3], [5, 5, 5], len(agents))


def test_an_exception_in_a_rule_fails_that_agent_alone():
    def rule(request, rng):
        return "transfer", {"to": 0, "amount": 2 // request.agent_id}

    result, counted, balances = one_tick(rule_provider("tested", 0, rule))
    assert (counted[:4], balances) == ([3, 2, 1, 1], [8, 3, 4])
    assert "ZeroDivisionError" in result.log.events(kind="failure")[0].data["reason"]


@pytest.mark.parametrize(("scheduling", "after"), [("simultaneous", [5, 5, 5]), ("sequential", [15, 0, 0])])
def test_in_a_sequential_tick_each_agent_sees_what_the_earlier_did(scheduling, after):
    def pass_it_all_on(request, rng):
        return "transfer", {"to": (request.agent_id + 1) % 3, "amount": request.observation["balance"]}

    changes = {"executors.0.options.scheduling": scheduling, "executors.0.options.order": "selected"}
    assert one_tick(rule_provider("tested", 0, pass_it_all_on), changes)[2] == after
