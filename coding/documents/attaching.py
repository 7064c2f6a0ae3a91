"""Attaching, replacing and removing a paper's documents."""

import hashlib
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.core.files.base import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.shortcuts import get_object_or_404

from coding.documents.models import Document, Kind, State
from coding.documents.reading import read_document
from coding.errors import BadFile, Refusal
from coding.history.acting import acting
from coding.jobs.services import launch
from coding.limits import Limit
from coding.papers.models import Paper
from coding.projects.models import Member


def attach(member: Member, paper: Paper | None, upload: File, kind: str = Kind.PAPER) -> Document:
    """A new main PDF replaces the old one. With no paper, the file is matched to one once it has been read."""
    _require_coder(member)
    if paper is None:
        member.require_admin()
    name = (upload.name or "document")[-255:]
    if not upload.size:
        raise BadFile(name, None, "the file is empty.")
    Limit.DOCUMENT.hold(name, upload.size)
    upload.seek(0)
    pdf = b"%PDF-" in upload.read(1024)
    if not pdf and (kind == Kind.PAPER or name.lower().endswith(".pdf")):
        raise BadFile(name, None, "this is not a PDF. A failed download often saves a web page under a PDF's name.")
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    with acting(member.user_id):
        member.project.lock()
        same = member.project.documents.filter(sha256=digest.hexdigest())
        if paper is None and (earlier := same.first()):
            return earlier
        document = same.filter(paper=paper).first()
        if document is None:
            document = Document(project=member.project, added_by=member, name=name, size=upload.size)
            document.sha256 = digest.hexdigest()
            document.state = State.READING if pdf else State.OTHER
        # Attaching a file again is also how to retry a reading that failed.
        if document.state == State.READING and not (document.job and document.job.active):
            document.job = launch(read_document, total=1)
        _put(member, document, paper, kind)
        if not document.file:
            document.file = default_storage.save(f"documents/{member.project_id}/{document.sha256}", upload)
            document.save()
    return document


def link_code(member: Member, paper: Paper, url: str) -> Document:
    _require_coder(member)
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https"):
        raise Refusal("A code link starts with https:// or http://.")
    with acting(member.user_id):
        member.project.lock()
        name = (parts.netloc + parts.path).rstrip("/")[:255]
        new = Document(project=member.project, added_by=member, name=name, url=url, state=State.OTHER)
        document = paper.documents.filter(url=url).first() or new
        _put(member, document, paper, Kind.CODE)
    return document


def place(member: Member, document_id: int, paper: Paper) -> Document:
    """Give a waiting file its paper: as the main PDF if that has none, or else as a supplement."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        document = get_object_or_404(member.project.documents, pk=document_id)
        if document.paper and document.paper != paper:
            raise Refusal(f"{document} belongs to {document.paper.key} now. Attach a copy on the page of {paper.key}.")
        _put(member, document, paper, document.kind_on(paper.pk))
    return document


def remove(member: Member, document_id: int) -> Document:
    """A paper's document is kept for its quotes, and can be restored. A file that has no paper is deleted."""
    with acting(member.user_id):
        member.project.lock()
        document = _own(member, document_id)
        if document.paper_id is None:
            document.delete()
            transaction.on_commit(lambda: document.file.delete(save=False))
        else:
            document.removed = True
            document.save()
    return document


def restore(member: Member, document_id: int) -> Document:
    with acting(member.user_id):
        member.project.lock()
        document = _own(member, document_id)
        _put(member, document, document.paper, document.kind)
    return document


def can_change(member: Member, document: Document) -> bool:
    return member.is_admin or (member.can_code and document.added_by_id == member.pk)


def _require_coder(member: Member) -> None:
    if not member.can_code:
        raise PermissionDenied("A viewer cannot attach documents.")


def _own(member: Member, document_id: int) -> Document:
    document = get_object_or_404(member.project.documents, pk=document_id)
    if not can_change(member, document):
        raise PermissionDenied("Only an admin, or whoever attached it, can remove or restore a document.")
    return document


def _put(member: Member, document: Document, paper: Paper | None, kind: str) -> None:
    merged = paper and member.project.papers.filter(merges__duplicate=paper).first()
    if merged:
        raise Refusal(f"That paper has been merged into {merged.key}. Attach it there, where coders will see it.")
    if document.pk and (document.kind, document.removed) != (kind, False) and not can_change(member, document):
        raise Refusal(f"This paper has {document} already. An admin can change or restore it.")
    if paper and kind == Kind.PAPER:
        for old in paper.documents.filter(kind=kind, removed=False).exclude(pk=document.pk):
            if old.viewable and not can_change(member, old):
                raise Refusal(f"Only an admin, or whoever attached {old}, can replace it. Add yours as a supplement.")
            old.removed = True
            old.save()
    document.paper, document.kind, document.removed, document.suggested = paper, kind, False, None
    document.save()
