"""Whole classes on the built-in puzzles: their cost, and whether verdicts hold under load and kills."""
import json
import os
import random
import subprocess
import time
import zipfile
from pathlib import Path

from measure import BUILD, Word, empty_cache, figure, gavel, target
from workload import write_submissions, write_tests

PUZZLES = ("pusher", "linkgame", "sokoban")
DEMO: list[Word] = ["grade", ",".join(PUZZLES), BUILD / "demo/class"]


def unchanged(work: Path) -> None:
    """The 10 x 200 job, and then the same command again."""
    job: list[Word] = ["grade", write_tests(work / "tests", 200), write_submissions(work / "class", 10), "--jobs", 2]
    empty_cache()
    first, again = gavel(*job).seconds, gavel(*job).seconds
    built = gavel(*job, "--rejudge").seconds
    figure("first run", first, "s")
    figure("again", again, "s")
    figure("with --rejudge, for comparison", built, "s")
    target("again / first run", again / first, "<=", 0.05)


def write_export(path: Path, contestants: int) -> Path:
    """A flat Moodle export. A third of its files are the reference, and the rest the C++ wrong-answer examples."""
    choice = random.Random(1)
    with zipfile.ZipFile(path, "w") as export:
        for puzzle in PUZZLES:
            examples = BUILD / "share/gavel/problems" / puzzle / "submissions"
            wrong = sorted(examples.glob("wrong_answer/*.cpp"))
            for number in range(contestants):
                source = examples / "accepted/reference.cpp" if choice.random() < 1 / 3 else choice.choice(wrong)
                export.write(source, f"Student {number}_{1000 + number}_assignsubmission_file_{puzzle}.cpp")
    return path


def classes(work: Path) -> None:
    """Generated classes on the three puzzles, with CSV and HTML reports. Sources repeat, so few are compiled."""
    for contestants in (200, 2000):
        job: list[Word] = ["grade", ",".join(PUZZLES), write_export(work / "class.zip", contestants), "--jobs", 2,
                           "--csv", work / "grades.csv", "--html", work / "report.html"]
        for name, command in (("first run", [*job, "--rejudge"]), ("again", job)):
            result = gavel(*command, watch_memory=True)
            figure(f"{contestants} contestants, {name}", result.seconds, "s")
            figure(f"{contestants} contestants, {name}: gavel's peak memory", result.peak_mb, "MB")


def demo_verdicts(work: Path, *extra: Word) -> list[object]:
    """Each submission's verdict and score, and the verdict of each test that counts."""
    gavel(*DEMO, "--json", work / "results.json", *extra, codes=(0, 3))
    submissions = json.loads((work / "results.json").read_text(encoding="utf-8"))["submissions"]
    return [(entry["path"], entry["verdict"], entry["score"], [test["verdict"] for test in entry["tests"]])
            for entry in submissions]


def load(work: Path) -> None:
    """20 gradings of the demo class while a busy loop runs on every core."""
    expected = demo_verdicts(work, "--rejudge")
    spin = "import time\nend = time.time() + 3600\nwhile time.time() < end: pass"
    spinners = [subprocess.Popen(["python3", "-c", spin]) for _ in os.sched_getaffinity(0)]
    try:
        same = sum(demo_verdicts(work, "--rejudge") == expected for _ in range(20))
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
    target("gradings with the same verdicts as without them", same, ">=", 20)


def resumed(work: Path) -> None:
    """20 gradings of the demo class, each killed outright at a random moment and then run again."""
    expected = demo_verdicts(work)
    moment = random.Random(1)
    duration = gavel(*DEMO, "--rejudge", codes=(0, 3)).seconds
    same = 0
    for _ in range(20):
        for file in Path(os.environ["XDG_CACHE_HOME"]).glob("gavel/results.*"):
            file.unlink()
        with subprocess.Popen([str(word) for word in (BUILD / "gavel", *DEMO)], stdout=subprocess.DEVNULL) as process:
            time.sleep(moment.uniform(0, 0.9 * duration))
            process.kill()
        same += demo_verdicts(work) == expected
    target("gradings that resumed to the same verdicts", same, ">=", 20)
