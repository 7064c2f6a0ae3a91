"""The job that reads a PDF's text and, for a file from a folder, finds its paper."""

from coding.documents.models import Document, Kind, Page, State
from coding.documents.text.identify import Known, Match, identify, is_supplement
from coding.documents.text.pdf import Broken, Encrypted, Pdf, TooLong, read_pdf
from coding.history.acting import acting
from coding.jobs.work import Work


def read_document(work: Work) -> None:
    document = Document.objects.filter(job=work.job).first()
    if document is None or document.state != State.READING:
        return
    pdf, unread = Pdf("", [], [], scanned=False), 0
    try:
        with document.file.open() as file:
            pdf = read_pdf(file.read())
        state = State.SCANNED if pdf.scanned else State.TEXT
    except Encrypted:
        state = State.ENCRYPTED
    except Broken:
        state = State.BROKEN
    except TooLong as long:
        state, unread = State.OTHER, long.pages
    match = None if document.paper_id else _match(document, pdf)
    with work.saving(1), acting(document.added_by.user_id):
        document.project.lock()
        # It may have been placed or discarded while it was being read.
        document = Document.objects.filter(pk=document.pk).first()
        if document is None:
            return
        document.state, document.page_count = state, len(pdf.pages) + unread
        if match and document.paper_id is None:
            _settle(document, match, is_supplement(document.name, pdf.opening))
        document.save()
        pages = enumerate(pdf.pages, 1)
        Page.objects.bulk_create(Page(document=document, number=number, **page._asdict()) for number, page in pages)


def _match(document: Document, pdf: Pdf) -> Match:
    """A paper is also known by the titles and ids of those merged into it, such as its preprint's."""
    rows = list(document.project.papers.values_list(*Known._fields, "merge__survivor"))
    into = {row[0]: row[-1] for row in rows}
    papers = []
    for pk, *names, _ in rows:
        while into[pk]:
            pk = into[pk]
        papers.append(Known(pk, *names))
    return identify(papers, document.name, pdf.title, pdf.opening)


def _settle(document: Document, match: Match, supplement: bool) -> None:
    """A folder never replaces a paper's PDF: a second one waits for a person."""
    document.kind = Kind.SUPPLEMENT if supplement else Kind.PAPER
    paper = document.project.papers.filter(pk=match.paper or 0, merge=None).first()
    if paper and match.by and document.kind_on(paper.pk) == document.kind:
        document.paper, document.matched_by = paper, match.by
    else:
        document.suggested = paper
