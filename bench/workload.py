"""The job that most measures use: C++ submissions for a + b, on tiny tests."""
import uuid
from pathlib import Path

SOLUTION = """#include <bits/stdc++.h>
using namespace std;
int main() {
  long long a, b;
  cin >> a >> b;
  cout << a + b << endl;
}
"""


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_tests(folder: Path, count: int) -> Path:
    for test in range(count):
        write(folder / f"{test:04}.in", f"{test} {7 * test}\n")
        write(folder / f"{test:04}.ans", f"{8 * test}\n")
    return folder


def write_submissions(folder: Path, count: int, new: bool = False) -> Path:
    """Ten different sources, repeated as needed. With `new`, ones that no cache has seen."""
    mark = uuid.uuid4().hex if new else ""
    for number in range(count):
        write(folder / f"s{number:04}.cpp", f"{SOLUTION}// {number % 10} {mark}\n")
    return folder


def write_metadata(folder: Path, version: str) -> None:
    """What a peer needs of a Kattis package, besides tests and submissions."""
    legacy = version == "legacy"
    limits = "" if legacy else "limits:\n  time_limit: 1.0\n"
    write(folder / "problem.yaml", f"problem_format_version: {version}\nname: Sum\nuuid: {uuid.uuid4()}\n{limits}")
    write(folder / ("problem_statement" if legacy else "statement") / "problem.en.tex", "\\problemname{Sum}\n")
    write(folder / "input_validators/any.py", "#!/usr/bin/env python3\nraise SystemExit(42)\n")


def write_package(folder: Path, version: str) -> Path:
    """The 10 x 200 job as a Kattis package."""
    write_metadata(folder, version)
    write_tests(folder / "data/secret", 200)
    write_submissions(folder / "submissions/accepted", 10, new=True)
    return folder
