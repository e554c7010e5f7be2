"""Uses the pages that pages_test.cpp has written to the working folder. It says who is on them."""

import re
from pathlib import Path

from browser import PageTest, main

REPORT = Path("report.html")
BOBS_PAGE = Path("feedback/Bob.html")
LONG_TEST_NAME = "secret/group-of-large-inputs/07-all-values-are-equal-and-negative"


class ReportTest(PageTest):
    def names(self) -> list[str]:
        return self.texts("tbody th")

    def opened(self) -> str:
        return "".join(self.texts("dialog[open] h2"))

    def open_score(self, link: str) -> None:
        self.click(f'.board a[href="#{link}"]')

    def choose(self, key: str) -> None:
        self.click(f'#filter [value="{key}"]')

    def walk(self) -> list[str]:
        """The entries that N leads through, from the open one on. P must lead back through the same."""
        seen = [self.opened()]
        while not self.of("#next", "disabled"):
            self.press("n")
            seen.append(self.opened())
        for entry in reversed(seen[:-1]):
            self.press("p")
            self.assertEqual(self.opened(), entry)
        return seen

    def expect_scoreboard(self) -> None:
        self.expect(lambda: (self.opened(), self.value("location.hash")), ("", ""))


class Links(ReportTest):
    def test_open_the_same_work_after_a_regrade(self) -> None:
        self.open(REPORT)
        self.click("tbody tr:nth-child(2) td:nth-child(4) a")
        self.assertEqual(self.opened(), "李伟 1 / Bees")
        self.open(Path("regraded.html"), self.value("location.hash"))
        self.assertEqual(self.opened(), "李伟 1 / Bees")

    def test_may_be_typed_and_tell_when_they_name_nobody(self) -> None:
        self.open(REPORT, "#李伟/2/a")
        self.assertEqual(self.opened(), "李伟 2 / Apples")
        self.assertEqual(self.texts("#unknown"), [])
        self.open(REPORT, "#entry-7-4")
        self.expect(self.opened, "")
        self.assertTrue(self.is_in_sight("#unknown"))

    def test_back_closes_one_that_was_pasted(self) -> None:
        self.open(REPORT, "#Bob/a")
        self.press("n")
        self.driver.refresh()
        self.assertEqual(self.opened(), "Cy / Apples")
        self.driver.back()
        self.expect_scoreboard()
        self.assertEqual(len(self.names()), 6)
        self.open(REPORT, "#Ann/b")
        self.expect(self.opened, "Ann / Bees")
        self.driver.back()
        self.expect_scoreboard()

    def test_closing_leaves_no_dead_history(self) -> None:
        self.open(BOBS_PAGE)
        self.open(REPORT, "#Bob/a")
        self.press("Escape")
        self.expect_scoreboard()
        for link in ("Ann/a", "Bob/b"):
            self.open_score(link)
            self.press("n")
            self.click("#close")
            self.expect_scoreboard()
        self.driver.back()
        self.expect(lambda: self.driver.title, "Feedback: Bob")


class Filters(ReportTest):
    def test_n_and_p_visit_every_match_and_nothing_else(self) -> None:
        self.open(REPORT)
        self.choose("rejected")
        self.assertEqual(self.names(), ["Ann", "李伟 1", "Bob", "Cy", "李伟 2"])
        self.open_score("Ann/b")
        self.assertEqual(self.walk(), ["Ann / Bees", "李伟 1 / Bees", "Bob / Apples", "Cy / Apples", "Cy / Bees",
                                       "李伟 2 / Apples"])
        self.press("Escape")
        self.expect_scoreboard()
        self.choose("RTE")
        self.open_score("Bob/a")
        self.assertEqual(self.walk(), ["Bob / Apples", "Cy / Apples"])

    def test_by_cause_and_name_together(self) -> None:
        self.open(REPORT)
        self.choose("cause-out-of-bounds")
        self.assertEqual(self.names(), ["Bob", "Cy"])
        self.click("#search")
        self.press(*"cy")
        self.assertEqual(self.names(), ["Cy"])

    def test_a_hard_test_leads_to_those_who_failed_it(self) -> None:
        self.open(REPORT)
        self.assertEqual(self.texts(".hardest button")[0], LONG_TEST_NAME)
        self.assertLessEqual(self.of(".hardest dt", "scrollWidth"), self.of(".hardest dt", "clientWidth"))
        self.assertIn("first failure for 2 submissions", self.texts(".stopped")[0])
        self.click(".hardest button")
        self.assertEqual(self.names(), ["Bob", "Cy"])
        self.assertTrue(self.is_in_sight("#filtered span"))
        self.press("Enter")
        self.assertEqual(self.walk(), ["Bob / Apples", "Cy / Apples"])
        self.press("Escape")
        self.expect_scoreboard()
        self.click("#filtered button")
        self.assertEqual(len(self.names()), 6)


