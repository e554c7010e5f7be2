"""Calls a DMOJ checker's check(), and gives its verdict as a CMS checker does.

Usage: dmoj_check.py INPUT ANSWER OUTPUT POINTS [NAME=VALUE...] [--batch-goes-on]

The flag says that more cases of the batch follow. DMOJ skips those if this one does not pass, so that earns nothing.
"""

import ast
import contextlib
import functools
import inspect
import os
import re
import runpy
import sys
import types
from pathlib import Path
from typing import Any, Callable, NoReturn, Optional, Union

# What else DMOJ tells a checker.
UNTOLD = ("submission_source", "submission_language", "execution_time", "case_position", "batch", "binary_data",
          "problem_id", "case", "result")


class CheckerResult:
    def __init__(self, passed: bool, points: float, feedback: Optional[str] = None,
                 extended_feedback: Optional[str] = None) -> None:
        self.passed = passed
        self.points = points
        self.message = "\n\n".join(text for text in (feedback, extended_feedback) if text)


def as_bytes(text: Union[str, bytes]) -> bytes:
    return text.encode() if isinstance(text, str) else bytes(text)


def as_text(data: Union[str, bytes], errors: str = "strict") -> str:
    return data if isinstance(data, str) else data.decode(errors=errors)


def provide(name: str, **members: Any) -> None:
    """Stands in for one of DMOJ's own modules."""
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(members, __path__=[])
    package, _, last = name.rpartition(".")
    if package:
        setattr(sys.modules[package], last, sys.modules[name])


def lines_of(text: Union[str, bytes]) -> list[bytes]:
    return re.split(b"[\r\n]", as_bytes(text))


def standard(process_output: bytes, judge_output: bytes, **_: Any) -> bool:
    got, wanted = ([line.split() for line in lines_of(text) if line.split()] for text in (process_output, judge_output))
    return got == wanted


def identical(process_output: bytes, judge_output: bytes, **_: Any) -> Union[bool, CheckerResult]:
    return process_output == judge_output or CheckerResult(False, 0)


def rstripped(process_output: bytes, judge_output: bytes, filter_new_line: bool = False, **_: Any) -> bool:
    got, wanted = ([line.rstrip() for line in lines_of(text) if line or not filter_new_line]
                   for text in (process_output, judge_output))
    return got == wanted


def floats(process_output: bytes, judge_output: bytes, precision: int = 6, error_mode: str = "default",
           **_: Any) -> bool:
    most: float = 10 ** -int(precision)
    modes: dict[str, Callable[[float, float], bool]] = {
        "absolute": lambda a, b: abs(a - b) <= most,
        "relative": lambda a, b: b * (1 - most) <= a <= b * (1 + most) or b * (1 + most) <= a <= b * (1 - most),
        "default": lambda a, b: abs(a - b) <= most or (abs(b) >= most and abs(1 - a / b) <= most)}
    is_close = modes[error_mode]

    def agree(word: bytes, wanted_word: bytes) -> bool:
        try:
            return is_close(float(word), float(wanted_word))
        except ValueError:
            return word == wanted_word

    got, wanted = ([line.split() for line in lines_of(text) if line] for text in (process_output, judge_output))
    return list(map(len, got)) == list(map(len, wanted)) and all(all(map(agree, *pair)) for pair in zip(got, wanted))


def provide_modules() -> None:
    """problem/formats/dmoj.cpp refuses a checker that imports any other."""
    for package in ("dmoj", "dmoj.utils", "dmoj.checkers"):
        provide(package)
    provide("dmoj.result", CheckerResult=CheckerResult)
    provide("dmoj.error", InternalError=RuntimeError)
    provide("dmoj.utils.unicode", utf8bytes=as_bytes, utf8text=as_text)
    provide("dmoj.checkers._checker", standard=standard)
    for check in (standard, identical, rstripped, floats):
        provide("dmoj.checkers." + check.__name__, check=check)
    provide("dmoj.checkers.floatsabs", check=functools.partial(floats, error_mode="absolute"))
    provide("dmoj.checkers.floatsrel", check=functools.partial(floats, error_mode="relative"))


def untold(name: str) -> object:
    """A value whose use ends the checker, even one that catches every exception."""
    def refuse(*_: object) -> NoReturn:
        print(f"DMOJ's argument {name} is not supported", file=sys.stderr, flush=True)
        os._exit(2)

    uses = "getattr getitem iter contains len bool int float index str bytes hash eq ne lt le gt ge"
    arithmetic = [side + word for word in "add sub mul truediv floordiv mod".split() for side in ("", "r")]
    return type(name, (), {f"__{use}__": refuse for use in uses.split() + arithmetic})()


def value_of(text: str) -> Any:
    with contextlib.suppress(ValueError, SyntaxError):
        return ast.literal_eval(text.capitalize() if text in ("true", "false") else text)
    return text


def main() -> None:
    provide_modules()
    judge_input, answer, output = (Path(name).read_bytes() for name in sys.argv[1:4])
    full = float(sys.argv[4])
    options = {name: value_of(value) for name, _, value in (word.partition("=") for word in sys.argv[5:])}
    batch_goes_on = options.pop("--batch-goes-on", None) is not None
    own = Path(__file__)
    others = [file for file in sorted(own.parent.glob("*.py")) if file != own]
    checker = max(others, key=lambda file: b"def check(" in file.read_bytes())
    with contextlib.redirect_stdout(sys.stderr):
        check = runpy.run_path(str(checker))["check"]
        wanted = inspect.getfullargspec(check)
        for name in UNTOLD:
            if wanted.varkw or name in wanted.args[2:] + wanted.kwonlyargs:
                options.setdefault(name, untold(name))
        try:
            result = check(output, answer, judge_input=judge_input, point_value=full, **options)
        except UnicodeDecodeError:
            result = CheckerResult(False, 0, "the output is not UTF-8")
    if not isinstance(result, CheckerResult):
        result = CheckerResult(bool(result), full if result else 0)
    share = max(result.points / full, 0) if full > 0 else float(result.passed)
    print(min(share, 1) if result.passed or (share < 1 and not batch_goes_on) else 0)
    print(result.message, file=sys.stderr)


if __name__ == "__main__":
    main()
