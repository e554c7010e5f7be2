"""Uses the pages that Html.WorksInChromium (reports_test.cpp) has written to the working folder."""

import unittest
from pathlib import Path
from typing import Any

from browser import Browser

REPORT = Path("report.html")
NAMES = "[...document.querySelectorAll('tbody tr:not([hidden]) bdi')].map((name) => name.textContent)"


class Pages(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.reported("Runtime.exceptionThrown"), [])
        self.assertEqual(self.browser.reported("Log.entryAdded"), [])
        addresses = [sent["request"]["url"] for sent in self.browser.reported("Network.requestWillBeSent")]
        self.assertEqual(len([address for address in addresses if not address.startswith("data:")]), 1)

    def of(self, selector: str, member: str) -> Any:
        return self.browser.value(f"document.querySelector({selector!r}).{member}")

    def test_sorts_and_filters(self) -> None:
        self.browser.open(REPORT)
        self.assertEqual(len(self.browser.value(NAMES)), 500)
        self.assertEqual(self.browser.value(NAMES)[:2], ["Student 100", "Student 201"])
        self.of("thead th:nth-child(2) button", "click()")
        self.assertEqual(self.browser.value(NAMES)[1:4], ["Student 1", "Student 2", "Student 3"])
        self.of("thead th:nth-child(4) button", "click()")
        self.of("thead th:nth-child(4) button", "click()")
        self.assertEqual(self.browser.value(NAMES)[1:3], ["Student 101", "Student 202"])
        self.browser.press("/", *"DENT 499")
        self.assertEqual(self.browser.value(NAMES), ["Student 499"])
        self.browser.press("Tab", *"RTE")
        self.assertEqual(self.of("#shown", "value"), "0 of 500")

    def test_works_by_keyboard(self) -> None:
        self.browser.open(REPORT)
        self.of("thead th:last-child button", "focus()")
        self.browser.press("Tab", "ArrowDown", "ArrowRight", "Enter")
        self.assertEqual(self.of("dialog[open] h2", "textContent"), "Student 201 / Bees")
        self.assertEqual(self.of("dialog .tiles", "children.length"), 40)
        self.assertIn("scanf", self.of("dialog .source code", "textContent"))
        self.browser.press("n")
        self.assertEqual(self.of("dialog[open] h2", "textContent"), "Student 302 / Bees")
        self.browser.press("Escape")
        self.assertFalse(self.of("dialog", "open"))
        self.assertEqual(self.browser.value("[document.activeElement.hash, location.hash]"), ["#entry-3-2", ""])

    def test_keeps_markup_as_text_and_fits_a_phone(self) -> None:
        for page in (REPORT, next(Path("feedback").iterdir())):
            self.browser.open(page, width=360)
            self.assertLessEqual(self.of("html", "scrollWidth"), 360)
            if page == REPORT:
                self.of("tbody tr:last-child a", "click()")
                self.assertLessEqual(self.of("dialog", "scrollWidth"), 360)
            self.assertEqual(self.of(".source code", "textContent"), Path("markup.c").read_text())
            self.assertEqual(self.browser.value("[document.scripts.length, document.images.length]"), [1, 1])
            self.assertEqual(self.of("img", "decode().then(() => document.images[0].naturalWidth)"), 40)

    def test_follows_the_colour_scheme(self) -> None:
        def brightness() -> int:
            return int(self.browser.value("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"))

        self.browser.open(REPORT, scheme="dark")
        self.assertLess(brightness(), 50)
        self.of("#theme", "click()")
        self.assertGreater(brightness(), 200)

    def test_lays_out_no_entry_until_it_is_opened(self) -> None:
        self.browser.open(REPORT)
        self.assertLess(self.browser.value("document.querySelectorAll('*').length"), 500 * 25)


if __name__ == "__main__":
    unittest.main()
