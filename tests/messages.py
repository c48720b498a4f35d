"""`make messages`: brings the catalogs in locale/ up to date with the source, and compiles them."""

import os
import shutil
import subprocess
import sys
import tempfile
from itertools import chain
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "locale"
STAFF, LIBRARIES = LOCALE / "staff", LOCALE / "libraries"
# The new texts that may stay in English until the next release.
WAITING = LOCALE / "waiting.pot"
SOURCES = ("accounts", "games", "ledger", "teenpatti_site", "templates")
DOMAINS = ("django", "djangojs")
# What only moderators and operators read.
STAFF_SOURCES = (
    "*/admin.py",
    "games/moderation/collusion/",
    "games/moderation/desk/",
    *(
        f"games/moderation/{name}.py"
        for name in ("corrections", "deciding", "parties", "remedies", "voiding")
    ),
    *(f"games/moderation/{name}.py" for name in ("rights", "site", "watch", "templatetags/desk")),
    "templates/admin/",
    "templates/collusion/",
    "templates/moderation/desk",
)
# Among those, what a club's own admins read.
FOR_HOSTS = ("templates/collusion/club_notice.html",)


def catalog_path(locale: str, domain: str, folder: Path = LOCALE) -> Path:
    return folder / locale / "LC_MESSAGES" / f"{domain}.po"


def locales() -> list[str]:
    return sorted(path.parent.name for path in LOCALE.glob("*/LC_MESSAGES"))


def extract(folder: Path, domain: str) -> list[polib.POEntry]:
    """The marked texts under `folder`, each with the files that it is in."""
    (folder / "locale").mkdir(exist_ok=True)
    # With the site's settings, it would write to LOCALE_PATHS too.
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "django", "makemessages", "--locale", "en", "--domain", domain]
    subprocess.run(
        [*command, "--add-location=file", "--verbosity=0"], cwd=folder, env=environment, check=True
    )
    return list(polib.pofile(str(catalog_path("en", domain, folder / "locale"))))


def texts() -> dict[tuple[Path, str], list[polib.POEntry]]:
    """By catalog's folder and domain. It works on a copy of the source, and changes nothing."""
    with tempfile.TemporaryDirectory() as name:
        for source in SOURCES:
            shutil.copytree(ROOT / source, Path(name, source), ignore=shutil.ignore_patterns("__pycache__"))
        pages, scripts = (extract(Path(name), domain) for domain in DOMAINS)
    return {
        (LOCALE, "django"): [entry for entry in pages if not _only_for_staff(entry)],
        (LOCALE, "djangojs"): scripts,
        (STAFF, "django"): list(filter(_only_for_staff, pages)),
    }


def _only_for_staff(entry: polib.POEntry) -> bool:
    return all(
        path not in FOR_HOSTS
        and any(path.startswith(each) or Path(path).match(each) for each in STAFF_SOURCES)
        for path, _ in entry.occurrences
    )


def key_of(entry: polib.POEntry) -> tuple[str | None, str, str]:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def translated(*paths: Path) -> dict[tuple[str | None, str, str], polib.POEntry]:
    catalogs = (polib.pofile(str(path)) for path in paths if path.exists())
    return {key_of(entry): entry for catalog in catalogs for entry in catalog.translated_entries()}


def _rewrite(path: Path, wanted: list[polib.POEntry], known: dict) -> None:
    catalog = polib.pofile(str(path), wrapwidth=0)
    forms = int(catalog.metadata.get("Plural-Forms", "nplurals=2;").partition("=")[2].partition(";")[0])
    catalog[:] = []
    for text in wanted:
        entry = polib.POEntry(msgctxt=text.msgctxt, msgid=text.msgid, msgid_plural=text.msgid_plural)
        entry.comment = text.comment
        if old := known.get(key_of(text)):
            entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural
        elif text.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(forms), "")
        catalog.append(entry)
    catalog.save()


def library_texts() -> list[polib.POEntry]:
    """Hindi's catalog is the list, which is kept by hand."""
    return list(polib.pofile(str(catalog_path("hi", "django", LIBRARIES))))


def main() -> None:
    wanted = texts() | {(LIBRARIES, "django"): library_texts()}
    demanded = {part: entries for part, entries in wanted.items() if part[0] != STAFF}
    # Hindi has every catalog, so a text that it doesn't list is new.
    listed = {key_of(entry) for each in DOMAINS for entry in polib.pofile(str(catalog_path("hi", each)))}
    waited = {key_of(entry) for entry in polib.pofile(str(WAITING))}
    waiting = {}
    for locale in locales():
        paths = {part: catalog_path(locale, part[1], part[0]) for part in wanted}
        known = translated(*paths.values())  # a text keeps its translation when it moves between them
        for part, path in paths.items():
            if path.exists():
                _rewrite(path, wanted[part], known | translated(path))
        for entry in chain(*demanded.values()):
            if (key := key_of(entry)) not in known and (key in waited or key not in listed):
                waiting[key] = entry
    _rewrite(WAITING, list(waiting.values()), {})
    for path in sorted(LOCALE.glob("**/*.po")):
        catalog = polib.pofile(str(path))
        catalog.save_as_mofile(str(path.with_suffix(".mo")))
        left = sum(not entry.translated() for entry in catalog)
        print(f"{path.relative_to(ROOT)}: {len(catalog)} texts, {left} to translate")


if __name__ == "__main__":
    main()
