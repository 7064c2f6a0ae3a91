from typing import Any

from django import forms


def _id(least: int = 1) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=least, max_value=2**31)


class _Yaml(forms.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, strip=False)

    def to_python(self, value: Any) -> str:
        """A browser sends each line break as CR LF."""
        text = (super().to_python(value) or "").replace("\r\n", "\n")
        return text if text.strip() else ""


class StartForm(forms.Form):
    title = forms.CharField(required=False, max_length=200)
    text = _Yaml()
    file = forms.FileField(required=False)
    example = forms.BooleanField(required=False)
    scenario = forms.CharField(required=False)
    paper, sheet, experiment, arm, seed, copy = _id(), _id(), _id(), _id(), _id(0), _id()


class YamlForm(forms.Form):
    text = _Yaml()
    file = forms.FileField(required=False)
    base = forms.UUIDField()


class ChoiceForm(forms.Form):
    """What an address can ask for. A value that makes no sense is left out."""

    a, b, sheet = _id(), _id(), _id()
    state = forms.UUIDField(required=False)

    def chosen(self, name: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(name)
