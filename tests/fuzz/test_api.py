"""Every call in the OpenAPI document, under schemathesis and under a fixed list of nasty values."""

import random
import re
from functools import cache

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, connection
from django.test import Client
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi import checks

from tests.fuzz import nasty
from tests.harness.samples import drawn, sample_and_whole

PART = re.compile(r"\{(\w+)\}")
CONFORMS = [checks.status_code_conformance, checks.response_schema_conformance]
# Enough for each call to get past its required fields.
SOUND = {
    "name": "Kavita",
    "rules": {"boot": 10},
    "buy_in": 100,
    "amount": 10,
    "seat": 1,
    "table": 1,
    "variant": "classic",
    "role": "admin",
    "do": "extend",
    "reason": "other",
    "answer": "yes",
}


@cache
def document():
    return Client().get("/api/schema/?format=json").json()


def calls():
    for path, methods in document()["paths"].items():
        for method, call in methods.items():
            yield method.upper(), path, call


def body_of(call):
    content = call.get("requestBody", {}).get("content", {}).get("application/json")
    return (
        document()["components"]["schemas"][content["schema"]["$ref"].rpartition("/")[2]] if content else None
    )


def real_parts(world, path):
    return {part[1]: world.part_after(path[: part.start()]) for part in PART.finditer(path)}


def send(world, method, address, body=""):
    client = Client(raise_request_exception=False, headers={"Authorization": f"Token {world.token}"})
    with world.for_one_try():
        answer = client.generic(method, address, body, "application/json")
        world.check(answer.status_code, f"{method} {address[:200]} {body[:200]}")
    if answer.status_code >= 400:
        assert answer["Content-Type"] == "application/json", address[:200]
        assert answer.json().keys() >= {"code", "detail"} and len(answer.content) < 2000
    return answer


def some(values, share, *place):
    """Seeded by the place, so that a new call or field changes no other's sample, and by the database."""
    return random.Random(str((connection.vendor, place))).sample(values, round(share * len(values)))


@sample_and_whole(0.125)
def test_no_value_in_any_field_breaks_a_call_and_only_a_whole_number_counts_as_one(world, share):
    tried = 0
    for method, path, call in calls():
        shape, address = body_of(call), path.format(**real_parts(world, path))
        if shape is None:
            continue
        if path.endswith("{code}/seats/"):
            address = path.format(code=world.empty_table)
        sound = {
            key: SOUND[key] for key in shape["properties"] if key in [*shape.get("required", []), "rules"]
        }
        for key, field in shape["properties"].items():
            for value in some(nasty.VALUES, share, method, path, key):
                answer = send(world, method, address, nasty.dumps({**sound, key: value}))
                tried += 1
                if field.get("type") == "integer" and any(value is each for each in nasty.NO_WHOLE_NUMBERS):
                    assert answer.status_code == 400, (path, key, value)
        for value in some(nasty.VALUES, share, method, path):
            send(world, method, address, nasty.dumps(value))
    assert tried > 1000 * share


@sample_and_whole(0.125)
def test_no_text_in_any_address_breaks_a_call(world, share):
    for method, path, call in calls():
        parts = real_parts(world, path)
        for parameter in call.get("parameters", []):
            name = parameter["name"]
            for text in some(nasty.TEXTS, share, method, path, name):
                if parameter["in"] == "path":
                    send(world, method, path.format(**{**parts, name: text}))
                else:
                    send(world, method, f"{path.format(**parts)}?{name}={text}")


@pytest.mark.parametrize("charset", ["zlib", "hex", "utf-16", "nonsense"])
def test_a_body_is_utf_8_whatever_it_claims(db, charset):
    kind = f"application/json; charset={charset}"
    answer = Client().generic("POST", "/api/v1/guests/", '{"name": "आशा"}'.encode(), kind)
    assert answer.json()["name"] == "आशा"


@pytest.fixture
def schema():
    document()  # now, since Django's client connects these signals again
    # As in that client: the test's transaction must outlast each request.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/schema/?format=json", WSGIHandler())
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("share", "examples"),
    [(0.3, 3), pytest.param(1, 60, marks=[pytest.mark.long, pytest.mark.timeout(1800)])],
)
@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_schemathesis_meets_no_fault_and_no_answer_outside_the_document(world, schema, mode, share, examples):
    for method, path, call in calls():
        if not drawn(share, mode.name, method, path):
            continue
        if mode.is_negative and not (
            body_of(call) or any(p["in"] == "query" for p in call.get("parameters", []))
        ):
            continue

        @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(schema[path][method].as_strategy(generation_mode=mode), st.integers(0, 9))
        def attempt(case, dice):
            if dice < 9:
                case.path_parameters = real_parts(world, case.path)
            with world.for_one_try():
                answer = case.call(headers={"Authorization": f"Token {world.token}"})
                world.check(answer.status_code, case.as_curl_command())
                case.validate_response(answer, checks=CONFORMS)

        attempt()
