"""How fast gavel grades, beside bare spawns and beside its peers."""
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import BUILD, Word, empty_cache, figure, gavel, run, side_by_side, skipped, target
from workload import SOLUTION, write, write_package, write_submissions, write_tests

SPAWN = BUILD / "bench/bench-spawn"


def grade(tests: Path, submissions: Path, jobs: int) -> float:
    return gavel("grade", tests, submissions, "--jobs", jobs, "--rejudge", "--require-ac").seconds


def time_isolate(tests: Path, program: Path) -> float:
    box = Path(run("isolate", "--box-id=97", "--init").output.strip()) / "box"
    try:
        shutil.copy(program, box / "program")
        return run(SPAWN, tests, "isolate", "--box-id=97", "--silent", "--run", "--", "./program").seconds
    finally:
        run("isolate", "--box-id=97", "--cleanup")


def per_test(work: Path) -> None:
    """One test with everything included: one job, builds cached."""
    tests = write_tests(work / "tests", 200)
    submissions = write_submissions(work / "class", 10)
    program = work / "dynamic"
    run("g++", "-O2", write(work / "sum.cpp", SOLUTION), "-o", program)
    grade(tests, submissions, 2)
    wrap: list[Word] = ["bwrap", "--unshare-all", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    for path in ("/usr", "/lib", "/lib64", str(program)):
        wrap += ["--ro-bind-try", path, path]

    ours, bare, wrapped = side_by_side(
        5, lambda: grade(tests, submissions, 1) / 2000,
        lambda: sum(run(SPAWN, tests, program).seconds for _ in range(10)) / 2000,
        lambda: run(SPAWN, tests, *wrap, program).seconds / 200 if shutil.which("bwrap") else 0)
    figure("gavel", ours * 1000, "ms")
    figure("bare spawn of the dynamic build", bare * 1000, "ms")
    target("gavel / bare spawn", ours / bare, "<=", 1)
    if wrapped:
        figure("bubblewrap", wrapped * 1000, "ms")
        target("gavel / bubblewrap", ours / wrapped, "<=", 0.25)
    else:
        skipped("bwrap")
    if shutil.which("isolate"):
        figure("isolate", time_isolate(tests, program) / 200 * 1000, "ms")
    else:
        skipped("isolate")


def compile_and_spawn(tests: Path, submissions: Path) -> float:
    def one(source: Path) -> None:
        run("g++", "-O2", source, "-o", submissions.parent / source.stem)
        run(SPAWN, tests, submissions.parent / source.stem)

    started = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(one, sorted(submissions.iterdir())))
    return time.perf_counter() - started


def whole_job(work: Path) -> None:
    """10 new submissions on 200 tests, with 2 jobs."""
    tests = write_tests(work / "tests", 200)

    def new_class() -> Path:
        return write_submissions(work / "class", 10, new=True)

    def cold() -> float:
        empty_cache()
        return grade(tests, new_class(), 2)

    def problemtools() -> float:
        if not shutil.which("verifyproblem"):
            return 0
        result = run("verifyproblem", write_package(work / "legacy/sum", "legacy"), "-p", "submissions", "-j", 2)
        if result.output.count("OK: AC") != 10:
            raise SystemExit("problemtools did not accept the ten submissions:\n" + result.output)
        return result.seconds

    empty, ready, plain, peer = side_by_side(5, cold, lambda: grade(tests, new_class(), 2),
                                             lambda: compile_and_spawn(tests, new_class()), problemtools)
    figure("gavel, empty cache", empty, "s")
    figure("gavel, header ready", ready, "s")
    figure("plain g++ -O2 and bare spawns, 2 at a time", plain, "s")
    target("header ready / plain", ready / plain, "<=", 0.4)
    if peer:
        figure("problemtools", peer, "s")
        target("problemtools / header ready", peer / ready, ">=", 8)
        target("problemtools / empty cache", peer / empty, ">=", 3)
    else:
        skipped("verifyproblem")
    if shutil.which("bt"):
        package = write_package(work / "new/sum", "2025-09")
        figure("BAPCtools", run("bt", "run", "-j", 2, "-G", cwd=package).seconds, "s")
    else:
        skipped("bt")


