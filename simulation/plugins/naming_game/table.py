"""A policy as counts of what was chosen in each memory state."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np

from simulation.core.draws import Floats, Ids, key
from simulation.core.errors import ScenarioError
from simulation.plugins.naming_game.memory import Memory

# A state's own frequencies are trusted from this many decisions.
ENOUGH = 5
_MAX_STATES = 2_000_000


@dataclass(frozen=True)
class PolicyTable:
    """`counts` has a row for each of `states`, which are in order, and a column for each name."""

    memory: Memory
    states: Ids
    counts: Ids

    def probabilities(self, counts: Ids | None = None) -> Floats:
        pooled = self.pooled(counts)
        return pooled / pooled.sum(axis=1, keepdims=True)

    def pooled(self, counts: Ids | None = None) -> Ids:
        """A row for every memory code, from these counts or the table's own.

        A state with too few decisions takes those of all the states that share its longest recent suffix having enough.
        """
        counts = self.counts if counts is None else counts
        base = self.memory.base
        chosen = counts.sum(axis=0, keepdims=True)
        for length in range(1, self.memory.length + 1):
            long_enough = self.states >= base ** (length - 1)
            pooled = np.zeros((base**length, self.memory.names), np.int64)
            np.add.at(pooled, self.memory.recent(self.states[long_enough], length), counts[long_enough])
            # Tiling gives each code the answer for its suffix that is one interaction shorter.
            chosen = np.where(pooled.sum(axis=1, keepdims=True) >= ENOUGH, pooled, np.tile(chosen, (base, 1)))
        trusted = counts.sum(axis=1) >= ENOUGH
        chosen[self.states[trusted]] = counts[trusted]
        return chosen

    def resampled(self, number: int) -> Ids:
        """The counts with each state's decisions drawn again. Equal tables have equal resamples."""
        totals = self.counts.sum(axis=1)
        generator = np.random.default_rng(int(key(f"{self.fingerprint}/{number}")))
        return generator.multinomial(totals, self.counts / totals[:, None])

    @cached_property
    def fingerprint(self) -> str:
        return sha256(self.states.tobytes() + self.counts.tobytes()).hexdigest()


def read_table(path: Path, names: Sequence[str], model: str | None = None) -> PolicyTable:
    """Read `own_history`, `partner_history` and `n_NAME` for each name. Histories are letters, oldest first."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise ScenarioError(str(path), "is not UTF-8 text; save it as CSV UTF-8") from None
    start = next((number for number, line in enumerate(lines) if "own_history" in line.lower()), None)
    if start is None:
        raise ScenarioError(str(path), "has no header with the column own_history")
    reader = csv.reader(lines[start:], delimiter=max(",;\t", key=lines[start].count))
    header = [cell.strip().lower() for cell in next(reader)]
    wanted = ["own_history", "partner_history", *(f"n_{name}" for name in names)]
    counted = {column for column in header if column.startswith("n_")}
    if counted != {column.lower() for column in wanted[2:]} or not set(wanted[:2]) <= set(header):
        raise ScenarioError(f"{path}, line {start + 1}", f"for these names the columns must be {', '.join(wanted)}")

    letters = {name.upper(): index for index, name in enumerate(names)}
    rows: dict[tuple[tuple[int, int], ...], list[int]] = {}
    for cells in reader:
        row = dict(zip(header, (cell.strip() for cell in cells), strict=False))
        if not any(row.values()) or (model and row["model"] != model):
            continue
        place = f"{path}, line {start + reader.line_num}"
        own, partner, *counts = (row.get(column.lower(), "").upper() for column in wanted)
        if len(own) != len(partner) or not set(own + partner) <= set(letters):
            raise ScenarioError(place, f"the two histories must be equally long and made of {', '.join(names)}")
        if not all(count.isdecimal() and len(count) <= 12 for count in counts):
            raise ScenarioError(place, "each count must be a whole number, from 0 up to 12 digits")
        history = tuple((letters[a], letters[b]) for a, b in zip(own, partner, strict=True))
        if history in rows:
            raise ScenarioError(place, "this memory state is given twice")
        rows[history] = [int(count) for count in counts]

    if sum(map(sum, rows.values())) < ENOUGH:
        raise ScenarioError(str(path), f"holds fewer than {ENOUGH} decisions")
    memory = Memory(len(names), max(map(len, rows)))
    if memory.base**memory.length > _MAX_STATES:
        raise ScenarioError(str(path), f"histories of {memory.length} are too long for a table of {len(names)} names")
    table = sorted((memory.encode(history), counts) for history, counts in rows.items() if any(counts))
    return PolicyTable(memory, np.array([state for state, _ in table]), np.array([counts for _, counts in table]))
