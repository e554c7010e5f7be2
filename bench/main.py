"""Runs the benchmarks named as arguments, or the usual ones."""
import os
import sys
import tempfile
from pathlib import Path

import classes
import cluster
import course
import editing
import grading
import kills
import mixed
import searching
import small_inputs
import stressing
import suites

BENCHMARKS = {
    "class": mixed.whole_class,
    "languages": mixed.by_language,
    "per-test": grading.per_test,
    "whole-job": grading.whole_job,
    "edits": editing.edits,
    "compare": grading.comparing,
    "checker": grading.described_checker,
    "scaling": grading.scaling,
    "unchanged": classes.unchanged,
    "small-inputs": small_inputs.cost,
    "stress": stressing.rate,
    "python-stress": stressing.python_rate,
    "described": stressing.described,
    "mistakes": stressing.mistakes,
    "drafts": searching.drafts,
    "contests": searching.contests,
    "margins": stressing.margins,
    "classes": classes.classes,
    "course": course.course,
    "suites": suites.suites,
    "load": classes.load,
    "kills": kills.kills,
    "cluster": cluster.efficiency,
    "queue": cluster.queue,
}
ONLY_BY_NAME = {"mistakes", "drafts", "contests", "margins", "classes", "course", "suites", "load", "kills", "cluster",
                "queue"}


def main() -> None:
    names = sys.argv[1:] or [name for name in BENCHMARKS if name not in ONLY_BY_NAME]
    if not set(names) <= set(BENCHMARKS):
        raise SystemExit("usage: scripts/bench [" + " | ".join(BENCHMARKS) + "]...")
    with tempfile.TemporaryDirectory(prefix="gavel-bench-") as folder:
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        for name in names:
            print(f"{name}: {BENCHMARKS[name].__doc__}", flush=True)
            with tempfile.TemporaryDirectory(dir=folder) as work:
                BENCHMARKS[name](Path(work))


if __name__ == "__main__":
    main()
