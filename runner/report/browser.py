"""Tests of pages in a headless browser, through Selenium.

A test file derives its cases from PageTest and calls main(). Its first argument names the browser, "chromium" or
"firefox"; any others go to unittest. It exits with 77 if something that it needs is not installed.
"""

import base64
import importlib
import importlib.util
import os
import shutil
import subprocess
import sys
import time
import unittest
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

SKIPPED = 77
PATIENCE_S = 30
# scripts/setup puts geckodriver here where Debian has none.
OWN_PROGRAMS = Path(__file__).resolve().parents[2] / ".cache/geckodriver/bin"
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}

# Both browsers are kept from looking up any host.
CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                  "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server",
                  "--host-resolver-rules=MAP * ~NOTFOUND"]
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5,
                       "toolkit.telemetry.enabled": False, "datareporting.policy.dataSubmissionEnabled": False}

WATCH_FOR_FAULTS = """
  window.faults ??= [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));"""


class NotInstalled(Exception):
    pass


def find_program(*names: str) -> str:
    for name in names:
        if found := shutil.which(name) or shutil.which(name, path=OWN_PROGRAMS):
            return found
    raise NotInstalled(names[0])


def selenium(module: str) -> Any:
    """A part of Selenium, which is imported this late so that a machine without it skips the tests."""
    if importlib.util.find_spec("selenium") is None:
        raise NotInstalled("python3-selenium")
    return importlib.import_module("selenium.webdriver" + module)


def start_driver(browser: str) -> Any:
    # Given the paths of both programs, Selenium looks for no download. These settings say so twice.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true", no_proxy="localhost,127.0.0.1")
    if browser == "chromium":
        options = selenium("").ChromeOptions()
        options.binary_location = find_program("chromium")
        # As root, Chromium does not start with its own sandbox.
        for flag in CHROMIUM_FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        service = selenium(".chrome.service").Service(find_program("chromedriver"))
        return selenium("").Chrome(options=options, service=service)
    options = selenium("").FirefoxOptions()
    options.binary_location = os.path.realpath(find_program("firefox-esr", "firefox"))
    options.add_argument("--headless")
    for name, setting in FIREFOX_PREFERENCES.items():
        options.set_preference(name, setting)
    service = selenium(".firefox.service").Service(find_program("geckodriver"), log_path=os.devnull)
    return selenium("").Firefox(options=options, service=service)


class Printout:
    """What a page gives on paper."""

    def __init__(self, pdf: bytes) -> None:
        self.pdf = pdf
        self.text = self.convert("pdftotext", "-layout", "-", "-").decode()

    def convert(self, program: str, *arguments: str) -> bytes:
        return subprocess.run([find_program(program), *arguments], input=self.pdf, capture_output=True,
                              check=True).stdout

    def shades(self) -> bytes:
        """The first sheet's pixels, from 0 for black to 255 for white."""
        return self.convert("pdftoppm", "-gray", "-r", "100", "-l", "1", "-").split(b"\n", 3)[3]


class PageTest(unittest.TestCase):
    """Each test has a new tab, and fails if its page raises an error or breaks its Content-Security-Policy."""

    browser: str
    driver: Any  # Selenium's

    def setUp(self) -> None:
        self.first_tab = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")

    def tearDown(self) -> None:
        try:
            self.assertEqual(self.value("window.faults ?? []"), [])
            self.assertEqual(self.value("performance.getEntriesByType('resource').map((file) => file.name)"), [])
            # Only Chromium tells what went wrong while a page was loading.
            if self.browser == "chromium":
                self.assertEqual(self.driver.get_log("browser"), [])
        finally:
            self.driver.close()
            self.driver.switch_to.window(self.first_tab)

    def open(self, page: Path, link: str = "") -> None:
        address = page.resolve().as_uri()
        self.driver.get(address + link)
        # Firefox's driver may take a step of the last page's history for the end of this load.
        self.expect(lambda: self.value("[location.href.split('#')[0], document.readyState]"), [address, "complete"])
        self.driver.execute_script(WATCH_FOR_FAULTS)

    def open_on_device(self, page: Path, width: int, scheme: str = "light") -> None:
        """In a frame, since a window cannot be as narrow as a phone, and a frame takes its colour scheme from us."""
        device = Path("device.html")
        device.write_text(f'<link rel="icon" href="data:,"><iframe src="{escape(page.resolve().as_uri())}" '
                          f'style="width: {width}px; height: 640px; border: 0; color-scheme: {scheme}"></iframe>')
        self.driver.get(device.resolve().as_uri())
        self.driver.switch_to.frame(0)
        self.driver.execute_script(WATCH_FOR_FAULTS)

    def value(self, expression: str) -> Any:
        return self.driver.execute_script("return " + expression)

    def of(self, selector: str, member: str) -> Any:
        return self.driver.execute_script(f"return document.querySelector(arguments[0]).{member}", selector)

    def texts(self, selector: str) -> list[str]:
        """Of the matching elements that are displayed, with runs of spaces made one."""
        found = self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])].filter((one) => one.checkVisibility())"
            ".map((one) => one.innerText)", selector)
        return [" ".join(text.split()) for text in found]

    def is_in_sight(self, selector: str) -> bool:
        """Whether the element's middle is on the screen, with nothing over it."""
        return bool(self.driver.execute_script(
            "const element = document.querySelector(arguments[0]), box = element.getBoundingClientRect();"
            "return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))",
            selector))

    def click(self, selector: str) -> None:
        self.driver.find_element("css selector", selector).click()

    def press(self, *keys: str) -> None:
        """Each is a character, or a name in KEYS."""
        actions = selenium("").ActionChains(self.driver)
        actions.send_keys(*(KEYS.get(key, key) for key in keys)).perform()

    def expect(self, observe: Callable[[], Any], wanted: Any) -> None:
        """For what the page does a moment later."""
        end = time.monotonic() + PATIENCE_S
        while (seen := observe()) != wanted and time.monotonic() < end:
            time.sleep(0.02)
        self.assertEqual(seen, wanted)

    def printout(self) -> Printout:
        try:
            return Printout(base64.b64decode(self.driver.print_page()))
        except NotInstalled:
            self.skipTest("needs poppler-utils")


def main() -> None:
    PageTest.browser = sys.argv.pop(1)
    try:
        PageTest.driver = start_driver(PageTest.browser)
    except NotInstalled as missing:
        # scripts/setup can install that one only with micromamba.
        print("not on this machine:" if str(missing) == "geckodriver" else "needs", missing)
        sys.exit(SKIPPED)
    try:
        PageTest.driver.set_window_size(1280, 900)
        result = unittest.main(exit=False).result
    finally:
        PageTest.driver.quit()
    for _, reason in result.skipped:
        print(reason)
    sys.exit(1 if not result.wasSuccessful() else SKIPPED if result.skipped else 0)
