"""How forms are drawn, and how a service's refusal reaches one."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting

from coding.errors import Refusal


class Renderer(TemplatesSetting):
    field_template_name = "forms/field.html"


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Turn a refusal into the form's error, so that the page is shown again with what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))
