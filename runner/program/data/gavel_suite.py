"""What the adapters for Python's frameworks share. Import it before the framework.

An adapter runs the cases whose ids are the lines of .gavel-cases, and adds an XML element to .gavel-report for each as
it ends. With the argument "list" it lists all cases, and those lines name the modules that are missing.
"""
from __future__ import annotations

import builtins
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

import gavel_harness

# No file of the student's may stand in for a module that the framework needs.
sys.path.pop(0)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn

FOLDER = os.getcwd()
LISTS = sys.argv[1:] == ["list"]
with open(".gavel-cases", encoding="utf-8", errors="surrogateescape") as lines:
    WANTED = lines.read().split("\n")[:-1]
OWN_FILES = gavel_harness.listed_files(FOLDER)[1:] if os.path.exists("gavel_harness.txt") else []
REPORT = os.open(".gavel-report", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
ESCAPES = {ord(character): f"&#{ord(character)};" for character in '&<"\t\r\n'} | {0: ""}
LONGEST_MESSAGE = 4000
REAL_INPUT = builtins.input


def report(**fields: object) -> None:
    pairs = (f'{key}="{str(value).translate(ESCAPES)}"' for key, value in fields.items() if value is not None)
    os.write(REPORT, f"<case {' '.join(pairs)}/>\n".encode("utf-8", "backslashreplace"))


def report_listed(case: str, name: str, function: object, is_off: bool) -> None:
    is_hidden = hasattr(function, "__hide_errors__")
    report(id=case, name=name, off=is_off or None, weight=getattr(function, "__weight__", None),
           visibility="hidden" if is_hidden else getattr(function, "__visibility__", None))


def describe(error: BaseException) -> str:
    import traceback
    return "".join(traceback.format_exception_only(type(error), error))[:LONGEST_MESSAGE].strip()


def show_traceback(error: BaseException) -> None:
    import traceback
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)[-20:]
              if frame.filename.startswith(FOLDER) and not os.path.basename(frame.filename).startswith("gavel_")]
    text = "Traceback (most recent call last):\n" + "".join(traceback.format_list(frames)) + describe(error) + "\n"
    os.write(2, text.encode("utf-8", "backslashreplace"))


def mistake_in_suite(error: BaseException) -> str | None:
    """The place of a misspelt name in the suite's own code, which no solution could have made right."""
    import re
    import traceback
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    file = frame.f_code.co_filename
    if type(error) not in (NameError, AttributeError) or not file.startswith(FOLDER):
        return None
    # Before Python 3.10, only the message has the name.
    said = re.match(r"(?:name|'(\w+)' object has no attribute) '(\w+)'", str(error))
    if not said or os.path.relpath(file, FOLDER) not in test_files():
        return None
    owner, name = said.groups()
    if owner:
        test_class = type(frame.f_locals.get("self", frame))
        is_certain = name.startswith("assert") and owner == test_class.__name__
    else:
        import ast
        with open(file, "rb") as source:
            tree = ast.dump(ast.parse(source.read()))
        # The file might give the name a value if it has it anywhere else, or takes names from outside.
        tree = tree.replace(f"Name(id={name!r}, ctx=Load())", "")
        givers = rf"'({re.escape(name)}|exec|globals|locals|vars|builtins|__dict__)['.]|name='\*'"
        is_certain = type(error) is NameError and not re.search(givers, tree)
    return f"{os.path.relpath(file, FOLDER)}:{line}" if is_certain else None


def report_end(case: str, error: BaseException | None, is_failure: bool = False, function: object = None) -> None:
    """The case is "" for an error outside any. `is_failure` says that the error is a failed assertion."""
    score = getattr(function, "__score__", None)
    weight = getattr(function, "__weight__", 0)
    share = max(score, 0) / weight if score is not None and score < weight else None
    if error is None and share is None:
        report(id=case, passed=True)
    elif error is None:
        report(id=case, failure=f"the case gives {score} of its {weight} points", share=share)
    elif is_failure:
        report(id=case, failure=describe(error), share=share)
    else:
        show_traceback(error)
        mistake = mistake_in_suite(error) if function and error.__traceback__ else None
        report(id=case, error=describe(error), share=share, mistake=mistake)


