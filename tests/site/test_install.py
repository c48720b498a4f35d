"""The wheel, built from the sdist, and a git URL each give a working site far from any checkout."""

import re
import subprocess
import sys
import sysconfig
import tarfile
import venv
from itertools import product

import pytest
from playwright.sync_api import expect

from games.engine.catalog import GAMES
from teenpatti_site import overview
from tests.browser.table import phone
from tests.harness.needs import need
from tests.harness.sites import ROOT, copy_of_source
from tests.languages.every import LANGUAGES, asking_for, said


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


def play_teen_patti(asha, ravi, language):
    if ravi.on_turn:
        ravi.act("bet")
    else:
        asha.act("bet")
        ravi.wait_state(lambda _: ravi.on_turn)
        ravi.act("bet")
    asha.expect_text("#act-pack", said(language, "Pack", "djangojs"))
    asha.act("show")


def play_a_round(asha, ravi, language):
    ravi.act("ready")
    spot = asha.wait_offer("wager")["you"]["actions"][0]["spot"]
    asha.press(f"[data-spot={spot}]")
    asha.expect_text("#act-ready", said(language, "Ready", "djangojs"))
    asha.press("#act-ready")
    if asha.view["table"]["game"] == "dealer":
        asha.act("play")


def play(site, asha, game, language):
    """One hand, beside a scripted host who reads the same language."""
    host = site.guest("Ravi")
    host.headers.update(asking_for(language))
    code = host.open_table({"boot": 20}, game=game, turn_seconds=300)
    host.call("PATCH", f"tables/{code}/", paused=True)
    host.sit(code)
    ravi = host.connect(code)
    asha.join(code, "Asha").sit()
    expect(asha.page.locator("html")).to_have_attribute("lang", language)
    expect(asha.page.locator(".bar [data-opens=menu]")).to_have_attribute(
        "aria-label", said(language, "Menu")
    )
    expect(asha.page.locator("body")).to_have_css("margin", "0px")
    host.call("PATCH", f"tables/{code}/", paused=False)
    hand = ravi.wait_hand()["hand"]["id"]
    asha.wait_hand()
    refusal = ravi.ask({**ravi.act_frame("pack"), "hand": hand + 1})
    assert refusal["message"] == said(language, "The hand has moved on, so this action was not played.")
    (play_a_round if GAMES[game].has_bank else play_teen_patti)(asha, ravi, language)
    ravi.wait_state(lambda state: state["hand"]["over"] or state["hand"]["id"] != hand)
    assert asha.call("GET", "hands/?game=all")["results"][0]["id"] == hand
    host.close()


@pytest.mark.parametrize(
    ("package", "hands"),
    [
        pytest.param(wheel, [("teen_patti", "hi")], id="wheel, one hand"),
        pytest.param(wheel, list(product(GAMES, LANGUAGES)), id="wheel", marks=pytest.mark.long),
        pytest.param(git_url, list(product(GAMES, LANGUAGES)), id="git", marks=pytest.mark.long),
    ],
)
def test_an_installed_site_plays_each_game_in_each_language(make_site, new_page, tmp_path, package, hands):
    copy_of_source(tmp_path / "source")
    command = install(package(tmp_path / "source"), tmp_path / "home")
    (tmp_path / "source").rename(tmp_path / "gone")
    site = make_site(command=[command])
    assert site.python("import games; print(games.__file__)").startswith(str(tmp_path / "home"))
    assert site.run("--version").stdout == f"teenpatti {overview.version()}\n"
    compiled = {path.with_suffix(".mo").relative_to(ROOT) for path in ROOT.glob("locale/**/*.po")}
    (installed,) = tmp_path.glob("home/lib/*/site-packages/teenpatti_site")
    assert {path.relative_to(installed) for path in installed.glob("locale/**/*.mo")} == compiled

    missing = []
    for game, language in hands:
        asha = phone(new_page, site, locale=f"{language}-IN")
        asha.page.on("response", lambda answer: answer.status >= 400 and missing.append(answer.url))
        play(site, asha, game, language)
        asha.page.close()
    assert missing == []


def test_help_leads_with_our_commands(make_site):
    site = make_site(start=False)
    lines = site.run("--help").stdout.splitlines()
    assert re.findall(r"^  (\w+)", "\n".join(lines), re.MULTILINE)[:2] == ["serve", "worker"]
    assert not any("runserver" in line for line in lines)
    assert "createsuperuser" in site.run("help", "--commands").stdout.split()
    assert not site.data_dir.exists()
