"""The ruling form: what it offers, and what it sends as the API would."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase
from typing import Any

from django.http import QueryDict

from coding.consensus.comparing import DROP, KEEP
from coding.consensus.content import point_content
from coding.consensus.questions import Question, gist
from coding.consensus.serializers import RulingSerializer
from coding.errors import Refusal

SIDE_KEYS = "abcdef"
POINT_KEYS = "qwertyui"


def posted_ruling(form: QueryDict) -> dict[str, Any]:
    ticked = (value.partition(":") for value in form.getlist("point"))
    points: list[dict[str, Any]] = [{"determinability": kind, "axis": axis} for kind, _, axis in ticked]
    if axis := form.get("axis", "").strip():
        own = {"axis": axis, "determinability": form.get("determinability", "")}
        levels = [level for level in form.get("levels", "").splitlines() if level.strip()]
        wording = {"question": form.get("question", "").strip(), "levels": levels}
        points = [point for point in points if point["axis"] != axis]
        points.append(own | {name: given for name, given in wording.items() if given})
    given = RulingSerializer(data=form.dict() | {"points": points})
    if not given.is_valid():
        raise Refusal(f"Check the {', '.join(given.errors)} and try again.")
    return given.validated_data


def laid_out(question: Question, content: Mapping[str, Any], typed: QueryDict | None) -> dict[str, Any]:
    """The form starts from what was typed, else from what stands, else from what all the coders share."""
    case = question.case
    if start := question.outcome or question.ruled:
        answer, labels = gist(case, start)
    else:
        said = [gist(case, side.choice) for side in question.sides] or [("", frozenset())]
        answer = said[0][0] if len({answer for answer, _ in said}) == 1 else ""
        labels = frozenset.intersection(*(labels for _, labels in said))
    ticked = typed.getlist("point") if typed else [f"{kind}:{name}" for name, kind in labels]
    sides = [
        side | {"letter": letter, "says": _says(question, side["answer"]), "values": _values(side["points"])}
        for letter, side in zip(ascii_lowercase, content["sides"], strict=False)
    ]
    points = [point_content(case, point) for point in question.candidates]
    return {
        "sides": sides,
        "side_keys": SIDE_KEYS,
        "answer": typed.get("answer") if typed else answer,
        "reason": typed.get("reason", "") if typed else question.ruling.reason if question.ruling else "",
        "typed": typed,
        "options": [
            {
                "value": value,
                "text": text,
                "key": value if question.item else str(number) * (number < 10),
                "sides": [side["letter"] for side in sides if side["answer"] == value],
            }
            for number, (value, text) in enumerate(question.options.items(), 1)
            if value
        ],
        "points": [
            point
            | {
                "value": value,
                "key": POINT_KEYS[at : at + 1],
                "ticked": value in ticked,
                "sides": [side["letter"] for side in sides if value in side["values"]],
            }
            for at, (point, value) in enumerate(zip(points, _values(points), strict=True))
        ],
    }


def _values(points: Iterable[Mapping[str, Any]]) -> list[str]:
    return [f"{point['determinability']}:{point['axis']}" for point in points]


def _says(question: Question, answer: str) -> str:
    if question.kind == "record":
        return "Does not list it" if answer == DROP else f"Lists “{answer.removeprefix(KEEP)}”"
    return question.options.get(answer, "Their primary one is left out") if question.kind == "primary" else ""
