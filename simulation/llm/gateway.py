"""The one way to a model. Share a gateway between an experiment's runs, each in its own thread."""

import random
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path
from typing import Self
from weakref import WeakValueDictionary

from simulation.core.errors import Paused, ScenarioError, SimulationError, unknown
from simulation.llm.address import RECORDINGS, Address
from simulation.llm.backends import demo
from simulation.llm.calls import Backend, Fault, ModelCall, Prompt, Reply
from simulation.llm.confined import ConfinedRole, check_offered
from simulation.llm.endpoints import SETTING, Endpoint, Price, configured_endpoints
from simulation.llm.limit import Limit
from simulation.llm.line import Line
from simulation.llm.recordings import Budget, Ledger, Recordings, Usage
from simulation.llm.rendering import characters
from simulation.llm.schema import Role

LONGEST_BACKOFF = 30
# Seconds between looks at what other calls are doing: at first, and at most.
FIRST_LOOK, LONGEST_LOOK = 0.005, 0.25
# The demonstration's replies that are recorded at one go.
RECORDED_TOGETHER = 500


class Gateway:
    """Answers calls from the recordings where it can, and otherwise asks the endpoint and records what it says.

    `recordings` is a file, which processes may share and which holds the spending, or None to keep them in memory.
    `backends` supplies back ends by endpoint name: `Gateway(backends={"scripted": Scripted(script)})`. One that has
    no entry in `endpoints` is free and takes one call at a time. With `replay`, a call not recorded is an error.
    An endpoint that has paused a run stays shut for this gateway, so resume with a new one.

    Workers on several machines give a Ledger as `recordings`, and as `limits` what makes a remote endpoint's shared
    limit from its name and concurrency. `prices`, by endpoint and model, count where the endpoint has none of its own.
    """

    def __init__(
        self,
        recordings: Path | Ledger | None = None,
        *,
        budget: Budget | None = None,
        endpoints: Mapping[str, Endpoint] | None = None,
        backends: Mapping[str, Backend] | None = None,
        replay: bool = False,
        prices: Mapping[str, Mapping[str, Price]] | None = None,
        limits: Callable[[str, int], Limit] | None = None,
        on_close: Callable[[], None] | None = None,
    ) -> None:
        self._path = recordings if isinstance(recordings, Path) else None
        self._recordings = recordings if isinstance(recordings, Ledger) else None
        if replay and self._path and not self._path.is_file():
            raise SimulationError(f"there are no recorded calls at {recordings}")
        self._budget, self.replay = budget or Budget(), replay
        self._given, self._backends = dict(endpoints or {}), dict(backends or {})
        self._prices, self._limits, self._on_close = prices or {}, limits, on_close
        self._lines: dict[str, Line] = {}
        self._opening = threading.RLock()
        self._settled = threading.Condition()
        self._unsettled = 0
        self._short_of_budget = threading.Lock()
        self._asking: WeakValueDictionary[bytes, threading.Lock] = WeakValueDictionary()
        self._closed = threading.Event()
        self._borrowed = False
        self._has_weighed = cache(lambda model: self.recordings.has_weighed(model))

    @classmethod
    def of(cls, folder: Path, budget: Budget | None = None) -> Self:
        """For a run or an experiment, with the recordings and caps that it has used so far."""
        address = Address.of(folder)
        gateway = cls(address.recordings, budget=budget, replay=address.replay)
        gateway._borrowed = address.recordings != folder / RECORDINGS
        return gateway

    def for_rehearsal(self) -> "Gateway":
        """The same endpoints and prices. It only replays, and has nothing to replay, so it cannot spend anything."""
        return Gateway(endpoints=self._given, backends=self._backends, prices=self._prices, replay=True)

    def serve(self, folder: Path) -> None:
        if self._path:
            Address(self._path, self.replay).leave_in(folder)

    @property
    def recordings(self) -> Ledger:
        """Opened on first use, so that a run on rules leaves no file. It has `spent()`, `faults()` and a length."""
        if self._recordings is None:
            with self._opening:
                if self._recordings is None:
                    if self._borrowed and self._path and not self._path.is_file():
                        raise SimulationError(f"the calls were recorded in {self._path}, which is gone; put it back")
                    self._recordings = Recordings(self._path)
        return self._recordings

    @property
    def has_called(self) -> bool:
        return bool(self._lines)

    def endpoint(self, role: Role, path: str = "role") -> Endpoint:
        """The role's endpoint. Call this to find a wrong name or a missing price before the first call."""
        scripted = {name: Endpoint(kind="scripted", concurrency=1) for name in self._backends}
        known = configured_endpoints() | scripted | self._given
        if self._replays_calls:
            # Nothing is sent or paid for, so recordings replay where their endpoint was never set up.
            return known.get(role.endpoint) or Endpoint(kind="openai")
        if role.endpoint not in known:
            raise ScenarioError(f"{path}.endpoint", unknown("endpoint", role.endpoint, known))
        endpoint = known[role.endpoint]
        if prices := self._prices.get(role.endpoint):
            endpoint = endpoint.model_copy(update={"prices": {**prices, **endpoint.prices}})
        return self._priced(endpoint, role, path)

    def gives_probabilities(self, role: Role) -> bool:
        """Whether the role's endpoint can say how likely each reply is. Remote ones cannot."""
        if self._replays_calls:
            return self._has_weighed(role.model)
        return self.endpoint(role).kind in ("local", "scripted")

    def estimate(self, role: Role, prompts: Sequence[Prompt], calls: int) -> Usage:
        """For `calls` calls with prompts like these: four characters a token, and every reply at its longest."""
        read = round(calls * sum(map(characters, prompts)) / max(len(prompts), 1) / 4)
        written, price = calls * role.decoding.max_tokens, self.endpoint(role).price(role.model)
        return Usage(calls, read, written, price.of(read, written) if price else None)

    def complete(self, calls: Sequence[ModelCall]) -> list[Reply]:
        """A reply for each call, in order. Raises Paused on an outage or a spent budget, and loses no reply by it."""
        replies = self.recordings.find_all(calls)
        missing = list({call.id: call for call in calls if call.id not in replies}.values())
        if missing and self.replay:
            key = missing[0].key
            raise SimulationError(f"no call is recorded for agent {key.agent} at tick {key.tick} with this prompt")
        lines = [self._line(call.role) for call in missing]
        if all(map(self._is_demo, missing, lines)):
            for start in range(0, len(missing), RECORDED_TOGETHER):
                batch = slice(start, start + RECORDED_TOGETHER)
                replies |= self._answer_here(missing[batch], lines[batch])
        elif all(line.limit.most == 1 for line in lines):
            # In this order each prompt shares the most with the one before, which a local model has in its cache.
            for call, line in sorted(zip(missing, lines, strict=True), key=lambda pair: pair[0].prompt):
                replies[call.id] = self._send(call, line)
        else:
            replies |= self._send_together(missing, lines)
        return [replies[call.id] for call in calls]

    def close(self) -> None:
        """Send nothing more, and wait for the calls in flight so that they are recorded. Waiting runs pause."""
        with self._opening:
            self._closed.set()
        for line in self._lines.values():
            line.limit.close()
        for line in self._lines.values():
            line.pool.shutdown()
        with self._settled:
            self._settled.wait_for(lambda: not self._unsettled)
        for line in self._lines.values():
            line.limit.finish()
            line.backend.close()
        if self._lines:
            self.recordings.fold()
        if self._on_close:
            self._on_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def _replays_calls(self) -> bool:
        return self.replay and bool(self.recordings.builds())

    def _priced(self, endpoint: Endpoint, role: Role, path: str) -> Endpoint:
        if endpoint.price(role.model) is None and self._money_is_capped():
            cause = (
                f"a cap on money needs a price for {role.model} at {role.endpoint}, in the file that {SETTING} names"
            )
            raise ScenarioError(f"{path}.model", cause)
        return endpoint

    def _money_is_capped(self) -> bool:
        kept = self._recordings is not None or (self._path is not None and self._path.exists())
        return self._budget.money is not None or (kept and self.recordings.budget().money is not None)

    def _line(self, role: Role) -> Line:
        with self._opening:
            if self._closed.is_set():
                raise Paused("stopped on request")
            if role.endpoint not in self._lines:
                endpoint = self.endpoint(role)
                try:
                    backend = self._backends.get(role.endpoint) or endpoint.connect()
                except Fault as fault:
                    raise Paused(f"the endpoint {role.endpoint}: {fault.detail}") from None
                if not self._lines:
                    self.recordings.cap(self._budget)
                most = 1 if endpoint.kind == "local" else endpoint.concurrency
                # A model that runs in this process is no burden on any other.
                shared = self._limits if endpoint.kind not in ("local", "scripted") else None
                limit = shared(role.endpoint, most) if shared else Limit(most)
                pool = ThreadPoolExecutor(2 * most)
                self._lines[role.endpoint] = Line(role.endpoint, endpoint, backend, limit, pool)
        line = self._lines[role.endpoint]
        if isinstance(role, ConfinedRole):
            check_offered(role, line.endpoint, "role")
        if role.model not in line.priced:
            self._priced(line.endpoint, role, "role")
            line.priced.add(role.model)
        return line

    def _is_demo(self, call: ModelCall, line: Line) -> bool:
        return call.role.model == demo.NAME and line.endpoint.kind == "scripted" and line.name not in self._backends

    def _answer_here(self, calls: list[ModelCall], lines: list[Line]) -> dict[bytes, Reply]:
        """The demonstration costs less to ask than to record, so it is asked first, and charged as it is recorded."""
        with self._holding_open():
            if self._closed.is_set():
                raise Paused("stopped on request")
            pairs = list(zip(calls, lines, strict=True))
            answered = [(call, _stamped(line.backend.answer(call), call, line, 1, [])) for call, line in pairs]
            kept = self.recordings.record_together(answered)
        return {
            call.id: reply if call.id in kept else self._send(call, line)
            for (call, reply), line in zip(answered, lines, strict=True)
        }

    def _send_together(self, calls: list[ModelCall], lines: list[Line]) -> dict[bytes, Reply]:
        with self._opening:
            if self._closed.is_set():
                raise Paused("stopped on request")
            futures = [line.pool.submit(self._send, call, line) for call, line in zip(calls, lines, strict=True)]
        try:
            wait(futures, return_when=FIRST_EXCEPTION)
        finally:
            started = [future for future in futures if not future.cancel()]
        wait(started)
        # A future is cancelled only after another has failed, and that one raises here.
        return {call.id: reply for call, reply in zip(calls, [future.result() for future in started], strict=True)}

    def _send(self, call: ModelCall, line: Line) -> Reply:
        faults: list[str] = []
        with self._opening:
            # Two runs can want one call, as arms that share a table do. The second then finds it recorded.
            shared = call.id in self._asking
            turn = self._asking.setdefault(call.id, threading.Lock())
        while True:
            try:
                with turn:
                    if reply := (shared and self.recordings.find(call)) or self._attempt(call, line, faults):
                        return reply
                    shared, looks = True, self._looks()
                    while self.recordings.awaited(call):
                        next(looks)
            except Fault as fault:
                faults.append(fault.name)
                cause = f"the endpoint {call.role.endpoint}: {fault.detail}"
                if fault.kind == "refused":
                    raise SimulationError(cause) from None
                if fault.kind == "unfit":
                    raise Paused(cause) from None
                if not line.blocked and len(faults) > line.endpoint.retries:
                    line.block(fault.detail + f" (tried {len(faults)} times)" * (len(faults) > 1))
                if not line.blocked:
                    backoff = min(line.endpoint.backoff * 2 ** min(len(faults) - 1, 20), LONGEST_BACKOFF)
                    self._closed.wait(fault.wait + backoff * random.uniform(0.5, 1))

    def _attempt(self, call: ModelCall, line: Line, faults: list[str]) -> Reply | None:
        """None if another process has sent the call."""
        most = _most(call, line)
        # The place is given up before the reply is recorded, so that the next call does not wait for the disk.
        with self._holding_open(), ExitStack() as until_recorded:
            with ExitStack() as until_answered:
                with line.queueing():
                    if not self._charge(call, most):
                        return None
                    try:
                        answer = until_answered.enter_context(line.place())
                    except BaseException:
                        self.recordings.withdraw(call, most)
                        raise
                until_recorded.enter_context(self._settling_faults(call, most))
                in_flight = line.limit.taken
                reply = answer(call)
            return self.recordings.record(call, _stamped(reply, call, line, in_flight, faults), most)

    def _charge(self, call: ModelCall, most: Usage) -> bool:
        obstacle = self.recordings.charge(call, most)
        if obstacle and obstacle.cap:
            # One thread at a time watches for room, so that the rest do not crowd out the calls that would make it.
            with self._short_of_budget:
                looks = self._looks()
                while (obstacle := self.recordings.charge(call, most)) and obstacle.cap:
                    if not obstacle.unsettled:
                        cap = f"{getattr(self.recordings.budget(), obstacle.cap) or 0:,}".removesuffix(".0")
                        raise Paused(f"the budget is spent ({obstacle.cap} = {cap}); raise it to go on")
                    next(looks)
        return obstacle is None

    def _looks(self) -> Iterator[None]:
        """Each step waits a little longer than the last."""
        wait = FIRST_LOOK
        while not self._closed.wait(wait):
            yield
            wait = min(2 * wait, LONGEST_LOOK)
        raise Paused("stopped on request")

    @contextmanager
    def _settling_faults(self, call: ModelCall, most: Usage) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self.recordings.fault(call, fault.name, fault.detail, Usage() if fault.maybe_billed else most)
            raise
        except BaseException as error:
            # Left unsettled, the call would keep others waiting for its answer or its refund.
            self.recordings.fault(call, "interrupted", type(error).__name__, Usage())
            raise

    @contextmanager
    def _holding_open(self) -> Iterator[None]:
        with self._settled:
            self._unsettled += 1
        try:
            yield
        finally:
            with self._settled:
                self._unsettled -= 1
                self._settled.notify_all()


