"""Firefox and WebKit, as the system has them, behind the same few calls. Playwright needs its own builds."""

import base64
import json
import re
from contextlib import ExitStack, suppress

from PIL import ImageGrab

from tests.harness.needs import need
from tests.harness.processes import PATIENCE, Process, free_port, listens, wait_until
from tests.harness.source import clean_environment

WIDTH, HEIGHT = 360, 740
ENTER = "\ue007"
FIREFOX_PREFERENCES = {
    # With no names and no proxy, none of Firefox's own services can be reached.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # Each of these would start another process.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    # As on a phone, a scroll bar takes no room.
    "ui.useOverlayScrollbars": 1,
}
# Cards that fly and sheets that slide have arrived. A turn's clock runs on.
STILL = """() => !document.getAnimations().some((it) =>
    it.playState === "running" && it.effect.getComputedTiming().endTime < 3000)"""
# The middle of the first such element that shows, once a press there would reach it.
AIM = """(selector) => {
    const target = [...document.querySelectorAll(selector)].find((it) => it.getClientRects().length);
    if (!target || target.matches(":disabled, [aria-disabled=true]")) return null;
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = target.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
    return target.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}"""
# WebKit's driver has no log and runs nothing ahead of a page, so there this begins with the first call.
WATCH = """() => {
    const note = (what) => { sessionStorage.problems = `${sessionStorage.problems ?? ""}${what}\\n` };
    window.onerror = (message, file, line) => note(`${message} at ${file}:${line}`);
    window.onunhandledrejection = ({ reason }) => note(`${reason} at ${reason?.stack}`);
    document.onsecuritypolicyviolation = (event) => note(`CSP: ${event.violatedDirective}`);
}"""


class Listener(Process):
    def __init__(self, command, port, log_path, **options):
        super().__init__(command, log_path, **options)
        self.port = port

    def is_ready(self):
        return listens(self.port)


