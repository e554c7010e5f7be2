"""The replay and the failing case, on the report that locate_test.cpp makes of a wrong PusherBoy program."""

from pathlib import Path

from browser import PageTest, main


class Replay(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.open(Path("report.html"))
        self.click("a.cell")

    def button(self, place: int) -> None:
        self.click(f".player button:nth-of-type({place})")

    def state(self) -> list[str]:
        return self.texts(".player output") + self.texts(".output mark")

    def picture(self) -> bytes:
        self.expect(lambda: self.of("figure img", "complete"), True)
        return bytes(self.driver.find_element("css selector", "figure img").screenshot_as_png)

    def test_steps_back_from_the_fault_and_marks_each_move(self) -> None:
        self.button(4)
        self.assertEqual(self.state(), ["move 2 (U) is illegal", "U"])
        at_fault = self.picture()
        self.button(2)
        self.assertEqual(self.state(), ["move 1 (R)", "R"])
        after_move = self.picture()
        self.button(2)
        self.assertEqual(self.state(), ["the start", "0 0"])
        self.assertEqual(len({at_fault, after_move, self.picture()}), 3)
        self.button(3)
        self.assertEqual(self.state(), ["move 1 (R)", "R"])
        self.expect(self.picture, after_move)

    def test_plays_up_to_the_fault_and_stops(self) -> None:
        self.expect(lambda: self.texts(".player button")[0], "Play")
        self.assertEqual(self.state(), ["move 2 (U) is illegal", "U"])
        self.driver.execute_script("const play = document.querySelector('.player button'); play.click(); play.click()")
        self.assertEqual(self.state(), ["the start", "0 0"])
        self.assertEqual(self.texts(".player button")[0], "Play")

    def test_shows_the_failing_case_and_offers_the_whole_input(self) -> None:
        self.assertEqual(self.texts(".failing"), ["It fails case 16, on lines 46 to 48 of the input."])
        self.driver.execute_script(
            "URL.createObjectURL = (blob) => { blob.text().then((text) => { window.saved = text; }); return '#'; };"
            "HTMLAnchorElement.prototype.click = function() { window.named = this.download; };")
        self.click(".save")
        self.expect(lambda: self.value("window.saved"), Path("long.in").read_text())
        self.assertEqual(self.value("window.named"), "long.in")


main()
