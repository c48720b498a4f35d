"""What a first visit to a table or the home page moves, and how soon it is playable, on a slow phone.

The visitor has a name but an empty cache, which is the worst case: the page that asks for the name
would have left the shared styles behind. "Playable" is when the seats are drawn and *Sit* can be tapped.
With `--page home` the visitor is a stranger, and the page is playable once it has loaded.
"""

import argparse
import statistics

from tests.browser.table import TablePage, home_network
from tests.harness import EmbeddedSite, seat_players
from tests.harness.browser import PHONE, chromium
from tests.messages import locales

BYTES_A_SECOND = 400_000 / 8
CPU_SLOWDOWN = 4
NOTE_PLAYABLE = """new MutationObserver((_, observer) => {
    if (!document.querySelector("#prompt .primary") || !document.querySelector(".seat")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => { window.playableAt = performance.now() }));
}).observe(document, { childList: true, subtree: true })"""


def visit(browser, url, code, cookies, locale, latency):
    """All bytes received, headers and the socket included, the seconds until playable, and each file."""
    context = browser.new_context(**PHONE, base_url=url, locale=locale)
    context.add_cookies(cookies)
    context.add_init_script(NOTE_PLAYABLE)
    page, sizes = context.new_page(), []
    devtools = context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.on(
        "Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"]))
    )
    devtools.send("Network.enable")
    speeds = {"downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND}
    devtools.send("Network.emulateNetworkConditions", {"offline": False, "latency": latency, **speeds})
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.goto(f"/t/{code}/" if code else "/")
    if code:
        TablePage(page).ready()
    page.wait_for_load_state("networkidle")
    loaded = "performance.getEntriesByType('navigation')[0].loadEventEnd"
    seconds = page.evaluate("playableAt" if code else loaded) / 1000
    waterfall = page.evaluate("performance.getEntriesByType('resource').map(each => each.toJSON())")
    context.close()
    return sum(sizes), seconds, waterfall


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=3, help="for each language")
    parser.add_argument("--latency", type=int, default=100, help="milliseconds added to each request")
    parser.add_argument("--files", action="store_true", help="list each file of the last visit")
    parser.add_argument("--game", help="a game against the house, such as andar_bahar")
    parser.add_argument("--languages", nargs="+", default=["en", *locales()], help="by default, every one")
    parser.add_argument("--page", choices=["table", "home"], default="table")
    options = parser.parse_args()
    with EmbeddedSite() as site, chromium() as browser:
        url = home_network(site)
        game = {"game": options.game, "rules": {"boot": 20}} if options.game else {}
        code = seat_players(site, "Asha", "Ravi", "Meera", "Kabir", turn_seconds=300, **game).code
        named = browser.new_context(base_url=url)
        TablePage(named.new_page()).join(code, "Visitor")
        cookies = named.cookies()
        named.close()
        if options.page == "home":
            code, cookies = None, []
        for locale in [f"{code}-IN" for code in options.languages]:
            visits = [
                visit(browser, url, code, cookies, locale, options.latency) for _ in range(options.visits)
            ]
            sizes, times, waterfalls = zip(*visits, strict=True)
            print(
                f"{locale}: {max(sizes) / 1000:.0f} KB (target: 150 KB); playable after a median of "
                f"{statistics.median(times):.2f} s, slowest {max(times):.2f} s (target: 3 s)"
            )
        for file in waterfalls[-1] if options.files else []:
            span = f"{file['startTime']:5.0f} to {file['responseEnd']:5.0f} ms"
            print(f"{span} {file['transferSize']:6} B  {file['name'].removeprefix(url)}")


if __name__ == "__main__":
    main()
