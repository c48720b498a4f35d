"""The wheel, built from the sdist, and a git URL each give a working site far from any checkout."""

import re
import subprocess
import sys
import sysconfig
import tarfile
import venv

import pytest
from playwright.sync_api import expect

from teenpatti_site import overview
from tests.browser.table import TablePage
from tests.harness.needs import need
from tests.harness.sites import copy_of_source


def git_url(source):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "A copy"]):
        subprocess.run([need("git"), *who, *step], cwd=source, check=True)
    return f"git+{source.as_uri()}"


def wheel(source):
    def build(kind, folder):
        command = [sys.executable, "-m", "hatchling", "build", "--target", kind]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        (built,) = (folder / "dist").iterdir()
        return built

    (source / "data").mkdir()
    (source / "data" / "secret").write_text("A checkout in which someone has played.")
    with tarfile.open(build("sdist", source)) as sdist:
        assert not any(name.endswith("/secret") for name in sdist.getnames())
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has none
        sdist.extractall(source / "unpacked")
    return build("wheel", *(source / "unpacked").iterdir())


def install(package, home):
    """The new environment borrows the libraries from this one, so that the test needs no network."""
    venv.create(home, symlinks=True)
    (next(home.glob("lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    subprocess.run([home / "bin/python", "-m", "pip", "install", *options, package], check=True)
    return home / "bin/teenpatti"


@pytest.mark.parametrize("package", [wheel, pytest.param(git_url, marks=pytest.mark.long)])
def test_an_installed_site_plays_a_hand_with_its_styles_and_its_hindi(make_site, new_page, tmp_path, package):
    copy_of_source(tmp_path / "source")
    command = install(package(tmp_path / "source"), tmp_path / "home")
    (tmp_path / "source").rename(tmp_path / "gone")
    site = make_site(command=[command])
    assert site.python("import games; print(games.__file__)").startswith(str(tmp_path / "home"))
    assert site.run("--version").stdout == f"teenpatti {overview.version()}\n"

    ravi = site.guest("Ravi")
    code = ravi.open_table(turn_seconds=300)
    ravi.sit(code)
    socket = ravi.connect(code)
    page, missing = new_page(base_url=site.url, locale="hi-IN"), []
    page.on("response", lambda answer: answer.status >= 400 and missing.append(answer.url))
    asha = TablePage(page).join(code, "Asha").sit()
    hand = socket.wait_hand()["hand"]["id"]
    if not socket.on_turn:
        asha.act("bet")
        socket.wait_state(lambda _: socket.on_turn)
    socket.act("bet")
    asha.act("show")
    socket.wait_state(lambda state: state["hand"]["over"] or state["hand"]["id"] != hand)

    page.goto("/rules/")
    expect(page.get_by_role("link", name="नियम", exact=True).first).to_be_visible()
    expect(page.locator("body")).to_have_css("margin", "0px")
    assert missing == []


def test_help_leads_with_our_commands(make_site):
    site = make_site(start=False)
    lines = site.run("--help").stdout.splitlines()
    assert re.findall(r"^  (\w+)", "\n".join(lines), re.MULTILINE)[:2] == ["serve", "worker"]
    assert not any("runserver" in line for line in lines)
    assert "createsuperuser" in site.run("help", "--commands").stdout.split()
    assert not site.data_dir.exists()
