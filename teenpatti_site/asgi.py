"""The ASGI application: sockets, the health check, static files and Django, and the process's own tasks."""

import asyncio
import os
import re
from functools import partial
from typing import Any

import django
from django.conf import settings
from django.urls import get_resolver
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "teenpatti_site.settings")
django.setup(set_prefix=False)

from accounts.own_site import current  # noqa: E402
from games.live import routing  # noqa: E402
from games.live.hub import hub  # noqa: E402
from teenpatti_site.server import metrics, static_files  # noqa: E402
from teenpatti_site.server.handler import Handler  # noqa: E402
from teenpatti_site.server.request_limits import (  # noqa: E402
    Message,
    Receive,
    RequestLimits,
    Send,
    answer,
    drop_charsets,
)
from teenpatti_site.workers import couriers, jobs  # noqa: E402

_NEVER_CHANGES = re.compile(f"^{settings.STATIC_URL}{static_files.HASH}/")


def _pages() -> Any:
    def add_headers(headers: Any, path: str, url: str) -> None:
        headers["X-Content-Type-Options"] = "nosniff"

    site = ServeStaticASGI(
        RequestLimits(Handler()),
        max_age=0,
        allow_all_origins=False,
        add_headers_function=add_headers,
        immutable_file_test=_NEVER_CHANGES.pattern,
    )
    for release in static_files.releases():
        site.add_files(release, f"{settings.STATIC_URL}{release.name}")
        if release.name == static_files.release():
            site.add_files(release, settings.STATIC_URL)
    return site


pages = _pages()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        return await _live(receive, send)
    drop_charsets(scope)
    if scope["type"] == "websocket":
        await routing.application(scope, receive, send)
    elif scope["path"] in ("/healthz", "/healthz/"):
        # Ahead of Django: a balancer asks by any host name, and must not wait for a database connection.
        await answer(send, *_health())
    elif _NEVER_CHANGES.match(scope["path"]):
        await pages(scope, receive, partial(_without_validators, send))
    else:
        await pages(scope, receive, send)


async def _without_validators(send: Send, message: Message) -> None:
    """Nobody need ask whether such a file has changed, and a table's eighty sets of headers add up."""
    if "headers" in message:
        unwanted = (b"etag", b"last-modified")
        message["headers"] = [each for each in message["headers"] if each[0].lower() not in unwanted]
    await send(message)


def _health() -> tuple[int, str]:
    if trouble := hub.trouble():
        return 503, f"not serving: {trouble}"
    warnings = hub.health.warnings
    return 200, f"ok, but {' and '.join(warnings)}" if warnings else "ok"


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    # Import every view now, and not during the first request, when it would stall the tables.
    get_resolver().url_patterns  # noqa: B018
    await asyncio.to_thread(current.keep_fresh)
    await hub.start()
    if settings.HOSTED:
        metrics.start_sharing("web")
    else:
        jobs.start_in_background()
        couriers.start_in_background()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await hub.stop()
    await send({"type": "lifespan.shutdown.complete"})
