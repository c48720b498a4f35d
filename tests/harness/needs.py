"""The system's programs that tests need. Run as a script, it installs the missing ones if it may."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# What it is called here: its commands, its Debian package, and its Homebrew one if it has one.
PROGRAMS = {
    "chromium": (
        ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "Chromium"],
        "chromium",
        "--cask chromium",
    ),
    "fonts": (["NotoSansTamil-Regular.ttf"], "fonts-noto-core", "--cask font-noto-sans-tamil"),
    "firefox": (["firefox-esr", "firefox"], "firefox-esr", "--cask firefox"),
    "webkit": (["WebKitWebDriver"], "webkit2gtk-driver", None),
    "minibrowser": (["MiniBrowser"], "webkit2gtk-driver", None),
    "xvfb": (["Xvfb"], "xvfb", None),
    "postgres": (["initdb"], "postgresql", "postgresql@16"),
    "redis": (["redis-server", "valkey-server"], "redis-server", "redis"),
    "nginx": (["nginx"], "nginx-light", "nginx"),
    "openssl": (["openssl"], "openssl", "openssl"),
    "gettext": (["xgettext"], "gettext", "gettext"),
    "git": (["git"], "git", "git"),
    "npm": (["npm"], "npm", "node"),
    "caddy": (["caddy"], "caddy", "caddy"),
    "pgbouncer": (["pgbouncer"], "pgbouncer", "pgbouncer"),
}
ONLY_FOR_LONG_TESTS = ("caddy", "pgbouncer")
OFF_THE_PATH = [
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/sbin",
    "usr/share/fonts/*/noto",
    "usr/lib/*/webkit2gtk-4.*",
    "Applications/Chromium.app/Contents/MacOS",
    "Applications/Firefox.app/Contents/MacOS",
]


class Missing(Exception):
    """Its message says how to get the program."""


def find(name):
    commands, debian, homebrew = PROGRAMS[name]
    folders = [
        str(path) for pattern in OFF_THE_PATH for path in sorted(Path("/").glob(pattern), reverse=True)
    ]
    for command in commands:
        mode = os.R_OK if name == "fonts" else os.X_OK
        if found := shutil.which(command, mode, os.pathsep.join([os.environ.get("PATH", ""), *folders])):
            return Path(found)
    on_a_mac = f", or `brew install {homebrew}`" if homebrew else ""
    raise Missing(f"{name} is missing: `sudo apt-get install {debian}`{on_a_mac}.")


def in_ci():
    return os.environ.get("CI", "").lower() in ("true", "1")


def skip_or_fail(advice):
    """A test that can't run here is skipped; in CI that is a failure."""
    import pytest

    if in_ci():
        pytest.fail(advice, pytrace=False)
    pytest.skip(advice)


def need(name):
    """In a test: the program's path."""
    try:
        return find(name)
    except Missing as missing:
        advice = str(missing)
    return skip_or_fail(advice)


def _missing(names):
    advice = {}
    for name in names:
        try:
            find(name)
        except Missing as missing:
            advice[name] = str(missing)
    return advice


def _way_to_root():
    if os.geteuid() == 0:
        return []
    may_sudo = (
        shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0
    )
    return ["sudo", "-n"] if may_sudo else None


def install(names):
    missing = _missing(names)
    if missing and shutil.which("apt-get") and (as_root := _way_to_root()) is not None:
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"])
        add = [*apt, "install", "-y", "--no-install-recommends"]
        if "chromium" in missing:
            subprocess.run([*add, "fonts-noto-color-emoji"])
            # Chromium without its windows takes half the CPU, but not every system has it.
            subprocess.run([*add, "chromium-headless-shell"])
        # Together is quickest. Then one by one, so that a package which this system lacks keeps no other out.
        subprocess.run([*add, *{PROGRAMS[name][1] for name in _missing(names)}])
        for name in _missing(names):
            subprocess.run([*add, PROGRAMS[name][1]])
    return _missing(names)


if __name__ == "__main__":
    still_missing = install(sys.argv[1:] or [name for name in PROGRAMS if name not in ONLY_FOR_LONG_TESTS])
    for line in still_missing.values():
        print(line, file=sys.stderr)
    sys.exit(bool(still_missing) and in_ci())
