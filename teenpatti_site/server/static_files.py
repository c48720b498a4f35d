"""Static files: copied and compressed into a folder named by a hash of them all, and cached for ever.

With the hash in the folder's name, ES modules and style sheets find each other by their relative addresses.
No address is rewritten, imports may be circular, and a page never mixes the modules of two releases.
"""

import gzip
import hashlib
import re
import shutil
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from urllib.parse import quote

import brotli
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

from teenpatti_site import folder

UNUSED = ["rest_framework/*", "drf_spectacular_sidecar/redoc/*", "*/swagger-ui-standalone-*", "*.map"]
COMPRESSIBLE = {".css", ".html", ".js", ".json", ".mjs", ".svg", ".ttf", ".txt", ".webmanifest"}
HASH = "[0-9a-f]{12}"
# Pages that were opened before an upgrade still load modules from their own release.
RELEASES_KEPT = 3
# Biome formats our own files, so a comment on lines of its own, and indentation, have this form.
OURS = Path(__file__).parents[2] / "games" / "static"
_FOR_READERS = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)?", re.MULTILINE)


def served(source: Path) -> bytes:
    """Our scripts and styles lose their comments, a quarter of their weight. Every line keeps its number."""
    content = source.read_bytes()
    if source.suffix in (".js", ".css") and source.is_relative_to(OURS):
        return _FOR_READERS.sub(lambda found: b"\n" * found[0].count(b"\n"), content)
    return content


def _sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            if not any(fnmatch(name, pattern) for pattern in UNUSED):
                found.setdefault(name, Path(storage.path(name)))
    return dict(sorted(found.items()))


@cache
def release() -> str:
    digest = hashlib.sha256()
    for name, path in _sources().items():
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


class HashedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        """Not Django's own, whose joining of addresses is slow: a table's page names some sixty files."""
        return f"{self.base_url}{release()}/{quote(name or '')}"


def releases() -> list[Path]:
    """The collected releases, the last one used first."""
    found = [path for path in Path(settings.STATIC_ROOT).glob("*") if re.fullmatch(HASH, path.name)]
    return sorted(found, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def collect() -> None:
    target = Path(settings.STATIC_ROOT) / release()
    with folder.locked("static"), folder.writing():
        if not target.exists():
            draft = target.with_name("draft")
            shutil.rmtree(draft, ignore_errors=True)
            for name, source in _sources().items():
                _write(draft / name, served(source))
            draft.rename(target)
        target.touch()
        for old in releases()[RELEASES_KEPT:]:
            shutil.rmtree(old)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if path.suffix in COMPRESSIBLE and len(content) > 500:
        # The best levels would add many seconds to a first start.
        Path(f"{path}.gz").write_bytes(gzip.compress(content, compresslevel=6, mtime=0))
        Path(f"{path}.br").write_bytes(brotli.compress(content, quality=5))