class Entries(ReportTest):
    def test_lead_with_the_largest_loss(self) -> None:
        self.open(REPORT, "#李伟/1/b")
        self.assertRegex(self.texts("dialog .outcome")[0], r"(?i)^time limit.* 30 / 100 Group large lost 60 of 60")
        self.assertEqual(self.texts("dialog .lost"), ["−60", "−10"])
        self.assertIn("wrong on a small one", self.texts("dialog .losses li")[1])
        self.assertEqual(re.findall(r"data of \S+", self.texts("dialog")[0]), ["data of secret/large/1"])
        self.click("dialog .folded summary")
        self.assertIn("data of secret/small/1", self.texts("dialog")[0])

    def test_show_the_cause_and_lead_to_its_line(self) -> None:
        for page, link, text in ((REPORT, "#Bob/a", "index 31337 of 5"), (BOBS_PAGE, "", "an index is too large")):
            self.open(page, link)
            self.assertEqual(self.texts(".cause"),
                             [f"Access out of bounds in steps.c, line 90 Show in the source int step090; {text}"])
            self.assertFalse(self.is_in_sight(".blamed .keyword"))
            self.click(".jump")
            self.assertEqual(self.texts(".blamed"), ["int step090;"])
            self.assertTrue(self.is_in_sight(".blamed .keyword"))
            self.assertEqual(self.texts(".source .comment")[:2], ["/* a comment", "of two lines */"])

    def test_keep_markup_as_text_and_fit_a_phone(self) -> None:
        markup = Path("markup.txt").read_text()
        for page in (Path("markup.html"), next(Path("markup").iterdir())):
            self.open_on_device(page, 360)
            self.assertLessEqual(self.of("html", "scrollWidth"), 360)
            if page.name == "markup.html":
                self.click(".board a")
                self.assertLessEqual(self.of("dialog", "scrollWidth"), 360)
            for part in (".source code", ".cause pre", ".cause .text"):
                self.assertEqual(self.of(part, "textContent"), markup)
            self.assertEqual(self.value("[document.scripts.length, document.images.length]"), [1, 1])
            self.expect(lambda: self.of("img", "naturalWidth"), 40)