def test_files() -> list[str]:
    if not LISTS:
        return sorted({case.split("::")[0] for case in WANTED})
    paths = (os.path.join(folder, name) for folder, _, names in os.walk(FOLDER) for name in names
             if name.endswith(".py") and (name.lower().startswith("test") or name.lower().endswith("test.py")))
    return sorted(os.path.relpath(path) for path in paths if path not in OWN_FILES and "conftest" not in path)


class StandIn:
    """Anything of the solution, while cases are listed. It refuses a use on which their number could depend."""

    def __getattr__(self, name: str) -> StandIn:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **keywords: object) -> StandIn:
        return StandIn()

    def __mro_entries__(self, _bases: object) -> tuple[type, ...]:
        return ()

    def __iter__(self) -> NoReturn:
        raise TypeError("this needs a value of the solution's")

    __bool__ = __len__ = __iter__
    __getitem__ = __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __neg__ = __call__


class StandInFinder:
    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name.split(".")[0] in WANTED else None  # type: ignore

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        setattr(module, "__getattr__", lambda name: getattr(StandIn(), name))


class SuiteFinder(gavel_harness.StudentFinder):
    def find_spec(self, name: str, path: list[str] | None = None, _target: object = None) -> ModuleSpec | None:
        """A case that has replaced the input or the output means to run the student's script."""
        is_plain = builtins.input is REAL_INPUT and sys.stdin is sys.__stdin__ and sys.stdout is sys.__stdout__
        return super().find_spec(name, path) if is_plain else None


def marker(attribute: str) -> Callable[..., Any]:
    def mark(function: Any, values: tuple[object, ...]) -> Any:
        setattr(function, attribute, values[0] if values else True)
        return function
    return lambda *values, **_keywords: lambda function: mark(function, values)


def with_setter(keyword: str, attribute: str, mark: Callable[..., Any]) -> Callable[..., Any]:
    """A decorator that also hands the case a function with which to set a value."""
    def wrap(function: Any) -> Any:
        import functools

        @functools.wraps(function)
        def wrapper(*arguments: object) -> object:
            return function(*arguments, **{keyword: lambda value: setattr(wrapper, attribute, value)})
        return wrapper
    return lambda *values, **keywords: lambda function: mark(*values, **keywords)(wrap(function))


def supply_gradescope_utils() -> None:
    """Gradescope's own package expects Gradescope's folders."""
    module = ModuleType("gradescope_utils")
    names = vars(module)
    for name in "weight", "visibility", "number", "tags", "hide_errors":
        names[name] = marker(f"__{name}__")
    names["partial_credit"] = with_setter("set_score", "__score__", names["weight"])
    names["leaderboard"] = with_setter("set_leaderboard_value", "__leaderboard_value__", names["tags"])
    names["check_submitted_files"] = lambda paths, base=None: [
        path for path in paths if not os.path.isfile(os.path.join(FOLDER, path))]
    names["JSONTestRunner"] = None
    for part in "", ".decorators", ".files", ".json_test_runner":
        sys.modules["gradescope_utils"] = sys.modules["gradescope_utils.autograder_utils" + part] = module


def start() -> None:
    """Call it once the framework is imported."""
    supply_gradescope_utils()
    sys.path[:0] = [os.path.join(FOLDER, name) if name else FOLDER for name in ("", "src", "include")]
    sys.meta_path.insert(0, SuiteFinder(OWN_FILES))  # type: ignore[arg-type]
    sys.meta_path.append(StandInFinder())
    del sys.argv[1:]


def finish() -> NoReturn:
    """Waits for no thread that the solution has left running."""
    try:
        sys.stdout.flush()
    finally:
        os._exit(0)
