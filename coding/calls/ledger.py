"""An account's recordings in PostgreSQL.

A call's row is written with its charge, before it is sent, and the primary key lets only one session write it. Every
statement that writes locks the account first, so that they cannot deadlock.
"""

import json
from collections.abc import Sequence
from typing import Any

from coding.calls.models import cap_columns
from coding.calls.session import Rows, Session, alive
from simulation.api import Budget, Ledger, ModelCall, Obstacle, Reply, Usage

_BATCH = 2000
_ADD = """
    calls = calls + %(calls)s, input_tokens = input_tokens + %(input_tokens)s,
    output_tokens = output_tokens + %(output_tokens)s, money = money + %(money)s"""
_PASSED = """CASE
    WHEN cap_calls < calls + %(calls)s THEN 'calls'
    WHEN cap_tokens < input_tokens + %(input_tokens)s + output_tokens + %(output_tokens)s THEN 'tokens'
    WHEN cap_money < round((money + %(money)s)::numeric, 9) THEN 'money' END"""
_ACCOUNT = "FROM calls_account WHERE id = %(account)s"
_CALLS = "FROM calls_call WHERE account_id = %(account)s"
_THIS_CALL = f"{_CALLS} AND digest = %(digest)s"
# CASE, so that only the sender of an unanswered call is looked for.
_IN_FLIGHT = f"CASE WHEN calls_call.reply IS NULL THEN {alive('calls_call.sender')} ELSE false END"

_CHARGE = f"""
WITH room AS (SELECT id {_ACCOUNT} AND {_PASSED} IS NULL FOR NO KEY UPDATE),
claim AS (
    INSERT INTO calls_call (account_id, digest, sender) SELECT id, %(digest)s, %(me)s FROM room
    ON CONFLICT (account_id, digest) DO UPDATE SET sender = %(me)s
    WHERE calls_call.reply IS NULL AND (calls_call.sender = %(me)s OR NOT {_IN_FLIGHT})
    RETURNING account_id)
UPDATE calls_account SET {_ADD} WHERE id = (SELECT account_id FROM claim) RETURNING id"""
_OBSTACLE = f"""
SELECT EXISTS (SELECT {_THIS_CALL} AND (reply IS NOT NULL OR sender <> %(me)s AND {_IN_FLIGHT})),
    EXISTS (SELECT {_CALLS} AND reply IS NULL AND digest <> %(digest)s AND (sender = %(me)s OR {_IN_FLIGHT})),
    {_PASSED} {_ACCOUNT}"""
_RECORD = f"""
WITH account AS (SELECT id {_ACCOUNT} FOR NO KEY UPDATE),
kept AS (
    INSERT INTO calls_call (account_id, digest, sender, request, reply)
    SELECT id, %(digest)s, %(me)s, %(request)s, %(reply)s FROM account
    ON CONFLICT (account_id, digest) DO UPDATE SET request = excluded.request, reply = excluded.reply
    WHERE calls_call.reply IS NULL
    RETURNING account_id),
counted AS (
    INSERT INTO calls_build (account_id, asked, model, fingerprint, calls, first_day, last_day)
    SELECT account_id, %(asked)s, %(model)s, %(fingerprint)s, 1, %(day)s, %(day)s FROM kept
    ON CONFLICT (account_id, asked, model, fingerprint)
    DO UPDATE SET calls = calls_build.calls + 1, last_day = excluded.last_day)
UPDATE calls_account SET {_ADD} WHERE id = (SELECT account_id FROM kept) RETURNING id"""
_RECORD_TOGETHER = f"""
WITH account AS (SELECT id {_ACCOUNT} AND {_PASSED} IS NULL FOR NO KEY UPDATE),
given AS (
    SELECT decode(hex, 'hex') AS digest, * FROM json_to_recordset(%(rows)s::json) AS given (
        hex text, request text, reply text, asked text, model text, fingerprint text, day text,
        read bigint, written bigint, paid float8)),
inserted AS (
    INSERT INTO calls_call (account_id, digest, sender, request, reply)
    SELECT id, digest, %(me)s, request, reply FROM account, given ON CONFLICT DO NOTHING RETURNING account_id, digest),
new AS (SELECT * FROM given, account WHERE digest IN (SELECT digest FROM inserted)),
counted AS (
    INSERT INTO calls_build (account_id, asked, model, fingerprint, calls, first_day, last_day)
    SELECT id, asked, model, fingerprint, count(*), min(day), max(day) FROM new GROUP BY 1, 2, 3, 4
    ON CONFLICT (account_id, asked, model, fingerprint)
    DO UPDATE SET calls = calls_build.calls + excluded.calls, last_day = excluded.last_day),
charged AS (
    UPDATE calls_account SET calls = calls + n, input_tokens = input_tokens + read,
        output_tokens = output_tokens + written, money = money + paid
    FROM (SELECT id, count(*), sum(read), sum(written), sum(paid) FROM new GROUP BY id)
        AS sums (id, n, read, written, paid)
    WHERE calls_account.id = sums.id)
SELECT digest FROM inserted"""
_DROP = f"""
WITH account AS (SELECT id {_ACCOUNT} FOR NO KEY UPDATE),
dropped AS (
    DELETE FROM calls_call
    WHERE account_id = (SELECT id FROM account) AND digest = %(digest)s AND sender = %(me)s AND reply IS NULL
    RETURNING account_id)"""
