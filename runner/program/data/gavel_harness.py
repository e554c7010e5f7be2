"""Runs a teacher's harness, so that a student's own main program does no harm when their module is imported.

gavel_harness.txt names the harness, and then the student's files, the main one first. While one of those is imported it
has no input, what it prints is thrown away, and a statement that fails or exits is passed over, unless it is an import
or a definition.
"""
import __future__
import _ast
import builtins
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

FOLDER = os.path.dirname(os.path.abspath(__file__))


class NoInput(BaseException):
    """Ends a statement that asks for input. See let_no_input_through()."""


def let_no_input_through(node: object) -> None:
    """Keeps a loop that asks again after any exception, as with a bare "except:", from catching that one."""
    for field in "body", "orelse", "finalbody", "handlers", "cases":
        for child in getattr(node, field, []):
            let_no_input_through(child)
    if isinstance(node, _ast.Try) and node.handlers:
        model = compile("try: pass\nexcept __no_input__: raise", "", "exec", _ast.PyCF_ONLY_AST)
        node.handlers.insert(0, getattr(model, "body")[0].handlers[0])


class Quiet:
    """Works on the descriptors, since a module may keep sys.stdin.readline for its functions."""

    depth = 0
    stdin = sys.stdin
    real_readline = sys.stdin.readline

    @staticmethod
    def readline(*size: int) -> str:
        """input() calls this too."""
        if Quiet.depth > 0:
            raise NoInput
        return Quiet.real_readline(*size)

    def __enter__(self) -> None:
        sys.stdout.flush()
        self.saved = os.dup(0), os.dup(1)
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        os.close(nothing)
        Quiet.depth += 1
        setattr(Quiet.stdin, "readline", Quiet.readline)

    def __exit__(self, *error: object) -> None:
        sys.stdout.flush()
        for stream, saved in enumerate(self.saved):
            os.dup2(saved, stream)
            os.close(saved)
        Quiet.depth -= 1
        if Quiet.depth == 0:
            delattr(Quiet.stdin, "readline")


class StudentLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        tree = compile(self.get_data(self.path), self.path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
        let_no_input_through(tree)
        setattr(builtins, "__no_input__", NoInput)
        flags = 0
        with Quiet():
            for statement in getattr(tree, "body"):
                code = compile(_ast.Module([statement], []), self.path, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                try:
                    exec(code, vars(module))
                except (Exception, SystemExit, NoInput) as error:
                    if isinstance(statement, (_ast.Import, _ast.ImportFrom, _ast.FunctionDef, _ast.ClassDef)):
                        raise
                    name = os.path.basename(self.path)
                    print(f"{name}: line {statement.lineno} was passed over on import: {error!r}", file=sys.stderr)


class StudentFinder:
    def __init__(self, files: "list[str]") -> None:
        self.files = files

    def find_spec(self, name: str, path: "list[str] | None" = None, _target: object = None) -> "ModuleSpec | None":
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None or spec.origin not in self.files:
            return None
        spec.loader = StudentLoader(name, spec.origin)
        return spec


def listed_files(folder: str) -> "list[str]":
    with open(os.path.join(folder, "gavel_harness.txt"), encoding="utf-8", errors="surrogateescape") as names:
        return [os.path.join(folder, name) for name in names.read().split("\n")]


def main() -> None:
    start, *own = listed_files(FOLDER)
    sys.meta_path.insert(0, StudentFinder(own))  # type: ignore[arg-type]
    sys.argv[0] = start
    sys.path.insert(0, os.path.dirname(start))
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = start
    with open(start, "rb") as source:
        code = compile(source.read(), start, "exec", dont_inherit=True)
    exec(code, vars(module))


if __name__ == "__main__":
    main()
