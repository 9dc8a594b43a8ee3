"""Fixtures for the game engine tests: `browser`, and `gimp` from tests/gimp."""

import pytest

from tests.engines.browser import Browser
from tests.gimp.conftest import gimp, gimp_session

__all__ = ["gimp", "gimp_session"]


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    instance = Browser(tmp_path_factory.mktemp("chromium"))
    yield instance
    instance.close()
