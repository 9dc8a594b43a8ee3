"""The `gimp` fixture, which runs a function inside a real GIMP process."""

import pytest

from tests.gimp.session import Session


@pytest.fixture(scope="session")
def gimp_session():
    """One GIMP process for each pytest worker."""
    with Session() as session:
        yield session


@pytest.fixture
def gimp(gimp_session):
    """Runs a function inside GIMP, and fails the test if GIMP logs a critical, an Orrery warning or a
    crash."""

    def run_in_gimp(function, /, *arguments, **keyword_arguments):
        try:
            return gimp_session(function, *arguments, **keyword_arguments)
        finally:
            for error_marker in ("CRITICAL", "Orrery-WARNING", "gimp_wire_read"):
                assert error_marker not in gimp_session.log_output

    return run_in_gimp
