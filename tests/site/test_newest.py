"""A plain `pip install` takes the newest libraries that pyproject.toml allows, and not the pinned ones."""

import subprocess
import sysconfig
import tomllib
import venv

import pytest

from tests.harness.sites import ROOT

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def newest(tmp_path_factory):
    """A Python with the site's libraries fresh from the package index, and the test tools of this one."""
    home = tmp_path_factory.mktemp("newest")
    venv.create(home, symlinks=True, with_pip=True)
    python = home / "bin/python"
    ranges = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", *ranges], check=True)
    # Only now, or pip would be content with the pinned libraries. These come after its own on the path.
    (next(home.glob("lib/*/site-packages")) / "tools.pth").write_text(sysconfig.get_path("purelib"))
    found = subprocess.check_output([python, "-c", "import allauth; print(allauth.__file__)"], text=True)
    assert found.startswith(str(home))
    return python


# Where the site leans hardest on its libraries: see docs/dependencies.md.
@pytest.mark.parametrize(
    "folder",
    ["accounts", "history", "hosted", "ledger", "limits", "live", "races", "roles", "site", "tables"],
)
def test_the_newest_libraries_pass_the_tests_of(folder, newest):
    command = [newest, "-m", "pytest", "-q", "-p", "no:cacheprovider", f"tests/{folder}"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
