from django import forms

from coding.screening.models import Purpose

SCREENERS = [(1, "One screener"), (2, "Two independent screeners")]


class ScreenersForm(forms.Form):
    title_abstract_screeners = forms.TypedChoiceField(label="Title and abstract", choices=SCREENERS, coerce=int)
    full_text_screeners = forms.TypedChoiceField(label="Full text", choices=SCREENERS, coerce=int)


class CriterionForm(forms.Form):
    requirement = forms.CharField(max_length=2000, widget=forms.Textarea({"rows": 1, "aria-label": "Requirement"}))
    reason = forms.CharField(max_length=200, widget=forms.TextInput({"aria-label": "Reason"}))
    was = forms.CharField(required=False, widget=forms.HiddenInput)


Criteria = forms.formset_factory(
    CriterionForm, extra=2, max_num=50, validate_max=True, can_delete=True, can_delete_extra=False
)


class DrawForm(forms.Form):
    purpose = forms.ChoiceField(label="Draw the", choices=Purpose.choices)
    size = forms.IntegerField(label="Papers", min_value=1)
    seed = forms.IntegerField(
        min_value=0, max_value=2**53, required=False, widget=forms.NumberInput({"placeholder": "Random"})
    )
