"""The `desktop` fixture: GIMP with its user interface, on a virtual display."""

import re

import pytest

from tests.gui.desktop import Desktop


# libgimp sends a quit message after a plug-in's result. Under load, GIMP may have closed the pipe by then.
BROKEN_PIPE_AT_EXIT = r".*gimp_flush\(\): error: Broken pipe"


@pytest.fixture(scope="session")
def desktop_session():
    with Desktop() as desktop:
        yield desktop


@pytest.fixture
def desktop(desktop_session):
    """GIMP with no image open. The test fails if GIMP or the plug-in prints a warning."""
    desktop_session.collected_output = ""
    desktop_session.delete_last_used_values()
    yield desktop_session
    desktop_session.close_dialogs()
    desktop_session.close_images()
    assert not re.findall(
        ".*(?:WARNING|CRITICAL|[Ee]rror|orrery).*",
        re.sub(BROKEN_PIPE_AT_EXIT, "", desktop_session.collected_output),
    )
