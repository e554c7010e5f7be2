"""Grading through a nats-server on loopback: what it costs, and how much it can carry."""
import contextlib
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from typing import Iterator

from classes import PUZZLES
from measure import BUILD, Word, empty_cache, figure, gavel, skipped, target

SERVER = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")


@contextlib.contextmanager
def service(work: Path, name: str, *command: Word) -> Iterator[str]:
    """Keeps a program running, with a cache of its own. Yields its log once that says it is ready."""
    log = work / f"{name}.log"
    with log.open("wb") as output, subprocess.Popen([str(word) for word in command], stdout=output, stderr=output,
                                                    env={**os.environ, "XDG_CACHE_HOME": str(work / name)}) as process:
        try:
            while "is ready" not in log.read_text():
                if process.poll() is not None:
                    raise SystemExit(f"{name} ended:\n{log.read_text()}")
                time.sleep(0.01)
            yield log.read_text()
        finally:
            process.terminate()


@contextlib.contextmanager
def server(work: Path) -> Iterator[str]:
    """Yields its URL."""
    with service(work, "server", str(SERVER), "-js", "-a", "127.0.0.1", "-p", -1, "-sd", work / "server") as log:
        yield "nats://" + re.findall(r"client connections on (\S+)", log)[0]


def verdicts(results: Path) -> list[tuple[str, str]]:
    return [(entry["path"], entry["verdict"]) for entry in json.loads(results.read_bytes())["submissions"]]


def efficiency(work: Path) -> None:
    """The demo class 50 times over, from empty caches: 2 workers of one job each, beside --jobs 2."""
    if SERVER is None:
        return skipped("nats-server")
    for copy in range(50):
        for student in (BUILD / "demo/class").iterdir():
            shutil.copytree(student, work / "class" / f"{student.name}-{copy}")
    job: list[Word] = ["grade", ",".join(PUZZLES), work / "class"]
    empty_cache()
    local = gavel(*job, "--jobs", 2, "--json", work / "local.json", codes=(0, 3)).seconds
    with server(work) as url, contextlib.ExitStack() as workers:
        for name in ("first", "second"):
            workers.enter_context(service(work, name, BUILD / "gavel", "worker", "--cluster", url, "--jobs", 1))
        remote = gavel(*job, "--cluster", url, "--json", work / "remote.json", codes=(0, 3)).seconds
    expected = verdicts(work / "local.json")
    figure(f"{len(expected)} submissions, --jobs 2", local, "s")
    figure("on 2 workers", remote, "s")
    figure("a worker's time for one submission", 2 * remote / len(expected), "s")
    target("verdicts that differ", len(set(expected) - set(verdicts(work / "remote.json"))), "<=", 0)
    target("the workers' speed / local speed", local / remote, ">=", 0.8)


def queue(work: Path) -> None:
    """One grading of 20,000 different sources, on 4 workers whose judging takes no time."""
    if SERVER is None:
        return skipped("nats-server")
    count = 20000
    source = (BUILD / "demo/class/student-a/pusher.cpp").read_text()
    (work / "class").mkdir()
    for number in range(count):
        (work / "class" / f"{number}.cpp").write_text(f"{source}// {number}\n")
    with server(work) as url, contextlib.ExitStack() as workers:
        for number in range(4):
            workers.enter_context(service(work, f"worker-{number}", BUILD / "bench/bench-instant-worker", url))
        result = gavel("grade", "pusher", work / "class", "--cluster", url, "--require-ac", watch_memory=True)
    figure("jobs a second, over the whole command", count / result.seconds, "/s")
    figure("the grading's peak memory", result.peak_mb, "MB")
