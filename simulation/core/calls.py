"""From a provider's answer, or a manual call, to a change: the checks, the fallback and the chain of events."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from simulation.core.actions import Action, ActionContext, Call
from simulation.core.decisions import FREE, Answer, Request
from simulation.core.draws import Draws
from simulation.core.effects import Effect
from simulation.core.errors import PluginError, Refused, ScenarioError, returned, unknown
from simulation.core.log import DIGESTED, EventLog
from simulation.core.scenario import checked
from simulation.core.world import View, World


class Menu:
    """Some actions, each with its own view of the world."""

    def __init__(self, actions: Sequence[Action], world: World) -> None:
        self.actions = {action.name: action for action in actions}
        self._views = {action.name: View(world, action.name, action.reads) for action in actions}

    def checked(self, agent: int, name: str, args: Mapping[str, Any]) -> Call:
        """The call with its arguments in their declared types and order. Raises `Refused`."""
        if name not in self.actions:
            raise Refused(unknown("action", str(name), self.actions))
        try:
            return Call(agent, name, checked(self.actions[name].params, args, "args").model_dump(mode="json"))
        except ScenarioError as error:
            raise Refused(str(error)) from None

    def resolve(self, call: Call, tick: int, rng: Draws) -> Sequence[Effect]:
        view = self._views[call.action]
        if not view.has("agent", call.agent):
            raise Refused(f"there is no agent {call.agent}")
        effects = self.actions[call.action].resolve(call, ActionContext(view, tick, rng))
        return returned(effects, (list, tuple), f"the action {call.action}", "a list of effects")


def log_request(log: EventLog, t: int, asker: str, request: Request) -> int:
    seen = {"executor": asker, "state": request.state, "observation": request.observation, "slots": request.slots}
    if request.features is not None:
        seen["features"] = request.features  # type: ignore[assignment]
    return log.add(t, "observation", seen, agent=request.agent_id)


def account(log: EventLog, t: int, answer: Answer, cause: int, tally: Counter[str]) -> int:
    """Log how an answer came about and count what it took. Returns the last event, the decision's cause."""
    for note in answer.trace:
        if note.kind in DIGESTED:
            raise PluginError(f"a provider's trace cannot hold an event of the kind {note.kind!r}")
        cause = log.add(t, note.kind, note.data, agent=answer.agent_id, cause=cause)
    if answer.cost is not FREE or answer.parse_failures or answer.retries:
        tally.update(answer.cost._asdict(), parse_failures=answer.parse_failures, retries=answer.retries)
    return cause
