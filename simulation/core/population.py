"""The starting agents: drawn from distributions, or read from a CSV file."""

import csv
import re
from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

import numpy as np

from simulation.core.cells import Rejection, cells
from simulation.core.draws import Draws, Ids
from simulation.core.effects import SetColumn
from simulation.core.errors import ScenarioError
from simulation.core.scenario import Distribution, Scenario
from simulation.core.world import Array, Column, DType, World

_DTYPES: dict[str, DType] = {"b": "bool", "i": "int", "f": "float"}
# In the order tried. A leading zero marks a code, such as a postcode, and not a number.
_SPELLINGS: dict[DType, re.Pattern[str]] = {
    "bool": re.compile(r"true|false", re.IGNORECASE),
    "int": re.compile(r"[-+]?(0|[1-9]\d{0,17})"),
    "float": re.compile(r"[-+]?((0|[1-9]\d{0,17})([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?"),
}


class Starting:
    """A column that a module declares keeps its type. Any other is declared here, with the type of its values."""

    def __init__(self, scenario: Scenario) -> None:
        population = scenario.population
        self.texts: dict[str, list[str]] = {}
        if population.csv:
            self._read(scenario, population.csv)
            if population.n > len(self.lines):
                raise ScenarioError("population.n", f"{population.csv} has only {len(self.lines)} agents")
            population = population.model_copy(update={"n": population.n or len(self.lines)})
        if both := set(self.texts) & set(population.columns):
            raise ScenarioError(f"population.columns.{min(both)}", f"{population.csv} has this column too")
        self.scenario = scenario.model_copy(update={"population": population})

    def declare(self, world: World) -> None:
        """It draws for one agent alone, so that checking a large population takes no longer than a small one."""
        for name, values in self._values(world, world.ids("agent")[:1]):
            if f"agent.{name}" not in world.columns:
                world.declare(Column("agent", name, _DTYPES.get(values.dtype.kind, "str")), "population")
            _fitted(world, name, values)

    def effects(self, world: World) -> list[SetColumn]:
        agents = world.ids("agent")
        given = self._values(world, agents)
        return [SetColumn(f"agent.{name}", agents, _fitted(world, name, values)) for name, values in given]

    def _values(self, world: World, agents: Ids) -> Iterator[tuple[str, Array]]:
        for name, texts in self.texts.items():
            values = self._typed(name, texts, world.columns.get(f"agent.{name}"))
            yield name, np.tile(values[: world.population], len(world.seeds))
        for name, distribution in self.scenario.population.columns.items():
            yield name, _drawn(distribution, Draws(world.seeds, world.population, f"population/{name}"), agents)

    def _read(self, scenario: Scenario, name: str) -> None:
        self.path = scenario.path(name, "population.csv")
        try:
            lines = self.path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
        except (OSError, UnicodeDecodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "is not UTF-8 text; save it as CSV UTF-8"
            raise ScenarioError("population.csv", f"{self.path}: {cause}") from None
        filled = (line for line in lines if line.strip())
        first, second = next(filled, ""), next(filled, "")
        self.separator = max(",;\t", key=lambda mark: (first.count(mark), second.count(mark)))
        reader = csv.reader(lines, delimiter=self.separator)
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()]
        # A spreadsheet pads a title with empty cells, which no header has.
        while rows and len(rows[0][1]) > 1 and not any(rows[0][1][1:]):
            del rows[0]
        if len(rows) < 2:
            raise ScenarioError(str(self.path), "needs a header and a row for each agent")
        (line, header), *rows = rows
        if "" in header or len(set(header)) < len(header):
            raise ScenarioError(f"{self.path}, line {line}", "the first row must give each column its own name")
        for line, row in rows:
            if len(row) != len(header):
                cause = f"has {len(row)} cells under {len(header)} names; the header must be the first row"
                raise ScenarioError(f"{self.path}, line {line}", cause)
        self.lines = [line for line, _ in rows]
        self.texts = {name: [row[place] for _, row in rows] for place, name in enumerate(header)}

    def _typed(self, name: str, texts: list[str], declared: Column | None) -> Array:
        fitting = (kind for kind, spelling in _SPELLINGS.items() if all(map(spelling.fullmatch, filter(None, texts))))
        dtype = declared.dtype if declared else next(fitting, "str") if any(texts) else "str"
        if dtype not in _SPELLINGS:
            return np.array(texts, object)
        for line, text in zip(self.lines, texts, strict=True):
            # Between commas, "1,500" is as likely to be a thousand and a half as one and a half.
            if not _SPELLINGS[dtype].fullmatch(text) or self.separator == "," and "," in text:
                raise ScenarioError(f"{self.path}, line {line}", f"{name} holds {dtype} values, and not {text!r}")
        if dtype == "bool":
            return np.array([text.lower() == "true" for text in texts])
        return np.array([int(text) if dtype == "int" else float(text.replace(",", ".")) for text in texts])


def _fitted(world: World, name: str, values: Array) -> Array:
    try:
        return cells(world.columns[f"agent.{name}"], values)
    except Rejection as rejection:
        raise ScenarioError(f"population.columns.{name}", rejection.detail) from None


def _drawn(distribution: Distribution, rng: Draws, agents: Ids) -> Array:
    uniform = rng.uniform(agents)
    if distribution.uniform:
        low, high = distribution.uniform
        return low + (high - low) * uniform
    if distribution.normal:
        mean, deviation = distribution.normal
        return mean + deviation * np.fromiter(map(NormalDist().inv_cdf, np.maximum(uniform, 2.0**-54)), float)
    options: list[Any] = [*(distribution.weighted or distribution.choice or ())] or [distribution.value]
    ends = np.cumsum(list(distribution.weighted.values()) if distribution.weighted else [1] * len(options))
    values = np.array(options, object if isinstance(options[0], str) else None)
    return values[ends.searchsorted(uniform * ends[-1], "right")]
