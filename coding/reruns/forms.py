from django import forms

from coding.reruns.published import DEFAULT_SEEDS, MAX_SEEDS, MODELS, Pairing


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
