"""The adapter for lists of calls: see gavel_suite.py. A case is "FILE::LINE". It reports what each call returns, prints
or raises, and knows nothing of what is expected."""
from __future__ import annotations

import gavel_suite as suite

import ast
import io
import sys
from types import ModuleType

import gavel_harness

MOST_PRINTED = 1 << 18


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MOST_PRINTED else len(text)


def names_in(code: ast.AST, kind: type = ast.expr_context) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name) and isinstance(node.ctx, kind)}


def needed_for(line: int, statements: list[ast.stmt]) -> list[ast.stmt]:
    """The call, after the definitions and imports before it, and whatever sets or uses its variables."""
    statements = [statement for statement in statements if statement.lineno <= line]
    variables = {name for statement in statements for name in names_in(statement, ast.Store)}
    needed: list[ast.stmt] = []
    used: set[str] = set()
    for statement in reversed(statements):
        names = names_in(statement) & variables
        stands_alone = isinstance(statement, (ast.Expr, ast.Assert)) or isinstance(statement, ast.Assign) and names
        if statement.lineno == line or names & used or not stands_alone:
            needed.insert(0, statement)
            used |= names
    return needed


def assigned_by(statement: ast.stmt) -> set[str]:
    """The variables that it sets, wholly or in part."""
    targets: list[ast.expr] = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Assign):
            targets += node.targets
        elif isinstance(node, (ast.AugAssign, ast.AnnAssign)):
            targets.append(node.target)
    names = set()
    for target in targets:
        names |= names_in(target, ast.Store)
        while isinstance(target, (ast.Subscript, ast.Attribute)):
            target = target.value
        if isinstance(target, ast.Name):
            names.add(target.id)
    return names


def students_names(statements: list[ast.stmt]) -> dict[str, object]:
    """Calls that import nothing of the student's see all that the main file defines."""
    imported = {getattr(statement, "module", None) or alias.name for statement in statements
                if isinstance(statement, (ast.Import, ast.ImportFrom)) for alias in statement.names}
    files = {f"{suite.FOLDER}/{name.replace('.', '/')}.py" for name in imported}
    if not suite.OWN_FILES or files.intersection(suite.OWN_FILES):
        return {"__name__": "__main__"}
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__ = suite.OWN_FILES[0]
    gavel_harness.StudentLoader(module.__name__, module.__file__).exec_module(module)
    return dict(vars(module))


def evaluate(statement: ast.stmt, file: str, names: dict[str, object]) -> dict[str, str | None]:
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        exec(compile(ast.Module([statement], []), file, "exec", dont_inherit=True), names)
        return {}
    sys.stdout = printed = Printed()
    said = Printed()  # by the call's own print, and not by the student's

    def print_twice(*values: object, sep: str = " ", end: str = "\n") -> None:
        text = sep.join(map(str, values)) + end
        printed.write(text)
        said.write(text)

    names["print"] = print_twice
    try:
        if isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), file, "eval", dont_inherit=True), names)
        else:
            value = eval(compile(ast.Interactive([statement]), file, "single", dont_inherit=True), names)
    finally:
        sys.stdout = sys.__stdout__ or printed
    return {"value": None if value is None else repr(value), "printed": printed.getvalue(), "said": said.getvalue()}


def run(file: str) -> None:
    with open(f"{suite.FOLDER}/{file}", "rb") as source:
        statements = ast.parse(source.read()).body
    names = students_names(statements)
    is_alone = len(suite.WANTED) == 1
    if is_alone:
        statements = needed_for(int(suite.WANTED[0].split("::")[-1]), statements)
    with open(f"{suite.FOLDER}/.gavel-all-calls", encoding="utf-8", errors="surrogateescape") as lines:
        cases = set(lines.read().split("\n"))
    left_out = set() if is_alone else cases.difference(suite.WANTED)
    first_error = None
    for statement in statements:
        case = f"{file}::{statement.lineno}"
        if case in left_out:
            continue
        try:
            suite.report(id=case, **evaluate(statement, file, names))
        except (Exception, SystemExit) as raised:
            # The statement that was to give the name its value says more.
            error = first_error if is_alone and first_error and isinstance(raised, NameError) else raised
            suite.report_end(case, error)
            # Another test's error may be a secret, and it changes nothing here.
            if case not in cases:
                first_error = first_error or raised
                # No later call may pass on the value that this statement was to replace.
                for name in assigned_by(statement):
                    names.pop(name, None)


def main() -> None:
    suite.start()
    for file in suite.test_files():
        try:
            run(file)
        except (Exception, SystemExit) as error:
            suite.report_end("", error)
    suite.finish()


main()
