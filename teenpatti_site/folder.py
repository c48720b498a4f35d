"""The data folder: making it and its secret, and the locks that processes sharing it take."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from teenpatti_site import environment


@contextmanager
def writing() -> Iterator[None]:
    """Turn a failure to write into one line that names the folder."""
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't write to the data folder {settings.DATA_DIR}: {error.strerror}. "
            "Set TEENPATTI_DATA_DIR to a folder that you can write to."
        ) from None


@contextmanager
def locked(name: str, busy: str = "") -> Iterator[None]:
    """Hold a lock that dies with the process. Wait for it, or given `busy`, refuse with that message."""
    with writing():
        file = (settings.DATA_DIR / f"{name}.lock").open("a")
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | (fcntl.LOCK_NB if busy else 0))
        except BlockingIOError:
            raise ImproperlyConfigured(busy) from None
        yield


def prepare() -> None:
    """Make the folder and the secret if they are missing, and start signing with that secret."""
    folder = settings.DATA_DIR
    with writing():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        database = folder / "teenpatti.sqlite3"
        if not settings.HOSTED and not database.exists():
            # It holds the decks of running hands, and SQLite would let everyone read it.
            database.touch(mode=0o600)
        for name in ("secret", database.name, f"{database.name}-wal", f"{database.name}-shm"):
            # A file that was copied in, or that SQLite made for another command, has the usual mode.
            with suppress(OSError):
                (folder / name).chmod((folder / name).stat().st_mode & 0o700)
        if letters := getattr(settings, "EMAIL_FILE_PATH", ""):
            # They hold reset links, and Django would let everyone read them.
            with suppress(OSError):
                Path(letters).mkdir(mode=0o700, parents=True)
        if environment.text("TEENPATTI_SECRET_KEY"):
            return
        with locked("secret"):
            secret = folder / "secret"
            secret.touch(mode=0o600)
            if not secret.read_text().strip():
                with secret.open("w") as file:
                    file.write(secrets.token_urlsafe(48) + "\n")
                    file.flush()
                    os.fsync(file.fileno())
            settings.SECRET_KEY = secret.read_text().strip()


def sole_use() -> AbstractContextManager[None]:
    """Embedded, tables live in one process's memory, so nothing else may serve or replace the same data."""
    busy = f"A running `serve` or `restore` is using the data folder {settings.DATA_DIR}: stop it first."
    return locked("site", busy)
