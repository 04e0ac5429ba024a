import subprocess

import pytest

from pac_sym.cli.running import collect_garbage_rarely
from pac_sym.judge.findings import Findings
from pac_sym.reading.document import Notice
from pac_sym.reading.failures import INTERNAL_ERROR


def pytest_configure():
    collect_garbage_rarely()


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or writes the verdicts of the user who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAC_SYM_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def internal_errors(monkeypatch):
    """`check` turns a fault of its own into a warning. Such a warning fails the test that meets it.

    A test that plants a fault takes the warnings off this list.
    """
    met = []

    def watch(owner, method, find):
        original = getattr(owner, method)

        def watched(self, *arguments, **options):
            result = original(self, *arguments, **options)
            met.extend(find(self, result))
            return result

        monkeypatch.setattr(owner, method, watched)

    def among(notices):
        return [notice.message for notice in notices if notice.code == INTERNAL_ERROR]

    watch(Notice, "__init__", lambda notice, _: among([notice]))
    # Those of a worker arrive by pickle, and those of a command in its output.
    watch(Findings, "__init__", lambda findings, _: among(findings.notices))
    watch(subprocess.Popen, "communicate", lambda _, texts: [t for t in texts if INTERNAL_ERROR in repr(t)])
    yield met
    assert not met, "pac-sym failed on a step"
