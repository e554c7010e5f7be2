"""The programs that students write, beside a plain loop of compile and run, and beside the peers."""
import json
import re
import shutil
import subprocess
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

from measure import BUILD, Word, empty_cache, figure, gavel, run, side_by_side, skipped, target
from students import write_class, write_graph_tests
from workload import SOLUTION, write, write_metadata, write_tests

BODY = SOLUTION.split("\n", 1)[1]
FOUR_HEADERS = "".join(f"#include <{name}>\n" for name in ("iostream", "vector", "algorithm", "string"))
JAVA = """import java.util.*;
class Main { public static void main(String[] words) {
  Scanner in = new Scanner(System.in);
  System.out.println(in.nextLong() + in.nextLong());
} }
"""
C = '#include <stdio.h>\nint main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\\n", a + b); }\n'
# The extension, the source and the target.
KINDS = {
    "C++, <bits/stdc++.h> first": ("cpp", SOLUTION, 0.29),
    "C++, <iostream> and three more": ("cpp", FOUR_HEADERS + BODY, 0.37),
    "C++, a pragma before <bits/stdc++.h>": ("cpp", '#pragma GCC optimize("O3")\n' + SOLUTION, 0.24),
    "Python": ("py", "print(sum(map(int, input().split())))\n", 0.95),
    "Java": ("java", JAVA, 0.6),
    "C": ("c", C, 1.23),
}


@cache
def python() -> str:
    """Not a version manager's shim, which would slow the plain loop."""
    return run("python3", "-c", "import sys; print(sys.executable)").output.strip()


def build_plainly(source: Path, folder: Path) -> list[Word]:
    """Returns the command that runs it."""
    if source.suffix == ".py":
        return [python(), source]
    if source.suffix == ".java":
        run("javac", "-d", folder, source)
        return [str(shutil.which("java")), "-cp", folder, next(folder.glob("*.class")).stem]
    run("g++" if source.suffix == ".cpp" else "gcc", "-O2", source, "-o", folder / "program")
    return [folder / "program"]


def by_language(work: Path) -> None:
    """6 new submissions on 20 tests with one job, as a share of the time of compiling and bare spawns."""
    tests = write_tests(work / "tests", 20)

    def new_class(extension: str, source: str) -> list[Path]:
        mark = "#" if extension == "py" else "//"
        return [write(work / f"s{number}.{extension}", f"{source}{mark} {uuid.uuid4()}\n") for number in range(6)]

    def ours(extension: str, source: str) -> float:
        return gavel("grade", tests, *new_class(extension, source), "--jobs", 1, "--require-ac").seconds

    def plain(extension: str, source: str) -> float:
        files = new_class(extension, source)
        started = time.perf_counter()
        for file in files:
            run(BUILD / "bench/bench-spawn", tests, *build_plainly(file, work))
        return time.perf_counter() - started

    for name, (extension, source, bound) in KINDS.items():
        first = ours(extension, source)
        later, loop = side_by_side(3, partial(ours, extension, source), partial(plain, extension, source))
        figure(f"{name}: the plain loop, each", loop / 6 * 1000, "ms")
        figure(f"{name}: the first 6 / plain", first / loop, "")
        target(f"{name}: later ones / plain", later / loop, "<=", bound)


def is_right(source: Path, tests: Path) -> bool:
    """Like gavel, it stops at the first failure. It has no limits, and confines nothing."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(word) for word in build_plainly(source, Path(folder))]
        for test in sorted(tests.glob("*.in")):
            with test.open() as given:
                output = subprocess.run(command, stdin=given, stdout=subprocess.PIPE, check=False).stdout
            if output.split() != test.with_suffix(".ans").read_bytes().split():
                return False
    return True


def write_graph_package(folder: Path, version: str) -> Path:
    write_metadata(folder, version)
    write_graph_tests(folder / "data/secret")
    write_class(folder / "submissions")
    return folder


def whole_class(work: Path) -> None:
    """100 different programs (40 C++, 30 Python, 20 Java, 10 C), a third wrong, on 20 tests, with 2 jobs."""
    tests, programs = write_graph_tests(work / "tests"), write_class(work / "class")
    sources = sorted(programs.glob("*/*"), key=lambda source: source.name)
    right = [source.parent.name == "accepted" for source in sources]

    def ours(*more: Word) -> float:
        empty_cache()
        seconds = gavel("grade", tests, *sources, "--jobs", 2, "--json", work / "results.json", *more).seconds
        verdicts = [one["verdict"] for one in json.loads((work / "results.json").read_text())["submissions"]]
        if verdicts != ["AC" if passes else "WA" for passes in right]:
            raise SystemExit(f"gavel gave other verdicts: {verdicts}")
        return seconds

    def plain() -> float:
        started = time.perf_counter()
        with ThreadPoolExecutor(2) as pool:
            if list(pool.map(partial(is_right, tests=tests), sources)) != right:
                raise SystemExit("the plain loop gave other verdicts")
        return time.perf_counter() - started

    quick, loop = side_by_side(3, ours, plain)
    figure("gavel, empty cache", quick, "s")
    figure("gavel --no-shortcuts", ours("--no-shortcuts"), "s")
    figure("the plain loop, 2 at a time", loop, "s")
    target("gavel / plain", quick / loop, "<=", 0.7)
    peers = {"verifyproblem": time_problemtools, "bt": time_bapctools}
    times = {name: measure(work) for name, measure in peers.items() if shutil.which(name)}
    for name in peers:
        if name in times:
            figure(name, times[name], "s")
        else:
            skipped(name)
    if times:
        target("the faster peer / gavel", min(times.values()) / quick, ">=", 3)


def time_problemtools(work: Path) -> float:
    package = write_graph_package(work / "legacy/paths", "legacy")
    result = run("verifyproblem", package, "-p", "submissions", "-j", 2, "-t", 1)
    if len(re.findall(r"OK: (AC|WA)", result.output)) != 100:
        raise SystemExit("problemtools gave other verdicts:\n" + result.output[-2000:])
    return result.seconds


def time_bapctools(work: Path) -> float:
    return run("bt", "run", "-j", 2, "-G", cwd=write_graph_package(work / "new/paths", "2025-09")).seconds