class Engine(ExitStack):
    """`with Firefox(folder) as browser:` has one page, as wide as a phone. `folder` is its home."""

    def __init__(self, folder, motion=False):
        super().__init__()
        self.folder, self.motion = folder, motion

    def __enter__(self):
        try:
            self._launch()
        except BaseException:
            self.close()
            raise
        return self

    def _environment(self, **more):
        """Nothing of the desktop's own is read or written."""
        kept = {name: value for name, value in clean_environment().items() if name in ("PATH", "LANG")}
        return {**kept, "HOME": str(self.folder), "DBUS_SESSION_BUS_ADDRESS": "disabled:", **more}

    def run(self, function, *values):
        """Calls a function in the page. What goes in and comes out is JSON."""
        call = f"({function})(...{json.dumps(values)})"
        return json.loads(
            self._evaluate(f"(async () => JSON.stringify((({WATCH})(), await {call}) ?? null))()")
        )

    def wait(self, function, *values):
        """Until the function gives something true, in this page or in the one that is being loaded."""
        from selenium.common import WebDriverException

        def look():
            with suppress(WebDriverException):
                return self.run(function, *values)

        try:
            return wait_until(look, 30, f"{function} {values}")
        except TimeoutError as error:
            error.add_note(f"{self.problems()} {self.run('() => document.body.innerText')}")
            raise

    def wait_for(self, selector, text=""):
        """Returns the text of the first such element that shows and has these words."""
        shown = """(selector, text) => [...document.querySelectorAll(selector)]
            .filter((it) => it.getClientRects().length && it.textContent.includes(text))
            .map((it) => [it.textContent])[0]"""
        return self.wait(shown, selector, text)[0]

    def press(self, selector):
        self.wait_for(selector)
        self.wait(STILL)
        place = self.wait(AIM, selector)
        steps = [{"type": "pointerMove", "duration": 0, **place}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        pointer = {"pointerType": self.pointer}
        self._perform({"type": "pointer", "id": self.pointer, "parameters": pointer, "actions": steps})

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keyboard", "actions": steps})

    def problems(self):
        """The script errors and CSP violations of the site's pages so far."""
        return self.run("() => sessionStorage.problems ?? ''")

    def screenshot(self, path):
        self.wait(STILL)
        self.run("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self._photograph(path)


class Firefox(Engine):
    """Headless, over WebDriver BiDi, which needs no driver in between."""

    pointer = "touch"

    def _launch(self):
        from selenium.webdriver.remote.websocket_connection import WebSocketConnection

        port = free_port()
        preferences = {**FIREFOX_PREFERENCES, "ui.prefersReducedMotion": int(not self.motion)}
        lines = [f"user_pref({json.dumps(each)[1:-1]});\n" for each in preferences.items()]
        (self.folder / "user.js").write_text("".join(lines))
        command = [need("firefox"), "--headless", "--profile", self.folder, "--remote-debugging-port", port]
        # Mozilla's own guard for tests: a connection that leaves the machine ends the browser instead.
        environment = self._environment(MOZ_DISABLE_NONLOCAL_CONNECTIONS="1", MOZ_CRASHREPORTER_DISABLE="1")
        process = Process(command, self.folder / "firefox.log", env=environment)
        process.is_ready = lambda: "WebDriver BiDi listening" in process.log()
        self.callback(process.kill)
        process.start()
        self._socket = WebSocketConnection(f"ws://127.0.0.1:{port}/session", PATIENCE, 0.01)
        self.callback(self._socket.close)
        self.callback(process.kill)  # first, or closing the socket waits ten seconds
        self._ask("session.new", capabilities={})
        self._ask("script.addPreloadScript", functionDeclaration=WATCH)
        self._page = self._ask("browsingContext.getTree")["contexts"][0]["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self._ask("browsingContext.setViewport", context=self._page, viewport=size)

    def _ask(self, method, **parameters):
        from selenium.webdriver.common.bidi.common import command_builder

        return self._socket.execute(command_builder(method, parameters))

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._page, url=url, wait="complete")

    def _evaluate(self, code):
        answer = self._ask(
            "script.evaluate", expression=code, target={"context": self._page}, awaitPromise=True
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]["value"]

    def _perform(self, source):
        self._ask("input.performActions", context=self._page, actions=[source])

    def _photograph(self, path):
        picture = self._ask("browsingContext.captureScreenshot", context=self._page)
        path.write_bytes(base64.b64decode(picture["data"]))


class WebKit(Engine):
    """WebKitGTK's MiniBrowser over WebDriver, on an X server of its own. It has no services to call home."""

    pointer = "mouse"

    def _launch(self):
        from selenium import webdriver
        from selenium.webdriver.remote.client_config import ClientConfig
        from selenium.webdriver.remote.remote_connection import RemoteConnection

        command = [need("xvfb"), "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1280x1024x24"]
        screen = Process(command, self.folder / "xvfb.log")
        screen.is_ready = lambda: re.search(r"^\d+$", screen.log(), re.MULTILINE)
        self.callback(screen.stop)
        self._display = f":{screen.start().is_ready()[0]}"
        # Or the toolbar would keep the window wider than a phone.
        (theme := self.folder / ".config/gtk-3.0").mkdir(parents=True)
        (theme / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; font-size: 4px }")
        (theme / "settings.ini").write_text(f"[Settings]\ngtk-enable-animations={int(self.motion)}\n")
        # Without a GPU, drawing straight to the window costs a fraction of compositing.
        environment = self._environment(
            DISPLAY=self._display,
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
            GIO_USE_PROXY_RESOLVER="dummy",
            NO_AT_BRIDGE="1",
        )
        port = free_port()
        command = [need("webkit"), f"--port={port}"]
        self._process = Listener(command, port, self.folder / "webkit.log", env=environment)
        self.callback(self._process.kill)
        self._process.start()
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(need("minibrowser"))
        options.add_argument("--automation")
        address = f"http://127.0.0.1:{port}"
        direct = ClientConfig(address, proxy=webdriver.Proxy({"proxyType": "DIRECT"}), timeout=PATIENCE)
        self._driver = webdriver.Remote(RemoteConnection(client_config=direct), options=options)
        self.callback(self._driver.command_executor.close)
        self._toolbar = self._driver.get_window_size()["height"] - self._evaluate("innerHeight")
        self._driver.set_window_size(WIDTH, HEIGHT + self._toolbar)

    def go(self, url):
        self._driver.get(url)

    def _evaluate(self, code):
        return self._driver.execute_script(f"return {code}")

    def _perform(self, source):
        self._driver.execute("actions", {"actions": [source]})

    def _photograph(self, path):
        """From the screen: the driver's own waits for ever on a page that has stopped changing."""
        ImageGrab.grab((0, self._toolbar, WIDTH, self._toolbar + HEIGHT), xdisplay=self._display).save(path)
