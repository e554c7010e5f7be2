"""The adapter for unittest: see gavel_suite.py."""
from __future__ import annotations

import gavel_suite as suite

import importlib
import os
import sys
import unittest

if suite.TYPE_CHECKING:
    from typing import Any, Iterator


def method_of(test: object) -> object:
    return getattr(test, getattr(test, "_testMethodName", ""), None)


class Reporter(unittest.TestResult):
    def __init__(self, ids: dict[int, str]) -> None:
        super().__init__()
        self.ids = ids

    def end(self, test: object, error: BaseException | None, is_failure: bool = False) -> None:
        """Only the first of a case's subtests that fails is reported."""
        if id(test) in self.ids or not isinstance(test, unittest.TestCase):
            suite.report_end(self.ids.pop(id(test), ""), error, is_failure, method_of(test))

    def addSuccess(self, test: Any) -> None:
        self.end(test, None)

    def addFailure(self, test: Any, error: Any) -> None:
        self.end(test, error[1], True)

    def addError(self, test: Any, error: Any) -> None:
        self.end(test, error[1])

    def addSkip(self, test: Any, reason: str) -> None:
        self.end(getattr(test, "test_case", test), unittest.SkipTest(reason), True)

    def addSubTest(self, test: Any, _subtest: Any, error: Any) -> None:
        if error is not None:
            self.end(test, error[1], isinstance(error[1], test.failureException))


def flattened(tests: Any) -> Iterator[Any]:
    for test in tests:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


def load(file: str) -> dict[str, Any]:
    sys.path.insert(0, os.path.dirname(os.path.join(suite.FOLDER, file)))
    try:
        module = importlib.import_module(file.removesuffix(".py").replace("/", "."))
        return {f"{file}::{test.id()}": test for test in flattened(unittest.TestLoader().loadTestsFromModule(module))}
    except (Exception, SystemExit) as error:
        suite.report_end("", error)
        return {}


def is_off(test: object) -> bool:
    marks = "__unittest_skip__", "__unittest_expecting_failure__"
    return any(getattr(holder, mark, False) for holder in (test, method_of(test)) for mark in marks)


def main() -> None:
    suite.start()
    tests = {case: test for file in suite.test_files() for case, test in load(file).items()}
    if suite.LISTS:
        for case, test in tests.items():
            name = test.id().removeprefix(type(test).__module__ + ".")
            suite.report_listed(case, name, method_of(test), is_off(test))
    else:
        wanted = set(suite.WANTED)
        chosen = {case: test for case, test in tests.items() if case in wanted}
        unittest.TestSuite(chosen.values()).run(Reporter({id(test): case for case, test in chosen.items()}))
    suite.finish()


main()
