from typing import Any

from django import forms

from coding.references.models import Search

USUAL_SOURCES = [
    "ACL Anthology",
    "ACM Digital Library",
    "arXiv",
    "Citation searching",
    "DBLP",
    "Google Scholar",
    "IEEE Xplore",
    "OpenAlex",
    "PubMed",
    "Scopus",
    "Semantic Scholar",
    "Web of Science",
]


class SearchForm(forms.ModelForm):
    class Meta:
        model = Search
        fields = ["source", "searched_on", "query"]
        widgets = {
            "source": forms.TextInput({"list": "sources", "autocomplete": "off"}),
            "searched_on": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            "query": forms.Textarea({"rows": 2}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)  # type: ignore[misc]


class MergeForm(forms.Form):
    first = forms.CharField(label="One key", label_suffix="", max_length=100)
    second = forms.CharField(label="The other", label_suffix="", max_length=100)
