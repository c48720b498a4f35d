"""The site's languages, and what their catalogs say, read without the site."""

from functools import cache

import polib
from django.conf import settings

from tests.messages import DOMAINS, LIBRARIES, WAITING, catalog_path, translated

LANGUAGES = [code for code, _name in settings.LANGUAGES]
TRANSLATED = LANGUAGES[1:]


@cache
def waiting():
    return {entry.msgid for entry in polib.pofile(str(WAITING))}


@cache
def _catalogs(language, domain):
    ours = translated(catalog_path(language, domain, LIBRARIES), catalog_path(language, domain))
    return {text: entry for (context, text, _many), entry in ours.items() if not context}


def said(language, text, domain=DOMAINS[0]):
    """English, for a text that waits for its translation."""
    if entry := _catalogs(language, domain).get(text):
        return entry.msgstr or list(entry.msgstr_plural.values())
    assert language == "en" or text in waiting(), f"{language} lacks: {text}"
    return text


def asking_for(language):
    return {"Accept-Language": f"{language}-IN,{language};q=0.9"}
