import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

# Tests run two at a time, so more threads would only fight each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
NO_DATA = "needs the public data sets: set LCOS_MEKA_DATA to their folder"
PUBLIC_DATA = os.environ.get("LCOS_MEKA_DATA")


@pytest.fixture(scope="session", autouse=True)
def _private_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for name in ("WEKA_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        os.environ[name] = str(home / name)
    # Only `data_folder` leads to the public data, so every other test runs as it does for a newcomer.
    for name in ("LCOS_MEKA_PYTHON", "LCOS_MEKA_HEAP", "LCOS_MEKA_MIRROR", "LCOS_MEKA_DATA"):
        os.environ.pop(name, None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "data_folder" in item.fixturenames:
            item.add_marker("public_data")


def pytest_unconfigure(config):
    """The last thing printed, so that a green run does not pass for a whole one."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    skipped = [
        report
        for report in getattr(reporter, "stats", {}).get("skipped", [])
        if NO_DATA in str(report.longrepr)
    ]
    if skipped:
        files = ", ".join(sorted({Path(report.nodeid.partition("::")[0]).name for report in skipped}))
        reporter.write_line(
            f"\nSKIPPED for want of the public data sets: {len(skipped)} tests, the reference figures "
            f"among them ({files}).\nTo run them: LCOS_MEKA_DATA=FOLDER ./run test. Sets that the folder "
            "lacks are downloaded, but for the two rcv1 sets; see docs/reference/studies.md.",
            yellow=True,
        )


@pytest.fixture(scope="session")
def data_folder():
    if not PUBLIC_DATA:
        pytest.skip(NO_DATA)
    return Path(PUBLIC_DATA).resolve()


@pytest.fixture
def named_data_folder(data_folder, monkeypatch):
    monkeypatch.setenv("LCOS_MEKA_DATA", str(data_folder))


@pytest.fixture(scope="session")
def public(data_folder):
    """Loads a public data set by name, once."""
    from lcos_meka import load_dataset

    return cache(lambda name, prepare=True: load_dataset(name, data_folder, prepare=prepare))


@pytest.fixture
def arff(tmp_path):
    """A generated file in a folder whose name has a space and accents."""
    from support import mixed

    from lcos_meka import save

    path = tmp_path / "données brutes" / "café.arff"
    save(mixed(), path)
    return path
