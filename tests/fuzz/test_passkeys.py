"""What a browser sends for a passkey, with a nasty value in each of its places, at each of its forms."""

import json
import re

import pytest
from allauth.mfa.webauthn.internal.auth import WebAuthn
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.cache import cache
from django.db import transaction
from fido2 import cbor
from fido2.cose import ES256
from fido2.utils import sha256, websafe_encode
from fido2.webauthn import AttestedCredentialData, AuthenticatorData

from accounts.sign_in import credentials
from tests.accounts.visitors import PASSWORD, Visitor, member
from tests.fuzz import nasty

KEY = ES256.from_cryptography_key(ec.derive_private_key(1, ec.SECP256R1()).public_key())
DATA = AuthenticatorData.create(
    sha256(b"testserver"), 0x45, 0, AttestedCredentialData.create(bytes(16), b"id", KEY)
)
ATTESTATION, *BAD_ATTESTATIONS = (
    cbor.encode({"fmt": "none", "attStmt": {}, "authData": each})
    for each in (DATA, 37, 2**63, AuthenticatorData.create(sha256(b"testserver"), 0x05, 0))
)
CLIENT = {"type": "webauthn.get", "challenge": "AAAA", "origin": "https://testserver", "crossOrigin": False}
CREDENTIAL = {
    "id": websafe_encode(b"id"),
    "rawId": websafe_encode(b"id"),
    "type": "public-key",
    "clientExtensionResults": {"credProps": {"rk": True}},
    "response": {
        "clientDataJSON": websafe_encode(json.dumps(CLIENT).encode()),
        "attestationObject": websafe_encode(ATTESTATION),
        "authenticatorData": websafe_encode(DATA),
        "signature": "AAAA",
        "userHandle": websafe_encode(b"1"),
    },
}
FORMS = ["webauthn/login", "webauthn/add", "webauthn/reauthenticate", "authenticate"]
BINARY = [b"\xff", b"z" * 99, b"\x81" * 3000, b"\xa0", b"\x01", ATTESTATION[:40], DATA[:38], DATA[:60]]


def with_each_value(document):
    places = nasty.places_in(document)
    return [nasty.with_value(document, path, value) for path in places for value in nasty.VALUES]


def with_part(credential, key, content):
    return nasty.with_value(credential, ("response", key), websafe_encode(content))


def spoiled(client):
    sound = with_part(CREDENTIAL, "clientDataJSON", json.dumps(client).encode())
    inner = [(key, each) for key in sound["response"] for each in BINARY + BAD_ATTESTATIONS]
    inner += [("clientDataJSON", nasty.dumps(each).encode()) for each in with_each_value(client)]
    return [sound, *with_each_value(sound), *(with_part(sound, *each) for each in inner)]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("step", [23, pytest.param(1, marks=pytest.mark.long)])
def test_no_credential_breaks_a_form(db, form, step):
    cache.clear()  # allauth counts tries there, and past its limits would read no credential
    player, visitor = member("Asha").player, Visitor(raise_request_exception=False)
    if form == "authenticate":
        WebAuthn.add(player, "Phone", CREDENTIAL)
    if form != "webauthn/login":
        visitor.sign_in("asha")
        visitor.post("/accounts/reauthenticate/", {"password": PASSWORD})
    if form.endswith(("login", "reauthenticate")):
        WebAuthn.add(player, "Phone", CREDENTIAL)
    address, adding = f"/accounts/2fa/{form}/", form.endswith("add")
    asked = visitor.get(address, headers={"X-Requested-With": "XMLHttpRequest"} if "login" in form else {})
    challenge = re.search(r'"challenge": "([^"]+)"', asked.text)[1]
    client = {**CLIENT, "challenge": challenge, "type": "webauthn.create" if adding else "webauthn.get"}

    faults, added, cookies = set(), 0, visitor.cookies
    for credential in spoiled(client)[::step]:
        visitor.cookies = cookies.copy()
        with transaction.atomic():
            answer = visitor.post(address, {"credential": nasty.dumps(credential)})
            if answer.status_code >= 500:
                faults.add(f"{answer.exc_info[1]!r:.200}")
            added += "recovery-codes" in answer.get("Location", "")
            transaction.set_rollback(True)
        cache.clear()
    assert faults == set()
    assert bool(added) == adding


@pytest.mark.parametrize("path", [("rawId",), *(("response", key) for key in CREDENTIAL["response"])])
def test_a_number_in_a_credential_is_not_taken_for_a_size(path):
    assert credentials.read(json.dumps(CREDENTIAL)) == CREDENTIAL
    assert credentials.read(json.dumps(nasty.with_value(CREDENTIAL, path, 37))) is None
