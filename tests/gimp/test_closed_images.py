"""An image that is closed during a call gives an error, not a crash."""

import itertools
import re

import pytest

from tests import render_harness as harness
from tests.build_helpers import build_preload_environment
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import Session


@pytest.fixture(scope="module")
def fault_file(tmp_path_factory):
    return tmp_path_factory.mktemp("faults") / "call-index"


@pytest.fixture(scope="module")
def faulty_gimp(fault_file):
    """A GIMP session that preloads close-images.c into the plug-in."""
    environment = build_preload_environment("close-images", fault_file.parent)
    with Session(environment | {"ORRERY_FAULT_FILE": str(fault_file)}) as session:
        yield session


def prepare_job(job):
    """Inside GIMP: creates the job's input, and returns a function that runs the job."""
    if job in ("frames", "passes"):
        return lambda: g.run_effect("planet", size=16, frames=2, passes=job == "passes")
    if job == "sheet-of-passes":
        image = g.run_effect("gauge", width=32, height=16, frames=2, separate=True)
        image.get_layers()[0].set_opacity(50)
        return lambda: g.call_procedure("orrery-sheet", image=image)

    layer = g.create_layer(registry_cases.make_test_pixels(16, 16))
    image = layer.get_image()
    second_layer = g.create_layer(registry_cases.make_test_pixels(16, 16), image, name="second (combine)")
    second_layer.add_mask(second_layer.create_mask(g.Gimp.AddMaskType.WHITE))
    image.select_rectangle(g.Gimp.ChannelOps.REPLACE, 0, 0, 8, 8)
    return {
        "in-place": lambda: g.run_effect("sepia", layer, second_layer),
        "editable": lambda: g.run_effect("sepia", layer, editable=True),
        "filtered-frames": lambda: g.run_effect("sepia", second_layer, frames=2),
        "sheet": lambda: g.call_procedure("orrery-sheet", image=image),
    }[job]


@pytest.mark.parametrize(
    "job", ["frames", "passes", "in-place", "editable", "filtered-frames", "sheet", "sheet-of-passes"]
)
def test_closing_images_at_any_step_never_crashes(faulty_gimp, fault_file, job):
    def run_in_gimp(call_index):
        function = prepare_job(job)
        fault_file.write_text(str(call_index))
        try:
            function()
        except harness.EffectError as error:
            return str(error)
        return "success"

    messages = []
    for call_index in itertools.count():
        messages.append(faulty_gimp(run_in_gimp, call_index))
        assert not re.search(r"crashed|killing|\(orrery:\d+\).*CRITICAL", faulty_gimp.log_output), call_index
        if fault_file.exists():
            fault_file.unlink()
            break
    # A call that has already copied its input may still succeed.
    assert any("was closed" in message for message in messages)
    assert not any("returned no return values" in message for message in messages)
    assert messages[-1] == "success"