_REFUND = f"UPDATE calls_account SET {_ADD} WHERE id = (SELECT account_id FROM dropped)"
_FAULT = f"""{_DROP},
counted AS (
    INSERT INTO calls_faultcount (account_id, name, count, last) SELECT account_id, %(name)s, 1, %(detail)s FROM dropped
    ON CONFLICT (account_id, name) DO UPDATE SET count = calls_faultcount.count + 1, last = excluded.last)
{_REFUND}"""


class AccountLedger(Ledger):
    def __init__(self, session: Session, account_id: int) -> None:
        self._session, self._ids = session, {"account": account_id, "me": session.number}

    def cap(self, budget: Budget) -> None:
        if caps := cap_columns(budget):
            columns = ", ".join(f"{column} = %({column})s" for column in caps)
            self._run(f"UPDATE calls_account SET {columns} WHERE id = %(account)s", **caps)

    def budget(self) -> Budget:
        [(calls, tokens, money)] = self._run(f"SELECT cap_calls, cap_tokens, cap_money {_ACCOUNT}")
        return Budget(calls=calls, tokens=tokens, money=money)

    def find_all(self, calls: Sequence[ModelCall]) -> dict[bytes, Reply]:
        # One probe of the key for each call, whatever the planner believes of an account that was empty a moment ago.
        sql = f"SELECT wanted, (SELECT reply {_CALLS} AND digest = wanted) FROM unnest(%(digests)b::bytea[]) AS wanted"
        return {
            digest: Reply.read(reply)
            for start in range(0, len(calls), _BATCH)
            for digest, reply in self._run(sql, digests=[call.id for call in calls[start : start + _BATCH]])
            if reply
        }

    def charge(self, call: ModelCall, most: Usage) -> Obstacle | None:
        self._session.announce()
        while not self._write(_CHARGE, digest=call.id, **_added(most)):
            [(taken, unsettled, passed)] = self._run(_OBSTACLE, digest=call.id, **_added(most))
            if taken:
                return Obstacle()
            if passed:
                return Obstacle(passed, unsettled)
        return None

    def awaited(self, call: ModelCall) -> bool:
        return bool(self._run(f"SELECT 1 {_THIS_CALL} AND {_IN_FLIGHT}", digest=call.id))

    def record(self, call: ModelCall, reply: Reply, charged: Usage) -> Reply:
        correction = _added(Usage.of(reply).plus(charged, -1))
        row = {"digest": call.id, "request": call.request, "reply": reply.written(), **self.build(call, reply)}
        return reply if self._write(_RECORD, **row, **correction) else self.find(call) or reply

    def record_together(self, answered: Sequence[tuple[ModelCall, Reply]]) -> set[bytes]:
        rows = [
            {"hex": call.id.hex(), "request": call.request, "reply": reply.written(), **self.build(call, reply)}
            | {"read": reply.input_tokens, "written": reply.output_tokens, "paid": reply.money or 0.0}
            for call, reply in answered
        ]
        usage = Usage.of_all(reply for _, reply in answered)
        return {digest for (digest,) in self._write(_RECORD_TOGETHER, rows=json.dumps(rows), **_added(usage))}

    def withdraw(self, call: ModelCall, charged: Usage) -> None:
        self._write(f"{_DROP} {_REFUND}", digest=call.id, **_added(Usage().plus(charged, -1)))

    def fault(self, call: ModelCall, name: str, detail: str, refund: Usage) -> None:
        self._write(_FAULT, digest=call.id, name=name, detail=detail, **_added(Usage().plus(refund, -1)))

    def spent(self) -> Usage:
        return Usage(*self._run(f"SELECT calls, input_tokens, output_tokens, money {_ACCOUNT}")[0])

    def faults(self) -> dict[str, int]:
        return dict(sorted(self._run("SELECT name, count FROM calls_faultcount WHERE account_id = %(account)s")))

    def builds(self) -> Rows:
        columns = "asked, model, fingerprint, calls, first_day, last_day"
        return self._run(f"SELECT {columns} FROM calls_build WHERE account_id = %(account)s")

    def has_weighed(self, model: str) -> bool:
        # As text, since the database's JSON types refuse some prompts. A quote inside a prompt is escaped.
        weighed = """strpos(request, '"probabilities": true') > 0 AND strpos(request, %(model)s) > 0"""
        return bool(self._run(f"SELECT 1 {_CALLS} AND {weighed} LIMIT 1", model=f'"model": {json.dumps(model)}'))

    def __len__(self) -> int:
        return self._run(f"SELECT count(reply) {_CALLS}")[0][0]

    def _run(self, sql: str, **values: Any) -> Rows:
        return self._session.run(sql, values | self._ids)

    def _write(self, sql: str, **values: Any) -> Rows:
        return self._session.write(sql, values | self._ids)


def _added(usage: Usage) -> dict[str, Any]:
    return usage._asdict() | {"money": usage.money or 0.0}
