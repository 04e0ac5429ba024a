import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or writes the verdicts of the user who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAC_SYM_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield
