"""What keeps a page from being for everyone: axe-core's findings, and a sideways scroll."""

from tests.harness.needs import skip_or_fail
from tests.harness.sites import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# With `preload`, axe copies imported style sheets into the page, which the CSP refuses.
OPTIONS = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "preload": False,
    "resultTypes": ["violations"],  # or it would also describe every element that passes
}
# axe passes over text on a picture or a gradient, so leave only the colour beneath.
LAY_BARE = """() => {
    for (const fold of document.querySelectorAll("details:not(.languages)")) fold.open = true;
    for (const each of document.querySelectorAll("*")) each.style.backgroundImage = "none";
}"""


def accessibility_violations(page, part="html"):
    """What axe-core finds against WCAG 2.2 AA, a line for each element."""
    if not AXE.exists():
        skip_or_fail("axe-core is missing: run `npm ci`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    found = page.evaluate("async asked => (await axe.run(...asked)).violations", [part, OPTIONS])
    return [f"{rule['id']}: {node['html'][:200]}" for rule in found for node in rule["nodes"]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def faults_of(page):
    """A line for each fault, of any severity. It unfolds the page and strips its backgrounds."""
    page.evaluate(LAY_BARE)
    found = accessibility_violations(page) + ["scrolls sideways"] * scrolls_sideways(page)
    # The list of languages lies over the page while it is open, so it is judged by itself.
    if page.eval_on_selector_all("details.languages", "all => all.map(it => it.open = true)"):
        found += accessibility_violations(page, "details.languages")
        found += ["the list of languages scrolls sideways"] * scrolls_sideways(page)
        page.eval_on_selector_all("details.languages", "all => all.forEach(it => it.open = false)")
    return [f"{page.url}: {fault}" for fault in found]