def _stamped(reply: Reply, call: ModelCall, line: Line, in_flight: int, faults: list[str]) -> Reply:
    # A reply cut off inside an emoji can end in half of one, which no later request could carry.
    reply.text = reply.text.encode(errors="replace").decode()
    if not reply.input_tokens:
        # Some servers report no usage, and their calls must not look free.
        _, reply.input_tokens, reply.output_tokens, _ = _most(call, line)
    price = line.endpoint.price(call.role.model)
    reply.money = price.of(reply.input_tokens, reply.output_tokens) if price else None
    reply.at = datetime.now(UTC).isoformat(timespec="seconds")
    reply.in_flight, reply.transport_retries = in_flight, faults
    return reply


def _most(call: ModelCall, line: Line) -> Usage:
    price, longest = line.endpoint.price(call.role.model), call.role.decoding.max_tokens
    read = _most_tokens(call.prompt)
    return Usage(1, read, longest, price.of(read, longest) if price else None)


def _most_tokens(prompt: Prompt) -> int:
    """No token is shorter than a byte. Chat templates add a few for each message, and instructions for tools."""
    texts = [*(text for _, text in prompt.messages), *(part for tool in prompt.tools for part in tool)]
    return sum(len(text.encode(errors="replace")) + 8 for text in texts) + (1000 if prompt.tools else 50)
