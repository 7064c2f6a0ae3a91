"""Questions put to agents. They change nothing in the world, and no agent remembers them."""

from collections import Counter
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field, create_model

from simulation.core.actions import Action
from simulation.core.calls import Menu, account, log_request
from simulation.core.components import Instrument, Turn
from simulation.core.decisions import Decision, ask
from simulation.core.draws import Ids
from simulation.core.errors import Refused
from simulation.core.log import EventLog
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.plugins.observing import Observer, ObservingOptions


class Question(Options):
    id: str
    text: str
    # With none, the answer is free text.
    choices: list[int | str] = []

    def action(self) -> Action:
        kind: Any = Literal[tuple(self.choices)] if self.choices else str
        params = create_model("Answer", __base__=Options, answer=(kind, ...))
        return Action("answer", self.text, lambda call, ctx: (), params)


class QuestionnaireOptions(ObservingOptions):
    provider: str
    questions: list[Question] = Field(min_length=1)
    components: list[str] = []


class Questionnaire(Instrument):
    """Each question is a request whose one action is `answer`, and whose slots gain `question` and `choices`."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        options, self.path = spec.parsed(QuestionnaireOptions), f"{spec.path}.options.provider"
        if len({question.id for question in options.questions}) < len(options.questions):
            raise spec.error("questions", "give each question its own id")
        self.ctx, self.provider = ctx, ctx.provider(options.provider, self.path)
        self.observer = Observer(spec, ctx, options, options.components)
        self.reads = self.observer.reads
        self.questions = [(question, question.action()) for question in options.questions]

    def check(self) -> None:
        for _, action in self.questions:
            self.provider.accept([*self.observer.names(self.view), "question", "choices"], [action], self.path)

    def put(self, agents: Ids, t: int, occasion: str, log: EventLog) -> tuple[list[dict[str, Any]], Turn]:
        tally: Counter[str] = Counter()
        records, failed, seen = [], [], self.observer.requests(self.view, np.sort(agents), t, ())
        for question, action in self.questions:
            slots, menu = {"question": question.text, "choices": question.choices}, Menu([action], self.ctx.world)
            requests = [replace(each, action_space=[action], slots={**each.slots, **slots}) for each in seen]
            ctx = self.ctx.decision_context(f"{self.name}/{question.id}/{occasion}", t)
            for request, answer in zip(requests, ask(self.provider, requests, ctx), strict=True):
                agent, given = request.agent_id, None
                cause = account(log, t, answer, log_request(log, t, self.name, request), tally)
                try:
                    # Not even a provider's own fallback stands in: an answer that was not given stays missing.
                    if not isinstance(answer, Decision):
                        raise Refused(answer.reason)
                    args = menu.checked(agent, answer.action, answer.args).args
                    given = args["answer"]
                    decision = {"action": "answer", "args": args, "question": question.id, "provenance": "interview"}
                    log.add(t, "decision", decision, agent=agent, cause=cause)
                except Refused as refusal:
                    failed.append(agent)
                    log.add(t, "failure", {"reason": str(refusal)}, agent=agent, cause=cause)
                records.append(
                    {"instrument": self.name, "question": question.id, "tick": t, "agent": agent, "answer": given}
                )
        return records, Turn(np.tile(agents, len(self.questions)), np.array(failed, np.int64), (), tally)


def register(registry: Registry) -> None:
    registry.instruments.add("questionnaire", Questionnaire)