class Scoreboard(ReportTest):
    def test_lists_what_is_missing_apart_from_what_was_not_graded(self) -> None:
        self.open(REPORT)
        self.assertEqual(self.texts("#missing :is(h3, li)"),
                         ["Apples 1", "Zoë", "Bees 2", "Zoë", "李伟 2 b.docx: a Word file"])
        self.assertEqual(self.texts("#leftovers :is(h3, li)"),
                         ["李伟 2", "b.docx a Word file", "Of no contestant", "class.zip/stray.c nobody's"])
        self.click("#missing .leftovers a")
        self.assertEqual(self.opened(), "李伟 2 / Bees")

    def test_has_short_scores_and_the_total_in_sight_on_a_phone(self) -> None:
        for page, score, total in ((REPORT, "100", "183.33"), (Path("wide.html"), "83.33", "1000")):
            self.open_on_device(page, 360)
            self.assertEqual([self.texts(".cell b")[0], self.texts(".total")[0]], [score, total])
            self.assertNotIn("83.333", self.texts("body")[0])
            self.of(".board", "scrollIntoView({inline: 'start'})")
            self.assertTrue(self.is_in_sight(".total b") and self.is_in_sight("tbody bdi"))
            self.assertLessEqual(self.of("html", "scrollWidth"), 360)

    def test_finds_a_name_without_its_strokes(self) -> None:
        self.open(Path("wide.html"))
        self.press("/", *"lukasz 39")
        self.assertEqual(self.names(), ["Łukasz 39"])

    def test_for_the_public_hides_no_column_on_a_phone(self) -> None:
        self.open_on_device(Path("board.html"), 390)
        self.assertEqual(self.of(".scroller", "scrollWidth"), self.of(".scroller", "clientWidth"))

    def test_follows_the_colour_scheme(self) -> None:
        def brightness() -> int:
            return int(self.value("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"))

        self.open_on_device(REPORT, 800, "dark")
        self.expect(lambda: brightness() < 50, True)
        self.click("#theme")
        self.assertGreater(brightness(), 200)

    def test_of_a_large_class_is_light_and_works_by_keyboard(self) -> None:
        def first(count: int) -> list[str]:
            return self.texts(f"tbody tr:nth-child(-n + {count}) th")

        self.open(Path("large.html"))
        self.assertLess(self.value("document.querySelectorAll('*').length"), 500 * 25)
        self.assertEqual(first(2), ["Student 100", "Student 201"])
        self.of("thead th:last-child button", "focus()")
        self.press("Tab", "ArrowDown", "ArrowRight", "Enter")
        self.assertEqual(self.opened(), "Student 201 / Bees")
        self.assertEqual(self.of("dialog .tiles", "children.length"), 40)
        self.press("n")
        self.assertEqual(self.opened(), "Student 302 / Bees")
        self.press("Escape")
        self.expect_scoreboard()
        self.assertEqual(self.value("document.activeElement.hash"), "#Student%20302/b")

        self.of("thead th:nth-child(2) button", "click()")
        self.assertEqual(first(3), ["Student 1", "Student 2", "Student 3"])
        self.of("thead th:nth-child(4) button", "click()")
        self.of("thead th:nth-child(4) button", "click()")
        self.assertEqual(first(2), ["Student 101", "Student 202"])
        self.press("/", *"DENT 499")
        self.assertEqual((self.names(), self.of("#shown", "value")), (["Student 499"], "1 of 500"))


class Printing(ReportTest):
    def assert_whole_source_once(self, text: str) -> None:
        source = text[text.index("a comment"):]
        self.assertEqual(re.findall(r"step(\d{3})", source), [f"{line:03}" for line in range(3, 150)])
        self.assertRegex(source, r"far\s+right")
        self.assertEqual(text.count("Access out of bounds"), 1)

    def test_an_open_submission_gives_all_of_it_and_nothing_else(self) -> None:
        self.open(REPORT, "#Bob/a")
        self.click(".jump")
        text = self.printout().text
        self.assert_whole_source_once(text)
        self.assertNotIn("Scoreboard", text)

    def test_a_feedback_page_gives_whole_sources(self) -> None:
        self.open(BOBS_PAGE)
        self.assert_whole_source_once(self.printout().text)

    def test_a_folded_part_is_printed_too(self) -> None:
        self.open(REPORT, "#李伟/1/b")
        self.assertIn("data of secret/small/1", self.printout().text)
        self.assertFalse(self.of("dialog .folded", "open"))

    def test_a_wide_scoreboard_keeps_its_total_and_its_words_and_repeats_its_headings(self) -> None:
        self.open(Path("wide.html"))
        text = self.printout().text
        self.assertRegex(text, r"(?s)Scoreboard.*Total.*\b1000\b")
        self.assertIn("Featherstonehaugh", text)
        self.assertGreater(len(re.findall(r"Contestant\b", text)), 1)

    def test_the_dark_theme_gives_the_same_sheet_as_the_light(self) -> None:
        self.open(REPORT)
        self.of("html", "dataset.theme = 'light'")
        light = self.printout().shades()
        self.assertLess(min(light), 50)
        self.of("html", "dataset.theme = 'dark'")
        self.assertTrue(self.printout().shades() == light)


if __name__ == "__main__":
    main()
