"""The scripts' translations, at an address that changes whenever they do.

A page that names its scripts gets only their texts, and those behind `whenUsed` in a second part.
"""

import json
import re
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.http import urlencode
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from games.http.module_imports import ever, reached, source_of, unasked

Scripts = tuple[str, ...]
Texts = dict[str, str | list[str]]

ON_EVERY_PAGE = "site/site.js"
_FOLDER = Path(__file__).parent.parent / "static"
_TEXT = re.compile(r"""gettext\(\s*(?:"((?:[^"\\]|\\.)+)"|'([^'\\]+)')""")


class Part(NamedTuple):
    content: bytes
    address: str


@cache
def _catalog(language: str) -> tuple[Texts, str]:
    """All the texts, and the expression that picks a plural's form."""
    view = JavaScriptCatalog()
    # Naming the package keeps the admin's texts out of what every player downloads.
    with translation.override(language):
        view.get(HttpRequest(), packages="games")
    return view.get_catalog(), str(view.get_plural() or "n != 1")


@cache
def _all_scripts() -> set[str]:
    return {path.relative_to(_FOLDER).as_posix() for path in _FOLDER.rglob("*.js")}


@cache
def texts_in(name: str) -> set[str]:
    return {single or json.loads(f'"{double}"') for double, single in _TEXT.findall(source_of(name))}


def _texts(language: str, scripts: Scripts, later: bool) -> Texts:
    everything, _plural = _catalog(language)
    if not scripts:
        return {} if later else everything
    first, in_the_end = (
        {text for name in reached((ON_EVERY_PAGE, *scripts), imports) for text in texts_in(name)}
        for imports in (unasked, ever)
    )
    return {text: everything[text] for text in (in_the_end - first if later else first) & everything.keys()}


@lru_cache(256)
def part_for(language: str, scripts: Scripts, later: bool = False) -> Part:
    """The first part is a script, which site/text.js finds as `window.translations`. The later is JSON."""
    texts = _texts(language, scripts, later)
    content = json.dumps(texts, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    if not later:
        more = json.dumps(part_for(language, scripts, later=True).address if scripts else "")
        plural = _catalog(language)[1]
        content = f"window.translations={{texts:{content},form:(n)=>Number({plural}),more:{more}}};"
    path = reverse("text_catalog", args=[language, sha256(content.encode()).hexdigest()[:12]])
    query = urlencode({"for": scripts, "later": ("1",) * later}, doseq=True)
    return Part(content.encode(), f"{path}?{query}" if query else path)


@require_safe
def text_catalog(request: HttpRequest, language: str, digest: str) -> HttpResponse:
    scripts, later = tuple(request.GET.getlist("for")), "later" in request.GET
    if language not in dict(settings.LANGUAGES) or not _all_scripts().issuperset(scripts):
        raise Http404
    part = part_for(language, tuple(dict.fromkeys(scripts)), later)
    # During an upgrade an old process may be asked for the new address: its answer must not be kept.
    is_current = part.address.partition("?")[0] == request.path
    keep = "public, max-age=31536000, immutable" if is_current else "no-store"
    kind = "application/json" if later else "text/javascript; charset=utf-8"
    return HttpResponse(part.content, kind, headers={"Cache-Control": keep})
