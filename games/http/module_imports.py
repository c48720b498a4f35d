"""Which modules a script brings with it, read from its source."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

# Biome gives imports these forms. What a comment imports is a type, whose name has a capital.
_STATIC = re.compile(r'^(?:import|export|}).* "(\.[^"]+)";$', re.MULTILINE)
_DYNAMIC = re.compile(r'(whenUsed\(\s*\(\) =>\s*)?\bimport\("(\.[^"]+)"\)(?!\.[A-Z])')


@cache
def source_of(name: str) -> str:
    path = finders.find(name)
    if path is None:
        raise FileNotFoundError(f"No static file is called {name}.")
    return Path(path).read_text(encoding="utf-8")


def _beside(name: str, addresses: Iterable[str]) -> list[str]:
    return [posixpath.normpath(f"{name}/../{each}") for each in addresses]


@cache
def at_once(name: str) -> list[str]:
    """What it can't start without."""
    return _beside(name, _STATIC.findall(source_of(name)))


@cache
def unasked(name: str) -> list[str]:
    """Those, and what it imports a little later, whatever the player does."""
    soon = (address for waits, address in _DYNAMIC.findall(source_of(name)) if not waits)
    return at_once(name) + _beside(name, soon)


@cache
def ever(name: str) -> list[str]:
    """Those, and what it imports through `whenUsed`."""
    return at_once(name) + _beside(name, (address for _waits, address in _DYNAMIC.findall(source_of(name))))


def reached(entries: Iterable[str], imports: Callable[[str], list[str]]) -> list[str]:
    """Each entry and all that it leads to, an entry's own ahead of the next one's."""
    names: list[str] = []
    waiting = list(entries)
    while waiting:
        if (name := waiting.pop(0)) not in names:
            names.append(name)
            waiting[:0] = imports(name)
    return names
