from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from coding.errors import BadFile
from coding.papers.models import Paper

EDITABLE = [
    *("title", "authors", "year", "venue", "doi", "arxiv_id", "url", "abstract"),
    *("stratum", "claim_type", "coding_pass", "key"),
]
YEARS = {"min_value": 1500, "max_value": 2099}  # Those that a table may hold, so that an export can be read back.


class PaperForm(forms.ModelForm):
    year = forms.IntegerField(required=False, min_value=YEARS["min_value"], max_value=YEARS["max_value"])
    key = forms.CharField(required=False, max_length=100, help_text="Its name in tables. Left blank, one is made.")

    class Meta:
        model = Paper
        fields = EDITABLE
        labels = {"arxiv_id": "arXiv id"}
        widgets = {
            **dict.fromkeys(["title", "authors", "venue", "doi", "arxiv_id", "url"], forms.TextInput),
            "abstract": forms.Textarea({"rows": 5}),
            "stratum": forms.TextInput({"list": "known-stratum"}),
            "claim_type": forms.TextInput({"list": "known-claim_type"}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)  # type: ignore[misc]
        passes = self.fields["coding_pass"]
        passes.choices = [("", "Set when it is assigned"), *passes.choices[1:]]  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.show_hidden_initial = True  # So that `changed_data` is what was changed in this tab.

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


def uploaded(files: list[UploadedFile]) -> dict[str, bytes]:
    """Uploads by name, as the readers take them."""
    contents: dict[str, bytes] = {}
    for file in files:
        if (name := file.name or "upload") in contents:
            raise BadFile(name, None, "two of the files have this name. Give one.")
        contents[name] = file.read()
    return contents
