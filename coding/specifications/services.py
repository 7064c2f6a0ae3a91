"""Finding, saving and launching specifications."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from coding.errors import Conflict, Refusal
from coding.history.acting import acting
from coding.planning import services as planning
from coding.planning.models import Draft as PlanDraft
from coding.projects.models import Member
from coding.reruns import services as experiments
from coding.sheets.independence import saw
from coding.specifications import tree
from coding.specifications.drafts import Draft, refusing
from coding.specifications.models import Specification, State
from coding.specifications.references import renamed
from simulation import api as protocol

# The ways of writing nothing. Saving may turn one into another.
_NOTHING: list[tree.Node] = [None, "", [], {"entries": []}, {"literal": "null"}]


def listed(member: Member) -> QuerySet[Specification]:
    """Without their content. Whatever shows that goes through `find`."""
    return Specification.objects.visible_to(member).select_related("saved_by").defer("text")


def find(member: Member, specification_id: int) -> Specification:
    found = get_object_or_404(Specification.objects.visible_to(member), pk=specification_id)
    if found.sheet_id:
        saw(member, [found.sheet_id], "specification")
    if found.experiment_id:
        experiments.find(member, found.experiment_id)
    return found


def can_write(member: Member) -> bool:
    return member.can_code and not member.project.archived


def require_writer(member: Member) -> None:
    if not member.can_code:
        raise PermissionDenied("Viewers can read specifications, but not change them.")


def save(
    member: Member, specification: Specification, text: str, summary: str, revision: UUID | None = None
) -> Specification:
    draft = Draft.read(text)
    check, valid = draft.check, draft.valid_part
    specification.name = " ".join((valid.title.strip() or valid.name).split())[:200] or "Untitled"
    specification.entries, specification.answered = len(check.entries), len(check.entries) - len(check.empty)
    specification.minimum_met = check.minimum_met
    specification.text, specification.revision = text, revision or uuid4()
    specification.saved_by, specification.saved_at = member, timezone.now()
    specification.save()
    specification.states.create(revision=specification.revision, text=text, summary=summary[:300], author=member)
    return specification


@contextmanager
def _writing(member: Member, specification_id: int) -> Iterator[Specification]:
    find(member, specification_id)
    require_writer(member)
    with acting(member.user_id):
        yield Specification.objects.select_for_update().get(pk=specification_id)


def text_of(document: Any) -> str:
    if not isinstance(document, dict) or document.keys() - protocol.Specification.model_fields.keys():
        raise Refusal(f"A specification's parts are {', '.join(protocol.Specification.model_fields)}.")
    with refusing("The change"):
        protocol.Size(document)
        return protocol.document_text(document | {"format": protocol.Specification().format})


def _dotted(path: Sequence[Any]) -> str:
    return ".".join(map(str, path))


def edit(
    member: Member,
    specification_id: int,
    *,
    path: Sequence[tree.Node],
    value: tree.Node,
    base: tree.Node,
    revision: UUID,
    anchor: int = 0,
) -> None:
    """Set one part, if it still is `base`. So people can work on different parts at once, and never undo each other."""
    steps = tree.steps(path)
    with _writing(member, specification_id) as specification:
        if value == base or specification.states.filter(revision=revision).exists():
            return
        document = Draft.read(specification.text).document
        changed = tree.put(document, steps, value, anchor)
        current = tree.node_at(document, steps)
        if _same(current, value) and value not in _NOTHING or tree.encode(changed) == tree.encode(document):
            return
        if not _same(current, base):
            now = "empty" if current in _NOTHING else f"“{str(tree.decode(current))[:200]}”"
            # The browser sends `revision` back as the base where its user chooses to overwrite.
            raise Conflict(f"{_dotted(steps)} was changed elsewhere and is now {now}.", {"revision": current})
        verb = "Removed" if value is None else "Wrote" if current is None else "Changed"
        save(member, specification, text_of(changed), f"{verb} {_dotted(steps)}", revision)


def _same(stored: tree.Node, given: tree.Node) -> bool:
    return stored in _NOTHING if given in _NOTHING else stored == tree.encode(tree.decode(given))


def rename(member: Member, specification_id: int, *, path: Sequence[tree.Node], name: str) -> None:
    steps = tree.steps(path)
    with _writing(member, specification_id) as specification:
        document = renamed(Draft.read(specification.text).document, steps, name)
        save(member, specification, text_of(document), f"Renamed {_dotted(steps)} to {name}")


def replace(member: Member, specification_id: int, *, text: str, base: UUID, file: str = "The YAML") -> Specification:
    """The text is kept as it is given, with its comments and layout."""
    with _writing(member, specification_id) as specification:
        if text == specification.text:
            return specification
        Draft.read_valid(text, file)
        if base != specification.revision:
            message = f"{specification.saved_by} has changed this specification since you opened it."
            raise Conflict(message, {"revision": specification.revision, "text": specification.text})
        return save(member, specification, text, "Replaced the YAML")


def earlier(specification: Specification, revision: UUID) -> State:
    return get_object_or_404(specification.states.select_related("author"), revision=revision)


def restore(member: Member, specification_id: int, revision: UUID) -> Specification:
    """The state that it replaces stays in the history."""
    with _writing(member, specification_id) as specification:
        state = earlier(specification, revision)
        when = f"{timezone.localtime(state.at):%-d %B %Y, %H:%M:%S}"
        return save(member, specification, state.text, f"Restored the state of {when}")


def retire(member: Member, specification_id: int, retired: bool) -> None:
    with _writing(member, specification_id):
        Specification.objects.filter(pk=specification_id).update(retired=retired)


def launch(member: Member, specification_id: int) -> PlanDraft:
    """Open a plan on the scenario that it declares. Nothing runs until that plan is launched."""
    specification = find(member, specification_id)
    member.require_admin()
    try:
        scenario = Draft.read(specification.text).scenario()
        with refusing("The specification"):
            scenario = scenario.changed({"name": scenario.name or specification.name})
        return planning.start(member, scenario, paper=specification.paper)
    except Refusal as refusal:
        raise Refusal(f"This specification cannot be run. {refusal}") from None
