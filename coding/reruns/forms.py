from typing import Any

from django import forms

from coding.errors import Refusal
from coding.reruns.published import DEFAULT_SEEDS, MAX_SEEDS, MODELS, Pairing

# Past this, a number may not fit a database's column.
LARGEST = 10**15


class LaunchForm(forms.Form):
    models = forms.MultipleChoiceField(
        choices=MODELS,
        initial=[name for name, _ in MODELS],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one model."},
    )
    pairings = forms.MultipleChoiceField(
        choices=Pairing.choices,
        initial=[Pairing.RANDOM_PAIR.value],
        widget=forms.CheckboxSelectMultiple,
        help_text="The original drew one random pair at a time. In a perfect matching, every agent plays at once.",
        error_messages={"required": "Choose at least one pairing."},
    )
    seeds = forms.IntegerField(
        min_value=1,
        max_value=MAX_SEEDS,
        initial=DEFAULT_SEEDS,
        help_text=f"Runs for each model and pairing, up to {MAX_SEEDS:,}. Every arm uses the same seeds.",
    )


class SeedsForm(forms.Form):
    seeds = forms.IntegerField(label="More seeds for every arm", min_value=1, max_value=10**9)


class BudgetForm(forms.Form):
    calls = forms.IntegerField(required=False, min_value=0, max_value=LARGEST)
    tokens = forms.IntegerField(required=False, min_value=0, max_value=LARGEST)
    money = forms.FloatField(required=False, min_value=0, max_value=LARGEST)


class PlaceForm(forms.Form):
    """A place in a run. `from_agent` is where a list of decisions starts, within its first tick."""

    agent = forms.IntegerField(required=False, min_value=0, max_value=LARGEST)
    tick = forms.IntegerField(required=False, min_value=0, max_value=LARGEST)
    from_agent = forms.IntegerField(required=False, min_value=0, max_value=LARGEST)


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a form that has no page of its own to show its errors on."""
    if not form.is_valid():
        raise Refusal(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data
