"""The files that a specification or a checklist is downloaded as."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from coding.specifications.drafts import Draft
from coding.specifications.models import Specification
from simulation import api as protocol

_FORMATS: dict[str, protocol.Format] = {"md": "markdown", "html": "html", "tex": "latex"}
_TYPES = {"md": "text/markdown", "html": "text/html", "tex": "application/x-tex", "yaml": "application/yaml"}
YAML = "specification.yaml"
CHECKLISTS = [f"checklist.{ending}" for ending in _FORMATS]
FILES = [YAML, *(f"appendix.{ending}" for ending in _FORMATS), *CHECKLISTS]


def of_specification(specification: Specification, file: str, text: str | None = None) -> HttpResponse:
    """`text` is an earlier state's."""
    text = text or specification.text
    if file not in FILES:
        raise Http404
    if file == YAML:
        return _download(specification.name, file, text)
    whole = Draft.read(text).whole
    if file in CHECKLISTS:
        return of_checklist(protocol.checklist_of(whole), specification.name, file)
    return _download(specification.name, file, protocol.render_specification(whole, _FORMATS[_ending(file)]))


def of_checklist(checklist: protocol.Checklist, name: str, file: str) -> HttpResponse:
    if file not in CHECKLISTS:
        raise Http404
    return _download(name, file, protocol.render_checklist(checklist, _FORMATS[_ending(file)]))


def _ending(file: str) -> str:
    return file.rpartition(".")[2]


def _download(name: str, file: str, text: str) -> HttpResponse:
    """HTML opens in the browser, where it can run nothing, unless a link asks for a download."""
    named = f"{slugify(name)[:60]}-{file}".lstrip("-")
    headers = {
        "Content-Disposition": content_disposition_header(_ending(file) != "html", named),
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    }
    return HttpResponse(text, content_type=f"{_TYPES[_ending(file)]}; charset=utf-8", headers=headers)
