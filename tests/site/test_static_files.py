"""Collecting static files."""

import json
import subprocess

import pytest
from django.contrib.staticfiles import finders

from teenpatti_site.server import static_files
from tests.harness.needs import need
from tests.harness.source import ROOT


@pytest.fixture
def module(settings, tmp_path):
    """The site's only static file."""
    (tmp_path / "source").mkdir()
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATIC_ROOT = tmp_path / "collected"
    yield tmp_path / "source" / "table.js"
    static_files.release.cache_clear()
    finders.get_finder.cache_clear()


def test_a_changed_file_gets_a_new_address_and_the_last_releases_stay(module):
    addresses = []
    for version in range(5):
        module.write_text(f"export const version = {version};")
        static_files.release.cache_clear()
        static_files.collect()
        addresses.append(static_files.HashedStorage().url("table.js"))
    assert len(set(addresses)) == 5
    kept = {f"/static/{release.name}/table.js": release for release in static_files.releases()}
    assert set(kept) == set(addresses[2:])
    assert (kept[addresses[2]] / "table.js").read_text() == "export const version = 2;"


def test_our_scripts_and_styles_are_served_without_comments_but_with_the_same_code_on_the_same_lines(
    tmp_path, monkeypatch
):
    ours = [path for kind in ("js", "css") for path in static_files.OURS.rglob(f"*.{kind}")]
    served = {path: static_files.served(path) for path in ours}
    assert all(served[path].count(b"\n") == path.read_bytes().count(b"\n") for path in ours)
    assert sum(map(len, served.values())) < 0.8 * sum(path.stat().st_size for path in ours)

    # What would be spoilt, to show that it is noticed.
    monkeypatch.setattr(static_files, "OURS", tmp_path)
    (poem := tmp_path / "poem.js").write_text("const poem = `one\n  // two`;")
    pairs = []
    for number, (path, content) in enumerate({**served, poem: static_files.served(poem)}.items()):
        (copy := tmp_path / f"{number}{path.suffix}").write_bytes(content)
        pairs.append([str(path), str(copy)])
    command = [need("npm").with_name("node"), "tests/browser/same_code.js"]
    changed = subprocess.check_output(command, cwd=ROOT, input=json.dumps(pairs), text=True)
    assert json.loads(changed) == [str(poem)]
