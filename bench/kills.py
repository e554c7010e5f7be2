"""Whether each command that writes survives a kill, Ctrl-C and a second gavel, at random moments."""
import os
import random
import shutil
import signal
import subprocess
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import classes
from measure import BUILD, target
from workload import write, write_tests

TRIALS = 10
PROGRAM = '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n'
WRONG = PROGRAM.replace("a + b", "a + b + (a > 90)")
REPORTS = ("{csv: a.csv, json: a.json, junit: a.xml, html: a.html, scoreboard: b.html, gradebook: up.csv,"
           " feedback: pages, gradescope: scope, sources: sources, moodle_feedback: back.zip}")


def start(folder: Path, command: str) -> "subprocess.Popen[bytes]":
    """In a process group of its own, which is what Ctrl-C reaches."""
    return subprocess.Popen([str(BUILD / "gavel"), *command.split()], cwd=folder, stdin=subprocess.DEVNULL,
                            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


def finish(folder: Path, command: str) -> None:
    if start(folder, command).wait() != 0:
        raise SystemExit(f"gavel {command} failed")


def write_plan(folder: Path, seeds: range, reference: str = PROGRAM) -> None:
    """Every other test keeps its input when the seeds change."""
    write(folder / "p/generators/tests.txt", "".join(f"t{n} {n if n % 2 else s} 100\n" for n, s in enumerate(seeds)))
    write(folder / "p/generators/ref.c", reference)


def set_up_problem(folder: Path) -> None:
    write(folder / "p/generators/input.spec", "a, b: 1..100\n")
    write(folder / "p/generators/gavel.yaml", "reference: {program: generators/ref.c}\n")
    write(folder / "wrong.c", WRONG)
    write(folder / "p/1.in", "1 2\n")
    write(folder / "p/1.ans", "3\n")
    write(folder / "p/generators/ref.c", PROGRAM)


def set_up_rebuild(folder: Path) -> None:
    set_up_problem(folder)
    write_plan(folder, range(40))
    finish(folder, "build ./p")
    write_plan(folder, range(100, 130), PROGRAM.replace("a + b", "-a - b"))


def set_up_course(folder: Path) -> None:
    write_tests(folder / "sum", 2)
    for number in range(10):
        write(folder / f"class/Student {number}_{100 + number}_assignsubmission_file/sum.c", PROGRAM)
    write(folder / "roster.csv", "name,id\n" + "".join(f"Student {n},{100 + n}\n" for n in range(10)))
    write(folder / "c.yaml", f"submissions: class\nroster: roster.csv\nproblems: {{sum: {{}}}}\nreports: {REPORTS}\n")


def set_up_cache(folder: Path) -> None:
    set_up_course(folder)
    finish(folder, "grade sum class")


def set_up_export(folder: Path) -> None:
    write_tests(folder / "t", 100)
    (folder / "empty").mkdir()


@dataclass
class Case:
    command: str
    set_up: Callable[[Path], object]
    codes: tuple[int, ...] = (0,)  # 2 where a second run finds that the destination exists
    before_rerun: Callable[[Path], object] = lambda folder: None
    is_timed: bool = False  # so that it may write other tests each time
    own_cache: bool = False


CASES = [
    Case("build ./p -j 1", set_up_rebuild, before_rerun=lambda folder: write_plan(folder, range(40))),
    Case("gen ./p -j 1 --seed 1 --count 20 --out p", set_up_problem),
    Case("gen pusher -j 1 --seed 1 --size 2 --count 4 --out set", lambda folder: None),
    Case("stress ./p wrong.c -j 1 --no-explain --out p", set_up_problem, (1,), is_timed=True),
    Case("harden ./p wrong.c -j 1 --seconds 0.2 --out p --json h.json", set_up_problem, (0, 1, 3), is_timed=True),
    Case("export ./t out", set_up_export, (0, 2)),
    Case("export ./t empty", set_up_export, (0, 2)),
    Case("export ./t out.zip", set_up_export, (0, 2)),
    Case("new p", lambda folder: None, (0, 2)),
    Case("init sum class", set_up_course, (0, 2)),
    Case("grade c.yaml -j 1", set_up_course),
    Case("check pusher in out --image a.svg",
         lambda folder: (write(folder / "in", "3\n3\n...\n.b.\n...\n"), write(folder / "out", "0\n0\nU\n")), (1,)),
    Case("grade sum class -j 1", set_up_course, own_cache=True),
    Case("cache --clear", set_up_cache, own_cache=True),
]


def contents(folder: Path) -> dict[str, object]:
    """A zip counts by its entries, since it holds the time at which it was packed."""
    found: dict[str, object] = {}
    for path in folder.rglob("*"):
        name = str(path.relative_to(folder))
        if path.suffix == ".zip" and zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as packed:
                found[name] = {entry: packed.read(entry) for entry in packed.namelist()}
        elif path.is_file():
            # Of two gens, either may be the first to list a test.
            found[name] = sorted(path.read_bytes().splitlines()) if path.name == "tests.txt" else path.read_bytes()
    return found


def are_answered(tests: Path) -> bool:
    """Whether each input has the answer of one of the two references."""
    def is_answered(file: Path) -> bool:
        answer = file.with_suffix(".ans")
        return answer.exists() and abs(int(answer.read_text())) == sum(map(int, file.read_text().split()))

    return all(is_answered(file) for file in tests.glob("*.in"))


def has_litter(work: Path) -> bool:
    drafts = (path for pattern in (".*", "*.new-*") for path in work.rglob(pattern) if path.name != ".gavel-sources")
    return any(drafts) or any((work / "tmp").iterdir())


def follow(process: "subprocess.Popen[bytes]", seconds: float = 1e9, writes: float = 1e9) -> tuple[float, int]:
    """Until it ends, or has run so long or made so many writes. Returns how far it came."""
    started, made = time.perf_counter(), 0
    while process.poll() is None and time.perf_counter() - started < seconds and made < writes:
        time.sleep(0.0003)
        try:
            made = int(Path(f"/proc/{process.pid}/io").read_text().split("syscw:")[1].split()[0])
        except OSError:
            break
    return time.perf_counter() - started, made


class Trials:
    def __init__(self, case: Case, work: Path) -> None:
        self.case, self.work, self.folder = case, work, work / "trial"
        self.chance = random.Random(1)
        self.cache = work / ("own" if case.own_cache else "cache")
        os.environ["XDG_CACHE_HOME"] = str(self.cache)
        for _ in range(2):  # the first fills the cache
            self.reset()
            process = start(self.folder, case.command)
            self.seconds, self.writes = follow(process)
            if process.wait() not in case.codes or not self.rerun():
                raise SystemExit(f"gavel {case.command} fails undisturbed")
        self.expected = contents(self.folder)

    def reset(self) -> None:
        """It also clears away the litter of a trial that failed."""
        for folder in (self.folder, self.work / "tmp", self.work / "own"):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        for litter in self.cache.rglob("*.new-*"):
            litter.unlink()
        self.case.set_up(self.folder)

    def rerun(self) -> bool:
        self.case.before_rerun(self.folder)
        return start(self.folder, self.case.command).wait() in self.case.codes

    def disturb(self, number: signal.Signals | None) -> str:
        """Says what harm it did, if any. With no signal, a second gavel starts."""
        self.reset()
        processes = [start(self.folder, self.case.command)]
        # Most commands write for only a small part of their time, so half of the moments are counted in writes.
        if self.chance.random() < 0.5:
            follow(processes[0], seconds=self.chance.uniform(0, self.seconds))
        else:
            follow(processes[0], writes=self.chance.uniform(0, self.writes))
        if number is None:
            processes.append(start(self.folder, self.case.command))
        elif processes[0].poll() is None:
            os.killpg(processes[0].pid, number)
        allowed = self.case.codes + ((-number, 128 + number) if number else ())
        codes = [process.wait() for process in processes]
        return self.harm() if set(codes) <= set(allowed) else f"it exited with {codes}"

    def harm(self) -> str:
        if not are_answered(self.folder / "p"):
            return "an input had a wrong answer, or none"
        if not self.rerun():
            return "the next run failed"
        if has_litter(self.work):
            return "litter stayed"
        if self.case.is_timed:
            return "" if start(self.folder, "build ./p").wait() == 0 else "the plan was broken"
        return "" if contents(self.folder) == self.expected else "the files differ"


def disturb_writers(work: Path) -> None:
    before = dict(os.environ)
    os.environ["TMPDIR"] = str(work / "tmp")
    for case in CASES:
        trials = Trials(case, work)
        print(f"  gavel {case.command}", flush=True)
        for name, number in (("SIGKILL", signal.SIGKILL), ("Ctrl-C", signal.SIGINT), ("a second gavel", None)):
            harms = [trials.disturb(number) for _ in range(TRIALS)]
            target(f"  trials that survived {name}", harms.count(""), ">=", TRIALS)
            for harm in sorted(set(harms) - {""}):
                print(f"      {harm}: {harms.count(harm)}")
    os.environ.clear()
    os.environ.update(before)


def kills(work: Path) -> None:
    """Each command that writes is disturbed and run again. It must leave what an undisturbed one does, and no more."""
    disturb_writers(work)
    classes.resumed(work)
