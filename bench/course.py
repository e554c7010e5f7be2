"""A course from its export to its gradebook, at two sizes."""
import csv
import zipfile
from pathlib import Path

from measure import empty_cache, figure, gavel
from workload import write_tests

COURSE = """\
submissions: export.zip
roster: worksheet.csv
deadline: 2026-03-01 23:59
late: {penalty: 10%, per: day}
problems:
  sum: {path: tests, points: 8, per_test_score: true}
  total: {path: tests, points: 12}
overrides: [{id: 1001, problem: sum, score: 5}]
reports: {gradebook: upload.csv, html: report.html, feedback: pages, moodle_feedback: feedback.zip}
no_explain: true
jobs: 2
"""
SOURCE = """\
// by {who}
#include <stdio.h>
int main(void) {{ long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\\n", a {sign} b); }}
"""


def write_class(work: Path, students: int) -> None:
    """One in ten is absent, one in seven late, and one in three wrong. No two sources are the same."""
    with zipfile.ZipFile(work / "export.zip", "w") as export, (work / "worksheet.csv").open("w") as worksheet:
        rows = csv.writer(worksheet)
        rows.writerow(["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Grade can be changed",
                       "Last modified (submission)", "Last modified (grade)", "Feedback comments"])
        for number in range(students):
            name, absent = f"Student {number}", number % 10 == 0
            time = "Monday, 2 March 2026, 9:00 AM" if number % 7 == 0 else "Sunday, 1 March 2026, 9:00 PM"
            rows.writerow([f"Participant {1000 + number}", name, "", "", "20.00", "Yes",
                           "-" if absent else time, "-", ""])
            for problem in () if absent else ("sum", "total"):
                export.writestr(f"{name}_{1000 + number}_assignsubmission_file/{problem}.c",
                                SOURCE.format(who=f"{name}, {problem}", sign="-" if number % 3 == 0 else "+"))


def course(work: Path) -> None:
    """Two problems of 10 tests in C, with a worksheet, a gradebook, the report and the feedback pages."""
    write_tests(work / "tests", 10)
    (work / "course.yaml").write_text(COURSE)
    for students in (200, 2000):
        write_class(work, students)
        empty_cache()
        for name in ("empty cache", "again"):
            result = gavel("grade", work / "course.yaml", watch_memory=True)
            figure(f"{students} students, {name}", result.seconds, "s")
            figure(f"{students} students, {name}: gavel's peak memory", result.peak_mb, "MB")
