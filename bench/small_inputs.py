"""What it costs to find a small failing input for each rejected program."""
from pathlib import Path

from measure import Word, figure, gavel, side_by_side, target
from workload import write

MEDIAN = """#include <stdio.h>
/* {number} */
int main(void) {{
  int a, b, c;
  if (scanf("%d %d %d", &a, &b, &c) != 3) return 1;
  printf("%d\\n", {answer});
}}
"""
RIGHT = "(a - b) * (c - a) >= 0 ? a : (b - a) * (c - b) >= 0 ? b : c"
COMMON_MISTAKES = ("(a - b) * (c - a) > 0 ? a : (b - a) * (c - b) > 0 ? b : c", "(a + b + c) / 3", "b",
                   "a > b ? (b > c ? b : c) : (a > c ? a : c)")
# The search spends all its runs on this one.
WRONG_ON_ONE_TEST = f"a == 713 ? 0 : {RIGHT}"
PROGRAMS = 20


def cost(work: Path) -> None:
    """The time that small failing inputs add to a grading with one job, whose builds are kept."""
    write(work / "median/input.spec", "a, b, c: -1000..1000\n")
    for number, values in enumerate([(713, 40, 15), (8, 8, 30), (90, 17, 99), (64, 20, 77), (5, 3, 60)]):
        write(work / f"median/{number}.in", " ".join(map(str, values)) + "\n")
        write(work / f"median/{number}.ans", f"{sorted(values)[1]}\n")
    model = write(work / "model.c", MEDIAN.format(number="model", answer=RIGHT))
    for name, answers in (("common mistakes", COMMON_MISTAKES), ("no small input fails", [WRONG_ON_ONE_TEST])):
        for number in range(PROGRAMS):
            write(work / f"class/s{number}.c", MEDIAN.format(number=number, answer=answers[number % len(answers)]))
        job: list[Word] = ["grade", work / "median", work / "class", "--solution", model, "--jobs", 1,
                           "--json", work / "results.json"]
        gavel(*job)
        on, off, again = side_by_side(3, lambda: gavel(*job, "--rejudge").seconds,
                                      lambda: gavel(*job, "--rejudge", "--no-small-inputs").seconds,
                                      lambda: gavel(*job).seconds)
        target(f"{name}: seconds for each rejected C program", (on - off) / PROGRAMS, "<=", 0.3)
        figure(f"{name}: the whole grading again", again, "s")
