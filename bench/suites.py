"""A class on a suite of 20 cases in each framework, beside a plain loop that runs each student's whole suite once."""
import os
import resource
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from measure import empty_cache, figure, gavel, run, target

STUDENTS = int(os.environ.get("STUDENTS", 100))
CASES = range(20)
PYTHON = "/usr/bin/python3"
JUNIT4 = "/usr/share/java/junit4.jar:."
JUNIT5 = "/usr/share/java/junit-platform-console-standalone.jar:."
COMPILE = ["g++", "-std=gnu++20", "-O2", "twice_test.cpp", "-o", "suite"]


@dataclass
class Framework:
    suite_file: str
    head: str
    case: str  # {0} stands for its number
    end: str
    commands: list[list[str]]


# WRONG is the greatest argument for which the function is wrong.
SOLUTIONS = {
    ".py": ("twice.py", "def twice(n):\n    return 2 * n if n > WRONG else -1\n# STUDENT\n"),
    ".java": ("Twice.java", "class Twice { static int twice(int n) { return n > WRONG ? 2 * n : -1; } } // STUDENT\n"),
    ".cpp": ("twice.h", "inline int twice(int n) { return n > WRONG ? 2 * n : -1; } // STUDENT\n"),
}
FRAMEWORKS = {
    "unittest": Framework(
        "twice_test.py", "import unittest\nfrom twice import twice\nclass Twice(unittest.TestCase):\n",
        "    def test_{0}(self):\n        self.assertEqual(twice({0}), 2 * {0})\n", "",
        [[PYTHON, "-m", "unittest", "twice_test"]]),
    "pytest": Framework(
        "twice_test.py", "from twice import twice\n", "def test_{0}():\n    assert twice({0}) == 2 * {0}\n", "",
        [[PYTHON, "-m", "pytest"]]),
    "junit4": Framework(
        "TwiceTest.java", "import org.junit.*;\npublic class TwiceTest {\n",
        "  @Test public void test{0}() {{ Assert.assertEquals(2 * {0}, Twice.twice({0})); }}\n", "}\n",
        [["javac", "-cp", JUNIT4, "TwiceTest.java"],
         ["java", "-cp", JUNIT4, "org.junit.runner.JUnitCore", "TwiceTest"]]),
    "junit5": Framework(
        "TwiceTest.java", "import org.junit.jupiter.api.*;\nclass TwiceTest {\n",
        "  @Test void test{0}() {{ Assertions.assertEquals(2 * {0}, Twice.twice({0})); }}\n", "}\n",
        [["javac", "-cp", JUNIT5, "TwiceTest.java"],
         ["java", "-cp", JUNIT5, "org.junit.platform.console.ConsoleLauncher", "-c", "TwiceTest"]]),
    "googletest": Framework(
        "twice_test.cpp", '#include <gtest/gtest.h>\n#include "twice.h"\n',
        "TEST(Twice, Of{0}) {{ EXPECT_EQ(twice({0}), 2 * {0}); }}\n", "",
        [[*COMPILE, "-lgtest_main", "-lgtest"], ["./suite"]]),
    "catch2": Framework(
        "twice_test.cpp", '#include <catch2/catch.hpp>\n#include "twice.h"\n',
        'TEST_CASE("of {0}") {{ REQUIRE(twice({0}) == 2 * {0}); }}\n', "",
        [[*COMPILE, "-lCatch2WithMain"], ["./suite"]]),
}


def cpu_seconds(work: Callable[[], object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def measure(name: str, framework: Framework, work: Path) -> None:
    """Three students in ten fail four cases each."""
    suite = framework.head + "".join(framework.case.format(case) for case in CASES) + framework.end
    write(work / "twice" / framework.suite_file, suite)
    file, solution = SOLUTIONS[Path(framework.suite_file).suffix]
    wrong = [student % 10 in (1, 4, 8) for student in range(STUDENTS)]
    for student, is_wrong in enumerate(wrong):
        text = solution.replace("WRONG", "3" if is_wrong else "-1").replace("STUDENT", str(student))
        write(work / "class" / f"student{student}" / file, text)
        write(work / "plain" / str(student) / file, text)
        write(work / "plain" / str(student) / framework.suite_file, suite)

    def plain_loop() -> None:
        for student, is_wrong in enumerate(wrong):
            for command in framework.commands:
                fails = is_wrong and command is framework.commands[-1]
                run(*command, codes=range(1, 5) if fails else (0,), cwd=work / "plain" / str(student))

    def grade() -> None:
        output = gavel("grade", work / "twice", work / "class", "--per-test-score").output
        if f"{wrong.count(False)} AC, {wrong.count(True)} WA" not in output:
            raise SystemExit(output)

    empty_cache()
    plain, graded = cpu_seconds(plain_loop), cpu_seconds(grade)
    figure(f"{name}: the plain loop", plain, "CPU s")
    figure(f"{name}: gavel, from an empty cache", graded, "CPU s")
    target(f"{name}: gavel / the plain loop", graded / plain, "<=", 3)


def suites(work: Path) -> None:
    """A class on 20 cases in each framework. The variables STUDENTS and FRAMEWORKS choose a smaller one, or fewer."""
    os.environ["PATH"] = f"{Path(PYTHON).parent}:{os.environ['PATH']}"
    for name in os.environ.get("FRAMEWORKS", " ".join(FRAMEWORKS)).split():
        measure(name, FRAMEWORKS[name], work / name)