def comparing(work: Path) -> None:
    """A right output of 200 MB, against its answer."""
    tests = write_tests(work / "tests", 1)
    block = "".join(f"{n * 7919 % 1000003} {n}\n" for n in range(100_000))
    repeats = 200_000_000 // len(block) + 1
    answer = write(work / "answer", block * repeats)
    for kind, ending in (("the same bytes", "\n"), ("a blank at each line's end", " \n")):
        output = write(work / "output", block.replace("\n", ending) * repeats)
        check: list[Word] = ["check", tests, tests / "0000.in", output, "--answer", answer]
        ours, diff = side_by_side(3, lambda: gavel(*check).seconds, lambda: run("diff", "-w", output, answer).seconds)
        figure(f"{kind}: gavel check", ours, "s")
        figure(f"{kind}: diff -w", diff, "s")
        target(f"{kind}: gavel / diff", ours / diff, "<=", 1)
        figure(f"{kind}: gavel's peak memory", gavel(*check, watch_memory=True).peak_mb, "MB")


SUBSET = """n: 1..1e6, s: 1..1e18
a[n]: 1..1e9
output:
  k: 0..n
  minimal k
  p[k]: 1..n distinct
  require sum(a[p]) == s
"""
SUBSET_BY_TESTLIB = """#include "testlib.h"
int main(int argc, char** argv) {
  registerTestlibCmd(argc, argv);
  int n = inf.readInt();
  long long s = inf.readLong();
  std::vector<int> a(n);
  for (int& value : a) value = inf.readInt();
  auto read = [&](InStream& in) {
    int k = in.readInt(0, n);
    std::vector<bool> seen(n);
    long long sum = 0;
    for (int i = 0; i < k; ++i) {
      int p = in.readInt(1, n) - 1;
      if (seen[p]) in.quitf(_wa, "a position repeats");
      seen[p] = true;
      sum += a[p];
    }
    if (sum != s) in.quitf(_wa, "another sum");
    return k;
  };
  int jurys = read(ans), own = read(ouf);
  quitf(own == jurys ? _ok : own > jurys ? _wa : _fail, "%d elements", own);
}
"""


def described_checker(work: Path) -> None:
    """An output block on 1e6 values, beside the same checker written with the testlib.h in the folder $TESTLIB."""
    values = [1 + n * 7919 % 999_999_937 for n in range(1_000_000)]
    tests = work / "tests"
    write(tests / "input.spec", SUBSET)
    given = write(tests / "1.in", f"{len(values)} {sum(values)}\n{' '.join(map(str, values))}\n")

    def positions(step: int) -> str:
        return f"{len(values)}\n{' '.join(str(1 + n * step % len(values)) for n in range(len(values)))}\n"

    answer, output = write(tests / "1.ans", positions(7)), write(work / "output", positions(123_457))
    measures = [lambda: gavel("check", tests, given, output).seconds]
    if "TESTLIB" in os.environ:
        run("g++", "-O2", "-I", os.environ["TESTLIB"], write(work / "c.cpp", SUBSET_BY_TESTLIB), "-o", work / "c")
        measures.append(lambda: run(work / "c", given, output, answer).seconds)
    ours, *testlib = side_by_side(5, *measures)
    figure("gavel check", ours, "s")
    for theirs in testlib:
        figure("the testlib checker alone", theirs, "s")
        target("gavel / testlib", ours / theirs, "<=", 2)


def scaling(work: Path) -> None:
    """More submissions and more tests: 2 jobs, builds cached."""
    tests, more_tests = write_tests(work / "200", 200), write_tests(work / "2000", 2000)
    ten, hundred = write_submissions(work / "10", 10), write_submissions(work / "100", 100)
    grade(tests, ten, 2)
    base, wide, deep = side_by_side(3, lambda: grade(tests, ten, 2), lambda: grade(tests, hundred, 2),
                                    lambda: grade(more_tests, ten, 2))
    figure("10 x 200", base, "s")
    target("100 x 200, as a multiple of that", wide / base, "<=", 11)
    target("10 x 2,000, as a multiple of that", deep / base, "<=", 11)
    large = gavel("grade", tests, write_submissions(work / "1000", 1000), "--jobs", 2, "--rejudge", "--require-ac",
                  "--json", work / "results.json", watch_memory=True)
    figure("1,000 x 200", large.seconds, "s")
    target("gavel's peak memory at those 200,000 runs, in MB", large.peak_mb, "<=", 150)
