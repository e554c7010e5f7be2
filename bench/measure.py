"""Running and timing commands, and printing figures beside their targets."""
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

BUILD = Path(__file__).resolve().parent.parent / "build"
Word = str | Path | int


@dataclass
class Run:
    seconds: float
    peak_mb: float  # of the command's own process, sampled; its children are not counted
    output: str


def peak_kib(pid: int) -> int:
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:
        return 0
    return max((int(line.split()[1]) for line in lines if line.startswith("VmHWM:")), default=0)


def run(*command: Word, codes: Sequence[int] = (0,), watch_memory: bool = False, cwd: Path | None = None) -> Run:
    """Runs a command to its end. An exit code outside `codes` ends the benchmark: a failed run has no time."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL, stdout=output,
                                   stderr=subprocess.STDOUT, cwd=cwd)
        peak = 0
        while watch_memory and process.poll() is None:
            peak = max(peak, peak_kib(process.pid))
            time.sleep(0.005)
        code = process.wait()
        seconds = time.perf_counter() - started
        output.seek(0)
        text = output.read().decode(errors="replace")
    if code not in codes:
        raise SystemExit(f"{command[0]} exited with {code}:\n{text[-2000:]}")
    return Run(seconds, peak * 1024 / 1e6, text)


def gavel(*arguments: Word, codes: Sequence[int] = (0,), watch_memory: bool = False) -> Run:
    return run(BUILD / "gavel", *arguments, codes=codes, watch_memory=watch_memory)


def empty_cache() -> None:
    shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)


def side_by_side(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The median of each measure. They take turns, so that a change in the machine's speed touches all alike."""
    samples = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples)]


def figure(name: str, value: float, unit: str) -> None:
    print(f"  {name:<62}{value:>10.3f} {unit}", flush=True)


def target(name: str, value: float, relation: str, bound: float) -> None:
    met = value <= bound if relation == "<=" else value >= bound
    print(f"  {name:<62}{value:>10.3f}   target {relation} {bound:g}: {'met' if met else 'MISSED'}", flush=True)


def skipped(name: str) -> None:
    print(f"  {name}: skipped, as it is not on the PATH", flush=True)
