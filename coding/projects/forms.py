from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator

from coding.instruments.forms import LinesField
from coding.projects.models import Member, Role, User


def _password(label: str, autocomplete: str = "new-password", help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That username and password do not match."}


class PasswordForm(forms.Form):
    password = _password("New password", help_text="At least 10 characters, and not a common password.")
    again = _password("Repeat the password")

    def __init__(self, data: Any, user: User | None = None) -> None:
        super().__init__(data)
        self.user = user

    def clean(self) -> None:
        if password := self.cleaned_data.get("password"):
            if password != self.cleaned_data.pop("again", password):
                self.add_error("again", "The two passwords differ.")
            try:
                validate_password(password, self.user or User(username=self.cleaned_data.get("username", "")))
            except forms.ValidationError as error:
                self.add_error("password", error)


class ChangePasswordForm(PasswordForm):
    current = _password("Current password", "current-password")
    field_order = ["current"]

    def clean_current(self) -> None:
        if not (self.user and self.user.check_password(self.cleaned_data["current"])):
            raise forms.ValidationError("That is not your current password.")


class AccountForm(PasswordForm):
    username = UsernameField(
        max_length=100, validators=[UnicodeUsernameValidator()], help_text="Your name in exported tables. No spaces."
    )
    name = forms.CharField(label="Full name (optional)", max_length=150, required=False)
    password = _password("Password", help_text="At least 10 characters, and not a common password.")
    field_order = ["username", "name"]


class UsernameForm(forms.Form):
    username = UsernameField(max_length=100)


class TokenForm(forms.Form):
    name = forms.CharField(label="What the token is for", max_length=100)


class ProjectForm(forms.Form):
    name = forms.CharField(max_length=200)
    description = forms.CharField(required=False, widget=forms.Textarea)


class NewProjectForm(ProjectForm):
    instrument = forms.FileField(
        label="Another instrument (optional)",
        required=False,
        widget=forms.FileInput({"accept": ".yaml,.yml"}),
        help_text="A YAML file of items scored 0, 1 or 2. Without one, the project uses the 50 items of ODD+LLM.",
    )


class SettingsForm(ProjectForm):
    strata = LinesField(help_text="One a line. They are offered when you describe a paper; papers keep what they have.")
    claim_types = LinesField(help_text="One a line, such as mechanism or policy.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The page sends back what it showed, so that only what was edited in this tab is written.
        for field in self.fields.values():
            field.show_hidden_initial = True


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.CODER)


class InvitationForm(RoleForm):
    note = forms.CharField(label="Who it is for (optional)", max_length=200, required=False)
    takes_over = forms.TypedChoiceField(
        label="Takes over an imported coder",
        coerce=int,
        empty_value=None,
        required=False,
        help_text="That coder's sheets become theirs.",
    )

    def __init__(self, data: Any, people: list[Member]) -> None:
        super().__init__(data)
        if imported := [(person.pk, person.handle) for person in people if person.active and not person.user_id]:
            self.fields["takes_over"].choices = [("", "No"), *imported]  # type: ignore[attr-defined]
        else:
            # Still validated, so that a choice made in an older tab is refused and not dropped.
            self.fields["takes_over"].widget = forms.HiddenInput()
