"""Reading what a browser sends for a passkey.

fido2 and allauth trust its shape: for a number in place of text, fido2 allocates that many bytes.
"""

from typing import Annotated, Any, Literal

import msgspec
from fido2 import cbor
from fido2.utils import websafe_decode
from fido2.webauthn import AuthenticationResponse, RegistrationResponse

Base64 = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_=-]*\Z")]


class _Part(msgspec.Struct, omit_defaults=True):
    """The fields have WebAuthn's names. Any others are dropped."""


class _Response(_Part):
    clientDataJSON: Base64
    attestationObject: Base64 | None = None
    authenticatorData: Base64 | None = None
    signature: Base64 | None = None
    userHandle: Base64 | None = None


class _Properties(_Part):
    rk: bool | None = None


class _Extensions(_Part):
    credProps: _Properties | None = None


class _Credential(_Part):
    id: Base64
    rawId: Base64
    type: Literal["public-key"]
    response: _Response
    clientExtensionResults: _Extensions | None = None


class _ClientData(_Part):
    type: str
    challenge: Base64
    origin: str


class _Attestation(_Part):
    fmt: str
    attStmt: dict[str, Any]
    authData: bytes


def read(text: str) -> dict[str, Any] | None:
    """The parts that are used, or None if it is no credential."""
    try:
        given = msgspec.json.decode(text, type=_Credential)
        credential: dict[str, Any] = msgspec.to_builtins(given)
        msgspec.json.decode(websafe_decode(given.response.clientDataJSON), type=_ClientData)
        if given.response.signature is not None:
            AuthenticationResponse.from_dict(credential)
        if (attestation := given.response.attestationObject) is not None:
            msgspec.convert(cbor.decode(websafe_decode(attestation)), _Attestation, builtin_types=[bytes])
            registration = RegistrationResponse.from_dict(credential).response
            if not registration.attestation_object.auth_data.is_attested():
                return None
    except Exception:  # fido2 lets out whatever its CBOR and struct readers raise
        return None
    return credential
