"""A libgimp call that fails, at any point of a run, gives an error and not a crash or a wrong result."""

import itertools

import pytest

from tests import render_harness as harness
from tests.build_helpers import build_preload_environment
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import Session

JOBS = {
    "generator": ("starfield", {"frames": 2}),
    "map": ("planet", {"frames": 1, "surface_map": registry_cases.make_test_pixels()}),
    "filter": ("sepia", {}),
    "filter-with-second-layer": ("depth-composite", {}),
    "filter-to-frames": ("sepia", {"frames": 2}),
    "converter": ("dudv-warp", {}),
    "exporter": ("sheet", {}),
    "generator-to-sheet": ("starfield", {"frames": 2, "sheet": True}),
    "filter-to-sheet": ("sepia", {"frames": 2, "sheet": True}),
}


@pytest.fixture(scope="module")
def fault_file(tmp_path_factory):
    return tmp_path_factory.mktemp("faults") / "first-failing-call"


@pytest.fixture(scope="module")
def faulty_gimp(fault_file):
    """A GIMP session that preloads fail-drawable-calls.c into the plug-in."""
    environment = build_preload_environment("fail-drawable-calls", fault_file.parent)
    with Session(environment | {"ORRERY_FAULT_FILE": str(fault_file)}) as session:
        yield session


def run_job(name):
    """Inside GIMP: the error message, or None."""
    effect, arguments = JOBS[name]
    layers = (
        [] if effect in registry_cases.GENERATORS else [g.create_layer(registry_cases.make_test_pixels())]
    )
    try:
        g.run_effect(effect, *layers, **registry_cases.get_small_arguments(effect, **arguments))
    except harness.EffectError as error:
        return str(error)
    return None


@pytest.mark.parametrize("job", JOBS)
def test_each_failed_call_is_reported(faulty_gimp, fault_file, job):
    for first_failing_call in itertools.count(1):
        fault_file.write_text(str(first_failing_call))
        message = faulty_gimp(run_job, job)
        assert "CRITICAL" not in faulty_gimp.log_output, first_failing_call
        if fault_file.exists():  # the run made fewer calls
            assert message is None and first_failing_call > 1
            return
        assert "was closed while Orrery was using it" in (message or ""), first_failing_call
