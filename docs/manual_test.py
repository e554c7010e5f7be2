"""Holds the manual to the program: manual_test.py GAVEL [TEST...]

A page with `console` blocks is a walkthrough, and is followed from an empty folder. A block after a sentence that ends
with "as `PATH`:" is saved there. In a console block, each line that starts with "$ " is run, and must print what
follows it. Spacing, times, memory and warnings depend on the machine, and may differ. "…" stands for any text.
"""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"(?:\bas\s`(?P<path>[^`]+)`:\n\n)?^```(?P<kind>\w*)\n(?P<text>.*?)^```$", re.M | re.S)
UNSTEADY = re.compile(r"\d+\.\d+(?= (s|MiB)\b)|^gavel: warning: .*|\N{BYTE ORDER MARK}", re.M)


def steady(output: str) -> str:
    """The words of an output, without what depends on the machine or cannot be seen."""
    return " ".join(UNSTEADY.sub("", output).split())


def fits(shown: str, printed: str) -> bool:
    pattern = ".*".join(re.escape(part.strip()) for part in steady(shown).split("…"))
    return re.fullmatch(pattern, steady(printed)) is not None


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """Those that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def help_of(*command: str) -> str:
    return subprocess.run(["gavel", *command, "--help"], capture_output=True, encoding="utf-8", check=True).stdout


class Manual(unittest.TestCase):
    def test_walkthroughs(self) -> None:
        walkthroughs = [page for page in PAGES if "```console\n" in page.read_text("utf-8")]
        self.assertTrue(walkthroughs)
        for page in walkthroughs:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                self.follow(page, Path(folder))

    def follow(self, page: Path, folder: Path) -> None:
        for block in BLOCK.finditer(page.read_text("utf-8")):
            if block["path"]:
                (folder / block["path"]).write_text(block["text"], "utf-8")
            elif block["kind"] == "console":
                for step in re.split(r"^\$ ", block["text"], flags=re.M)[1:]:
                    command, _, shown = step.partition("\n")
                    run = subprocess.run(["bash", "-c", command], cwd=folder, stdin=subprocess.DEVNULL,
                                         stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
                    # gavel exits with 1 for a finding, which a walkthrough may show.
                    self.assertTrue(run.returncode in (0, 1) and fits(shown, run.stdout),
                                    f"\n$ {command}\n{run.stdout}\nexited with {run.returncode}. Shown:\n{shown}")

    def test_links(self) -> None:
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                with self.subTest(f"{page.name}: {link}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_options(self) -> None:
        manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
        commands = re.findall(r"^  ([a-z]+)  ", help_of(), re.M)
        self.assertIn("grade", commands)
        option = re.compile(r"--[a-z][a-z-]+")
        offered = {name for command in commands for name in option.findall(help_of(command))}
        self.assertEqual(offered - set(option.findall(manual)), set(), "these options are not in the manual")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PATH=f"{Path(sys.argv.pop(1)).resolve().parent}:{os.environ['PATH']}",
                          XDG_CACHE_HOME=f"{home}/cache", XDG_CONFIG_HOME=f"{home}/config")
        unittest.main()
