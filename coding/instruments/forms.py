from typing import Any

from django import forms

from coding.instruments.models import Scope, Version


class LinesField(forms.CharField):
    """A list of short names, typed one a line."""

    widget = forms.Textarea

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        text = super().to_python(self.prepare_value(value)) or ""
        return [line.strip() for line in text.replace("\r", "\n").split("\n") if line.strip()]

    def run_validators(self, value: list[str]) -> None:
        for line in value:
            super().run_validators(line)
            if len(line) > 200:
                raise forms.ValidationError("Each line can have at most 200 characters.")


def _prose(label: str, help_text: str = "", required: bool = True) -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=required, widget=forms.Textarea)


class ItemForm(forms.Form):
    key = forms.CharField(max_length=20)
    title = forms.CharField(max_length=200)
    block = forms.ChoiceField()
    scope = forms.ChoiceField(choices=Scope.choices)
    layer = forms.CharField(max_length=40, required=False)
    question = _prose("Question")
    anchor_0 = _prose("Anchor for 0")
    anchor_1 = _prose("Anchor for 1")
    anchor_2 = _prose("Anchor for 2")
    not_applicable = _prose("Not applicable when", "Leave it empty if the item always applies.", required=False)
    example = _prose("Example", required=False)
    cues = LinesField(label="Cue terms", help_text="Words to search a paper for, one a line.")
    minimum_disclosure = forms.BooleanField(label="Part of the minimum disclosure", required=False)

    def __init__(self, data: Any, version: Version, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        blocks = [(block["key"], f"{block['key']} {block['title']}") for block in version.blocks]
        self.fields["block"].choices = blocks  # type: ignore[attr-defined]


class RowForm(forms.Form):
    """One row of a list. Emptying it removes it; what a filled one lacks is the service's to say."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.required = False

    @property
    def filled(self) -> bool:
        return any(self.cleaned_data.get(field.name) for field in self.visible_fields() if field.name != "place")


class AxisForm(RowForm):
    name = forms.CharField(label="Axis", max_length=200)
    question = _prose("Open question")
    levels = LinesField(label="Levels, one a line")


class BlockForm(RowForm):
    was = forms.CharField(widget=forms.HiddenInput)
    key = forms.CharField(max_length=20)
    title = forms.CharField(max_length=200)


class Rows(forms.BaseFormSet):
    def add_fields(self, form: Any, index: int | None) -> None:
        form.fields["place"] = forms.IntegerField(initial=(index or 0) + 1, required=False)

    def rows(self) -> list[dict[str, Any]]:
        """The filled rows, by their places. A row given another's place goes before it."""
        filled = [(number, form.cleaned_data) for number, form in enumerate(self.forms, 1) if form.filled]
        filled.sort(key=lambda row: (row[0] if row[1]["place"] is None else row[1]["place"], -row[0]))
        return [{name: value for name, value in row.items() if name != "place"} for _, row in filled]


AxisRows: Any = forms.formset_factory(AxisForm, formset=Rows, extra=1)
BlockRows: Any = forms.formset_factory(BlockForm, formset=Rows, extra=2)


class DetailsForm(forms.Form):
    name = forms.CharField(max_length=200)
    description = _prose("Description", "General guidance for coders.", required=False)


class UploadForm(forms.Form):
    file = forms.FileField(label="YAML file", widget=forms.FileInput({"accept": ".yaml,.yml"}))
