"""How fast gavel stress searches, and what it makes of the example mistakes."""
import re
from pathlib import Path

from measure import BUILD, figure, gavel, run, side_by_side, target
from workload import SOLUTION, write

GENERATOR = """#include <bits/stdc++.h>
int main(int, char** words) {
  std::mt19937 random(std::atoi(words[1]));
  std::cout << random() % 100 << ' ' << random() % 100 << '\\n';
}
"""
PYTHON_GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
print(random.randint(10**6, 10**9), random.randint(10**6, 10**9))
"""
LOOP = """for ((i = 1; i <= 1000; i++)); do
  ./gen $i > in; ./sol < in > out; ./brute < in > ans; diff out ans || exit 1
done"""
FINDING = re.compile(r"failed after ([\d.]+) s.*? in ([\d.]+) s, with .*?^([A-Z]{2,3}): ", re.S | re.M)


def rate(work: Path) -> None:
    """Cases a second, with three C++ programs on small inputs."""
    for name, source in (("gen", GENERATOR), ("sol", SOLUTION), ("brute", SOLUTION)):
        run("g++", "-O2", write(work / f"{name}.cpp", source), "-o", work / name)

    def stress(jobs: int) -> float:
        cases = 1000 * jobs
        return cases / gavel("stress", work / "sol.cpp", "--generator", work / "gen.cpp", "--reference",
                             work / "brute.cpp", "--count", cases, "--jobs", jobs).seconds

    stress(1)
    two, one, loop = side_by_side(3, lambda: stress(2), lambda: stress(1),
                                  lambda: 1000 / run("bash", "-c", LOOP, cwd=work).seconds)
    figure("gavel stress, 2 jobs", two, "a second")
    figure("gavel stress, 1 job", one, "a second")
    figure("the usual shell loop, unconfined", loop, "a second")
    target("2 jobs / shell loop", two / loop, ">=", 2)


def python_rate(work: Path) -> None:
    """Cases a second where the generator, the reference and the solution are all Python, with 2 jobs."""
    generator = write(work / "gen.py", PYTHON_GENERATOR)
    solution, brute = (write(work / name, "print(sum(map(int, input().split())))\n") for name in ("a.py", "b.py"))

    def stress(*more: str) -> float:
        return 1000 / gavel("stress", solution, "--generator", generator, "--reference", brute, "--count", 1000,
                            "--jobs", 2, *more).seconds

    target("cases a second", side_by_side(3, stress)[0], ">=", 120)
    figure("with --no-shortcuts", stress("--no-shortcuts"), "a second")


def described(work: Path) -> None:
    """Distinct cases a second from a description, and from a Python generator of the same inputs."""
    write(work / "sol.cpp", SOLUTION)
    write(work / "gen.py", PYTHON_GENERATOR)

    def stress(*source: str | Path) -> float:
        done = gavel("stress", work / "sol.cpp", "--reference", work / "sol.cpp", *source, "--count", 500, "--jobs", 2)
        return int(re.findall(r"(\d+) distinct", done.output)[0]) / done.seconds

    stress("--spec", "a, b: 1e6..1e9")
    spec, python = side_by_side(3, lambda: stress("--spec", "a, b: 1e6..1e9"),
                                lambda: stress("--generator", work / "gen.py"))
    figure("from a description, 2 jobs", spec, "a second")
    figure("from a Python generator, 2 jobs", python, "a second")


def margins(_work: Path) -> None:
    """Whether each built-in's example solutions keep their distance from its time limit on this machine."""
    for problem in sorted((BUILD / "share/gavel/problems").iterdir()):
        lines = gavel("verify", problem.name, codes=(0, 1)).output.splitlines()
        faults = [line for line in lines if line.strip().startswith("fault:")]
        for fault in faults:
            print(fault, flush=True)
        target(f"faults of {problem.name}", len(faults), "<=", 0)


def mistakes(work: Path) -> None:
    """For each example mistake: seconds to find it, seconds to shrink it, and the size of the result."""
    for problem in ("pusher", "linkgame", "sokoban"):
        for source in sorted((BUILD / "share/gavel/problems" / problem / "submissions").glob("*/*")):
            if source.parent.name == "accepted":
                continue
            out = work / problem / source.stem
            text = gavel("stress", problem, source, "--out", out, "--seconds", 60, codes=(0, 1)).output
            found = FINDING.search(text)
            if found:
                size = next(out.glob("*.in")).stat().st_size
                finding = f"{found[3]:<4}found {found[1]:>5} s  shrunk {found[2]:>5} s  to {size:>7} bytes"
            else:
                finding = "NOT FOUND"
            print(f"  {problem + '/' + source.name:<44}{finding}", flush=True)
