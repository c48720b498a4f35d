"""allauth's forms for second factors, with codes in any digits and no trust in a credential's shape."""

import unicodedata
from typing import Any

from allauth.mfa.adapter import get_adapter
from allauth.mfa.base import forms as codes
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.webauthn import forms as keys
from django import forms
from django.utils.translation import gettext as _

from accounts.sign_in import credentials


class _AnyDigits(forms.Form):
    def clean_code(self) -> str:
        typed = self.cleaned_data["code"]
        self.cleaned_data["code"] = "".join(str(unicodedata.decimal(char, char)) for char in typed)
        return str(super().clean_code())  # type: ignore[misc]


class CodeForm(_AnyDigits, codes.AuthenticateForm):  # type: ignore[misc]
    pass


class CodeAgainForm(_AnyDigits, codes.ReauthenticateForm):  # type: ignore[misc]
    pass


class AddAppForm(_AnyDigits, ActivateTOTPForm):  # type: ignore[misc]
    pass


class CredentialField(forms.JSONField):
    widget = forms.HiddenInput

    def to_python(self, value: Any) -> Any:
        if (credential := credentials.read(value or "")) is None:
            raise get_adapter().validation_error("incorrect_code")
        return credential

    def bound_data(self, data: Any, initial: Any) -> None:
        """A credential answers one challenge, so a form that is shown again starts with none."""


class KeyForm(keys.AuthenticateWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()


class KeyAgainForm(keys.ReauthenticateWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()


class PasskeyLoginForm(keys.LoginWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()


class AddPasskeyForm(keys.AddWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choice = self.fields["passwordless"]
        choice.initial, choice.label = True, _("Use it as a passkey")
        choice.help_text = _("A passkey signs you in with no password, after your fingerprint, face or PIN.")
