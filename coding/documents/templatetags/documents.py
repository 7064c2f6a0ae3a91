from django import template

from coding.documents.attaching import can_change
from coding.documents.listing import documents_of
from coding.documents.models import Document
from coding.papers.models import Paper
from coding.projects.models import Member

register = template.Library()


@register.simple_tag
def paper_documents(paper: Paper, member: Member) -> list[tuple[Document, bool]]:
    """Each document, and whether this member may remove or restore it."""
    return [(document, can_change(member, document)) for document in documents_of(paper)]
