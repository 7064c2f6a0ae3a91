"""One endpoint's limit, shared by every gateway of every worker.

A gateway is lent some of the places, and passes them from call to call without asking the database. Many times a
second it reports how its calls went and how many places it wants, and is lent its fair share of those. It stops using
a place before it gives it back, and uses a new one only once that is written, so the limit is never passed.
"""

import json
import threading
import time
from collections.abc import Mapping
from typing import NamedTuple

from coding.calls.session import SILENCE_SECONDS, Session, alive
from simulation.api import Limit, Outcome, Pace, Paused

REPORT_SECONDS = 0.05
# Places are not used for longer than this without a report, since others take them once the session falls silent.
LOAN_SECONDS = SILENCE_SECONDS / 4
# A lowered limit is forgotten when nobody is calling, if it was lowered longer ago than this.
MEMORY_SECONDS = 60

_READ = f"""
SELECT extract(epoch FROM clock_timestamp())::float8, coalesce(version, 0), state,
    ARRAY(SELECT number FROM json_object_keys(state::json -> 'shares') AS number WHERE {alive("number::bigint")})
FROM (SELECT) AS always LEFT JOIN calls_traffic ON endpoint = %(endpoint)s"""
_WRITE = """
INSERT INTO calls_traffic (endpoint, version, state) VALUES (%(endpoint)s, 1, %(state)s)
ON CONFLICT (endpoint) DO UPDATE SET version = calls_traffic.version + 1, state = excluded.state
WHERE calls_traffic.version = %(version)s RETURNING version"""


class Share(NamedTuple):
    held: int
    wanted: int


class SharedLimit(Limit):
    def __init__(self, session: Session, endpoint: str, most: int) -> None:
        super().__init__(most)
        self._session, self._endpoint, self._me = session, endpoint, str(session.number)
        self._lent = self._most_wanted = self._elsewhere = 0
        self._lent_at = self._lent_until = 0.0
        self._outcomes: list[Outcome] = []
        self._failure: Exception | None = None
        self._reporter: threading.Thread | None = None
        self._news = threading.Event()

    @property
    def taken(self) -> int:
        return min(self.in_flight + self._elsewhere, self.most)

    def finish(self) -> None:
        if reporter := self._reporter:
            self._news.set()
            reporter.join()

    def _admit(self) -> float | None:
        if self._failure:
            raise Paused(str(self._failure))
        wanted = self._wanted()
        if self._reporter is None:
            self._reporter = threading.Thread(target=self._keep_reporting, daemon=True)
            self._reporter.start()
        elif wanted > max(self._most_wanted, self._lent):
            self._news.set()
        self._most_wanted = max(self._most_wanted, wanted)
        return self._lent_at if self._room() > 0 else None

    def _room(self) -> int:
        return self._lent - self.in_flight if time.monotonic() < self._lent_until else 0

    def _held_back(self) -> float | None:
        return None

    def _note(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome)
        if outcome.busy or outcome.wait:
            self._lent = 0
            self._news.set()

    def _wanted(self) -> int:
        return min(self.in_flight + self.waiting, self.most)

    def _keep_reporting(self) -> None:
        self._session.announce()
        while True:
            self._news.clear()
            try:
                share = self._report()
            except Exception as error:  # Whatever it was, the threads that wait for a place must hear of it.
                with self._changed:
                    self._failure, self._reporter = error, None
                    self._changed.notify_all()
                return
            with self._changed:
                if share == (0, 0) and not (self._wanted() or self._outcomes):
                    self._reporter = None
                    return
            if share:
                self._news.wait(REPORT_SECONDS)

    def _report(self) -> Share | None:
        """The share that this gateway now has, or None if another wrote first."""
        began = time.monotonic()
        [(now, version, was, living)] = self._session.run(_READ, {"endpoint": self._endpoint})
        stored = json.loads(was or "{}")
        shares = {number: Share(*stored["shares"][number]) for number in living if number != self._me}
        pace = Pace(self.most, **stored.get("pace", {"allowed": self.most}))
        idle = not living and now - pace.lowered_at > MEMORY_SECONDS
        pace.allowed = self.most if idle else min(pace.allowed, self.most)
        with self._changed:
            outcomes = self._outcomes[:]
            for outcome in outcomes:
                pace.note(outcome, now)
            wanted = self._wanted() if self.closed else max(self._wanted(), self._most_wanted)
            self._most_wanted = self._wanted()
            places = int(pace.allowed) if now >= pace.not_before else 0
            fair = fair_shares(places, {n: share.wanted for n, share in shares.items()} | {self._me: wanted}, int(now))
            lent = max(min(fair[self._me], places - sum(share.held for share in shares.values())), 0)
            self._lent = min(self._lent, lent)
            self._elsewhere = sum(min(share) for share in shares.values())
            mine = Share(max(lent, self.in_flight), wanted)
        paced = {"allowed": pace.allowed, "not_before": pace.not_before, "lowered_at": pace.lowered_at}
        state = json.dumps({"pace": paced, "shares": shares | ({self._me: mine} if any(mine) else {})}, sort_keys=True)
        row = {"endpoint": self._endpoint, "version": version, "state": state}
        if state != was and not self._session.run(_WRITE, row):
            return None
        with self._changed:
            self.pace = pace
            del self._outcomes[: len(outcomes)]
            if not any(outcome.busy or outcome.wait for outcome in self._outcomes):
                self._lent, self._lent_at, self._lent_until = lent, now, began + LOAN_SECONDS
                self._changed.notify(max(self._room(), 0))
        return mine


def fair_shares(places: int, wanted: Mapping[str, int], turn: int) -> dict[str, int]:
    """Equal shares, with what some do not want going to the rest. The odd places go round as `turn` counts up."""
    names, shares = sorted(name for name in wanted if wanted[name]), dict.fromkeys(wanted, 0)
    names = names[turn % len(names) :] + names[: turn % len(names)] if names else []
    while places and (names := [name for name in names if shares[name] < wanted[name]][:places]):
        for name in names:
            shares[name] += 1
        places -= len(names)
    return shares
