"""The adapter for pytest, as a plug-in: see gavel_suite.py."""
from __future__ import annotations

import gavel_suite as suite

import collections
import importlib.util
import sys
from typing import Any

# Debian's package serves an interpreter from elsewhere too.
if importlib.util.find_spec("pytest") is None:
    sys.path.append("/usr/lib/python3/dist-packages")
pytest: Any = importlib.import_module("pytest")
skipping: Any = importlib.import_module("_pytest.skipping")


class Plugin:
    def __init__(self) -> None:
        self.ids: dict[Any, str] = {}
        self.errors: dict[Any, BaseException] = {}

    @pytest.hookimpl(tryfirst=True)  # type: ignore
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        """A parameter's text may come from the solution, so a case is known by its place among its function's."""
        counts: collections.Counter[str] = collections.Counter()
        for item in items:
            function = item.nodeid.split("[")[0]
            counts[function] += 1
            self.ids[item] = f"{function}#{counts[function]}"
            if suite.LISTS:
                is_off = bool(skipping.evaluate_skip_marks(item) or skipping.evaluate_xfail_marks(item))
                name = item.nodeid.split("::", 1)[1].replace("::", ".")
                suite.report_listed(self.ids[item], name, getattr(item, "function", None), is_off)
        wanted = set(suite.WANTED)
        items[:] = [item for item in items if self.ids[item] in wanted]

    @pytest.hookimpl(tryfirst=True)  # type: ignore
    def pytest_report_teststatus(self) -> tuple[str, str, str]:
        """No dots and letters among what the solution prints."""
        return "", "", ""

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if isinstance(node, pytest.Collector):
            error = call.excinfo.value
            suite.report_end("", error.__cause__ if isinstance(error, node.CollectError) and error.__cause__ else error)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
        report = (yield).get_result()
        if not report.passed:
            self.errors.setdefault(item, call.excinfo.value if call.excinfo else AssertionError(report.longreprtext))
        if call.when == "teardown":
            error = self.errors.pop(item, None)
            is_failure = isinstance(error, (AssertionError, pytest.fail.Exception, pytest.skip.Exception))
            suite.report_end(self.ids[item], error, is_failure, getattr(item, "function", None))


def main() -> None:
    suite.start()
    options = ["--capture=no", "--tb=no", "-qq", "--no-summary", "--maxfail=0", "--continue-on-collection-errors",
               "--rootdir=.", "--confcutdir=.", "--basetemp=.gavel-temp", "-o", "cache_dir=.gavel-cache"]
    pytest.main(options + suite.test_files(), plugins=[Plugin()])
    suite.finish()


main()
