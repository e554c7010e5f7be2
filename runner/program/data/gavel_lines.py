"""Runs a program, and prints the lines of its own files that it did not reach.

Usage: gavel_lines.py PROGRAM [ARGUMENT...]. traces/line_coverage.hpp has the form of the line.
"""

from __future__ import annotations

import atexit
import dis
import os
import sys
import threading
import types
from typing import Any, Callable

Tracer = Callable[[types.FrameType, str, Any], Any]
FOLDER = os.path.dirname(os.path.abspath(sys.argv[1])) + os.sep
OWN_FILE = __file__
unreached: dict[str, set[int]] = {}


def lines_of(code: types.CodeType) -> set[int]:
    lines = {line for _, line in dis.findlinestarts(code) if line}
    return lines.union(*(lines_of(inner) for inner in code.co_consts if isinstance(inner, types.CodeType)))


def on_line(frame: types.FrameType, _event: str, _argument: Any) -> Tracer:
    unreached[frame.f_code.co_filename].discard(frame.f_lineno)
    return on_line


def on_call(frame: types.FrameType, event: str, argument: Any) -> Tracer | None:
    file = frame.f_code.co_filename
    if not file.startswith(FOLDER) or file == OWN_FILE:
        return None
    # A file's first frame is that of the module, which holds all its code.
    if file not in unreached:
        unreached[file] = lines_of(frame.f_code)
    return on_line(frame, event, argument) if unreached[file] else None


def report() -> None:
    places = [f"{file}:{line}" for file, lines in unreached.items() for line in sorted(lines)]
    os.write(2, os.fsencode("\t".join(["\ngavel-lines", *places]) + " end\n"))


def main() -> None:
    del sys.argv[0]
    with open(sys.argv[0], "rb") as file:
        code = compile(file.read(), sys.argv[0], "exec", dont_inherit=True)
    program = types.ModuleType("__main__")
    program.__file__ = sys.argv[0]
    sys.modules["gavel_lines"], sys.modules["__main__"] = sys.modules["__main__"], program
    atexit.register(report)
    threading.settrace(on_call)
    sys.settrace(on_call)
    exec(code, vars(program))


main()
