"""A specification's text, read so that one invalid entry does not stand in the way of the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import ValidationError

from coding.errors import BadFile, Refusal
from coding.specifications import tree
from simulation import api as protocol

MOST_BYTES = protocol.UPLOAD_LIMITS["bytes"].most
_MOST_PROBLEMS = 20
PARAMETER = re.compile(r"\$\{(\w+)\}")


class Problem(NamedTuple):
    path: list[Any]
    cause: str

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path))}: {self.cause}"


@contextmanager
def refusing(file: str) -> Iterator[None]:
    try:
        yield
    except protocol.SpecificationError as error:
        raise BadFile(file, error.line, error.cause) from None
    except protocol.SimulationError as error:
        raise Refusal(str(error)) from None
    except UnicodeError:
        raise BadFile(file, None, "this holds half of a character, which cannot be saved") from None


class Draft:
    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document

    @classmethod
    def read(cls, text: str, file: str = "The YAML") -> "Draft":
        """Within the limits on uploads, since parameters can make a short text stand for a vast one."""
        with refusing(file):
            if len(text.encode()) > MOST_BYTES:
                raise BadFile(file, None, f"a specification can have at most {MOST_BYTES:,} bytes")
            document = protocol.read_document(text)
            if not isinstance(document, dict):
                raise BadFile(file, 1, "a specification is a set of 'key: value' lines")
            protocol.Size(document).hold_templates()
        params = document["params"] if isinstance(document.get("params"), dict) else {}
        uses, limit = Counter(PARAMETER.findall(repr(document))), protocol.UPLOAD_LIMITS["characters"]
        if sum(times * len(repr(params.get(name))) for name, times in uses.items()) > limit.most:
            raise BadFile(file, None, f"this is past the limit of {limit.most:,} {limit.of}")
        return cls(document)

    @classmethod
    def read_valid(cls, text: str, file: str) -> "Draft":
        draft = cls.read(text, file)
        with refusing(file):
            protocol.read_specification(text)
        return draft

    @cached_property
    def _sifted(self) -> tuple[protocol.Specification, list[Problem]]:
        document, problems = self.document, list[Problem]()
        while len(problems) < _MOST_PROBLEMS:
            try:
                return protocol.Specification.model_validate(document), problems
            except ValidationError as error:
                location, cause = protocol.explain(protocol.Specification, error.errors()[0])
            path = list(location)
            while path and tree.node_at(document, path) is None:
                path.pop()
            problems.append(Problem(path, cause))
            # Taking one entry out of a list would renumber the others.
            while path and isinstance(tree.node_at(document, path[:-1]), list):
                path = path[:-1]
            document = tree.put(document, path, None, len(path)) if path else {}
        return protocol.Specification(), problems

    @property
    def valid_part(self) -> protocol.Specification:
        return self._sifted[0]

    @property
    def problems(self) -> list[Problem]:
        return self._sifted[1]

    @property
    def whole(self) -> protocol.Specification:
        """For whatever would mislead if part of the document were left out of it."""
        if self.problems:
            raise Refusal(f"Mend this entry first. {self.problems[0]}")
        return self.valid_part

    @cached_property
    def check(self) -> protocol.Check:
        return protocol.check_specification(self.valid_part)

    def scenario(self) -> protocol.Scenario:
        """Confined, so that nothing in it can name a file."""
        if reason := protocol.why_it_cannot_run(self.whole):
            raise Refusal(reason)
        with refusing("The specification"):
            scenario = protocol.scenario_of(self.whole)
            # A run on the command line notes its folder, which matters only to a file that the scenario names.
            return protocol.confine(scenario if scenario.plugins else scenario.model_copy(update={"folder": ""}))

    @property
    def cannot_run(self) -> str:
        try:
            self.scenario()
        except Refusal as refusal:
            return str(refusal)
        return ""
