"""Runs a program that was too slow or too large, and prints where it is every few milliseconds.

Usage: gavel_sampler.py MEMORY_MIB PROGRAM [ARGUMENT...]. traces/stack_samples.hpp has the form of the lines.
"""

from __future__ import annotations

import os
import resource
import signal
import sys
import time
import types
from typing import Any

SHOWN_FRAMES = 8
DEEP = 50_000
SAMPLES_PER_PACE = 50
IDLE_CHECK = 0.25
READS_IN_VAIN = 50
TIMED_STEPS = 60


def count_reads() -> int:
    try:
        with open("/proc/self/io", "rb") as counts:
            return int(counts.read().split(b"syscr:")[1].split()[0])
    except (OSError, IndexError):
        return 0


def count_pauses() -> int:
    """A program that only waits for a processor has not given one up of its own accord."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


def is_at_end() -> bool:
    try:
        return os.lseek(0, 0, os.SEEK_CUR) >= os.fstat(0).st_size
    except OSError:
        return False


def line_of(frame: types.FrameType) -> int:
    """The jump back to a loop's start may have no line, and then takes that of the instruction before it."""
    if frame.f_lineno:
        return frame.f_lineno
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return lines[-1] if lines else frame.f_code.co_firstlineno


def places_of(frame: types.FrameType | None) -> tuple[str, ...]:
    places: list[str] = []
    while frame is not None and len(places) < SHOWN_FRAMES:
        places.append(f"{frame.f_code.co_filename}:{line_of(frame)}")
        frame = frame.f_back
    return tuple(places)


class LineTimer:
    """Times the next few lines that a program runs.

    Python handles a signal only at a call or at a loop's end. So a slow `x in items` is not seen where it stands, but
    in whatever loop or function comes after it.
    """

    def __init__(self, frame: types.FrameType | None) -> None:
        self.times: dict[tuple[str, ...], float] = {}
        self.places: tuple[str, ...] = ()
        self.steps = 0
        self.since = 0.0
        for _ in range(SHOWN_FRAMES):
            if frame is not None:
                frame.f_trace, frame = self.on_step, frame.f_back
        sys.settrace(self.on_step)

    def on_step(self, frame: types.FrameType, event: str, _argument: object) -> Any:
        if self.places:
            self.times[self.places] = self.times.get(self.places, 0) + time.process_time() - self.since
        self.places = places_of(frame.f_back if event == "return" else frame)
        self.steps += 1
        if self.steps >= TIMED_STEPS:
            sys.settrace(None)
        self.since = time.process_time()
        # The signal may have been handled in here, and then the frame belongs to a newer timer.
        return self.on_step if event == "call" else frame.f_trace

    def slow_line(self) -> tuple[str, ...] | None:
        """The places of a line that took most of the time, and far longer than timing it does."""
        total = sum(self.times.values())
        slowest = max(self.times, key=self.times.__getitem__, default=())
        return slowest if total > self.steps * 5e-6 and self.times[slowest] > total / 2 else None


class Sampler:
    def __init__(self) -> None:
        self.pace = 0.004
        self.samples = 0
        self.timer: LineTimer | None = None
        self.reads = count_reads()
        self.pauses = count_pauses()
        self.cpu_at_sample = self.cpu_at_check = time.process_time()
        self.main_thread = next(iter(sys._current_frames()))

    def start(self) -> None:
        signal.signal(signal.SIGPROF, self.on_cpu_time)
        signal.signal(signal.SIGALRM, self.on_wall_time)
        signal.setitimer(signal.ITIMER_PROF, self.pace)
        signal.setitimer(signal.ITIMER_REAL, IDLE_CHECK, IDLE_CHECK)

    def on_cpu_time(self, _number: int, frame: types.FrameType | None) -> None:
        sys.settrace(None)
        while frame is not None and frame.f_code.co_filename == __file__ and frame.f_back is not None:
            frame = frame.f_back
        slow_line = self.timer.slow_line() if self.timer else None
        self.print_sample("run", time.process_time() - self.cpu_at_sample, frame, slow_line)
        self.cpu_at_sample = time.process_time()
        self.samples += 1
        if self.samples % SAMPLES_PER_PACE == 0:
            self.pace *= 2
        signal.setitimer(signal.ITIMER_PROF, self.pace)
        if sys.implementation.name == "cpython" and len(sys._current_frames()) == 1:
            self.timer = LineTimer(frame)

    def on_wall_time(self, _number: int, frame: types.FrameType | None) -> None:
        now = time.process_time()
        if now - self.cpu_at_check < IDLE_CHECK / 50 and count_pauses() > self.pauses:
            self.print_sample("wait", IDLE_CHECK, frame)
        self.cpu_at_check = now
        self.pauses = count_pauses()

    def print_sample(self, event: str, seconds: float, frame: types.FrameType | None,
                     slow_line: tuple[str, ...] | None = None) -> None:
        # A program that starts a thread does so for its larger stack, and works there.
        for thread, other in sys._current_frames().items():
            if thread != self.main_thread:
                frame = other
        places = slow_line or places_of(frame)
        depth = 0
        while frame is not None and depth < DEEP:
            frame = frame.f_back
            depth += 1
        reads, self.reads = self.reads, count_reads()
        ended = self.reads - reads > READS_IN_VAIN and is_at_end()
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        head = f"\ngavel-sample {event} {int(seconds * 1e6)} {memory} {int(depth == DEEP)} {int(ended)}"
        os.write(2, os.fsencode("\t".join([head, *places]) + "\n"))


def main() -> None:
    limit = int(sys.argv[1]) << 20
    del sys.argv[:2]
    with open(sys.argv[0], "rb") as file:
        source = file.read()
    # One huge allocation leaves no time for a sample. Under this limit it fails, with a traceback. But so would a
    # thread's stack.
    if b"thread" not in source and sys.implementation.name == "cpython":
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
    program = types.ModuleType("__main__")
    program.__file__ = sys.argv[0]
    code = compile(source, sys.argv[0], "exec", dont_inherit=True)
    sys.modules["gavel_sampler"], sys.modules["__main__"] = sys.modules["__main__"], program
    Sampler().start()
    exec(code, vars(program))


main()
