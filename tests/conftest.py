"""Fixtures and hooks for all tests."""

import os
import shutil

import pytest


@pytest.fixture(scope="session", autouse=True)
def isolate_gimp_profile(tmp_path_factory):
    """Gives each pytest worker its own copy of the GIMP profile, since every GIMP process writes to it."""
    profile = tmp_path_factory.mktemp("gimp") / "profile"
    shutil.copytree(os.environ["GIMP3_DIRECTORY"], profile, symlinks=True)
    os.environ.update(GIMP3_DIRECTORY=str(profile), GIMP3_TEMPDIR=str(profile / "tmp"))


def pytest_unconfigure(config):
    """Prints the pass, fail and skip counts as the last line, which CI parses."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors, skipped = (
            len(reporter.stats.get(outcome, [])) for outcome in ("passed", "failed", "error", "skipped")
        )
        reporter.write_line(f"{passed} passed, {failed + errors} failed, {skipped} skipped")
