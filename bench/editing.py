"""How long a contestant waits after each edit."""
import statistics
import subprocess
import time
from pathlib import Path

from measure import BUILD, empty_cache, figure, run, target
from workload import write

SORTS = """using namespace std;
int main() {
  int n;
  cin >> n;
  vector<int> a(n);
  for (int& x : a) cin >> x;
  sort(a.begin(), a.end());
"""
READS = """using namespace std;
int main() {
  int n, a[100];
  cin >> n;
  for (int i = 0; i < n; i++) cin >> a[i];
"""
STARTS = {
    "bits/stdc++.h": "#include <bits/stdc++.h>\n" + SORTS,
    "iostream and two more": "#include <algorithm>\n#include <iostream>\n#include <vector>\n" + SORTS,
    "iostream": "#include <iostream>\n" + READS,
}
# The right program prints the sum. No experiment explains the first mistake, so every one is tried on it.
MISTAKES = {
    "a wrong formula": "  long long sum = 0;\n  for (int i = 1; i < n; i++) sum += a[i];\n  cout << sum << endl;\n",
    "an overflow": "  int sum = 0;\n  for (int i = 0; i < n; i++) sum += a[i];\n  cout << sum << endl;\n",
}
EDITS = 5


def verdict_and_end(program: Path) -> tuple[float, float]:
    """The seconds until gavel prints the verdict, and until it ends."""
    started = time.perf_counter()
    with subprocess.Popen([BUILD / "gavel", "grade", program], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        verdicts = [time.perf_counter() - started for line in process.stdout if line.startswith("WA ")]
    if len(verdicts) != 1:
        raise SystemExit(f"{program} got no WA")
    return verdicts[0], time.perf_counter() - started


def edit_program(work: Path, includes: str) -> None:
    empty_cache()
    for number, (name, mistake) in enumerate(MISTAKES.items()):
        rounds = []
        for edit in range(EDITS):
            program = write(work / "sol.cpp", f"{STARTS[includes]}{mistake}}}\n// edit {edit}\n")
            rounds.append((run("g++", "-O2", program, "-o", work / "sol").seconds, *verdict_and_end(program)))
        compiling, verdict, end = (statistics.median(column) for column in zip(*rounds[2:]))
        if number == 0:
            figure(f"with {includes}: g++ -O2", compiling, "s")
            figure("the first edit, to the end", rounds[0][2], "s")
            figure("the second, which precompiles the headers", rounds[1][2], "s")
        target(f"{name}, from the third edit: verdict / g++", verdict / compiling, "<=", 0.6)
        target(f"{name}, from the third edit: cause / g++", end / compiling, "<=", 2)


def edits(work: Path) -> None:
    """gavel grade on a small wrong C++ program that changes each time, from an empty cache."""
    write(work / "test/sample-1.in", "3\n1000000000 1000000000 1000000000\n")
    write(work / "test/sample-1.out", "3000000000\n")
    for includes in STARTS:
        edit_program(work, includes)
