"""What a newer release has taken away from an older one: from its OpenAPI document, or from its data."""

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


def changes(old, new, place=""):
    """A line for each value that is no longer the same. New keys don't count."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from (
                changes(value, new[key], f"{place}.{key}") if key in new else [f"{place}.{key} is gone"]
            )
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from changes(*pair, f"{place}[{index}]")
    elif old != new:
        yield f"{place} was {old!r}, and is {new!r}"


def losses(old, new):
    """A line for each."""
    for path, calls in old["paths"].items():
        for method, call in calls.items():
            name, today = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            if today is None:
                yield f"{name} is gone"
                continue
            now = dict(_parts(today, new))
            for part, schema in _parts(call, old):
                yield from _compare(f"{name} {part}", schema, now.get(part), not part.startswith("answer"))
            if today.get("requestBody", {}).get("required") and not call.get("requestBody", {}).get(
                "required"
            ):
                yield f"{name} now requires a body"


def _parts(call, document):
    parameters = call.get("parameters", [])
    properties = {each["name"]: each["schema"] for each in parameters}
    required = [each["name"] for each in parameters if each.get("required")]
    yield "parameters", _resolved({"properties": properties, "required": required}, document)
    for kind, media in call.get("requestBody", {}).get("content", {}).items():
        yield f"body ({kind})", _resolved(media["schema"], document)
    for status, answer in call["responses"].items():
        yield f"answer {status}", {}
        for kind, media in answer.get("content", {}).items():
            yield f"answer {status} ({kind})", _resolved(media["schema"], document)


def _resolved(value, document):
    if not isinstance(value, dict):
        return value
    if "$ref" in value:
        return _resolved(document["components"]["schemas"][value["$ref"].rpartition("/")[2]], document)
    merged = {key: _resolved(each, document) for key, each in value.items() if key != "allOf"}
    for each in value.get("allOf", []):
        merged |= _resolved(each, document)
    return merged


def _compare(place, old, new, sent):
    """What a client sends may only loosen, and what it reads may only gain."""
    if new is None:
        yield f"{place} is gone"
        return
    if old.get("type") not in (None, new.get("type")):
        yield f"{place} has another type"
    narrow, wide = (old, new) if sent else (new, old)
    if narrow.get("nullable") and not wide.get("nullable"):
        yield f"{place} differs about null"
    for name in set(wide.get("required", [])) - set(narrow.get("required", [])):
        yield f"{place}.{name} " + ("is now required" if sent else "may now be missing")
    if sent and _is_tighter(old, new):
        yield f"{place} takes fewer values"
    for name, schema in old.get("properties", {}).items():
        yield from _compare(f"{place}.{name}", schema, new.get("properties", {}).get(name), sent)
    if "items" in old:
        yield from _compare(f"{place}[]", old["items"], new.get("items"), sent)


def _is_tighter(old, new):
    return (
        any(key in new and (key not in old or new[key] > old[key]) for key in LOWER_BOUNDS)
        or any(key in new and (key not in old or new[key] < old[key]) for key in UPPER_BOUNDS)
        or ("enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])))
    )
