"""Size limits, out-of-memory errors, and a plug-in that is killed during a run, as GIMP's Cancel button
does."""

import os
import re
import signal
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import create_memory_limited_session, run_script_fu

MEMORY_LIMIT_BYTES = 160 << 20


@pytest.fixture(scope="module")
def limited_gimp():
    with create_memory_limited_session(MEMORY_LIMIT_BYTES) as session:
        yield session


def create_blank_layer(width, height, image=None):
    """Inside GIMP: returns a transparent layer, for which GIMP allocates no tiles."""
    image = image or g.create_image(width, height)
    layer = g.Gimp.Layer.new(
        image, "blank", width, height, g.Gimp.ImageType.RGBA_IMAGE, 100, g.Gimp.LayerMode.NORMAL
    )
    image.insert_layer(layer, None, 0)
    return layer


@pytest.mark.parametrize(
    "effect", registry_cases.select_effects_with("frames", registry_cases.GENERATORS + registry_cases.FILTERS)
)
def test_total_pixel_limit_is_checked_before_rendering(limited_gimp, effect):
    params = registry_cases.get_params(effect)
    max_arguments = {
        name: int(params[name]["max"]) for name in ("size", "width", "height", "frames") if name in params
    }
    if "width" in max_arguments:
        max_arguments.pop("size", None)

    def get_error_message():
        layers = [create_blank_layer(8192, 8192)] * (effect in registry_cases.FILTERS)
        return registry_cases.capture_error(lambda: g.run_effect(effect, *layers, **max_arguments))

    assert "limit of 4096 megapixels" in limited_gimp(get_error_message)


def test_map_above_the_size_limit_is_rejected(limited_gimp):
    def get_error_message():
        layer = create_blank_layer(16385, 8192)
        return registry_cases.capture_error(lambda: g.run_effect("planet", surface_map=layer))

    assert "limit of 16384" in limited_gimp(get_error_message)


def test_size_error_names_the_limit():
    process = run_script_fu("(orrery-planet #:size 8193)")
    assert process.returncode == 70 and "8192" in process.stderr


@pytest.mark.parametrize("job", ["world", "map", "sheet"])
def test_out_of_memory_is_an_error_and_not_an_abort(limited_gimp, job):
    def get_error_message():
        layer = create_blank_layer(16384, 8192)
        arguments = {
            "world": {"size": 8192, "frames": 1},
            "map": {"surface_map": layer},
            "sheet": {"size": 512, "frames": 400, "sheet": True, "max_size": 16384},
        }
        return registry_cases.capture_error(lambda: g.run_effect("planet", **arguments[job]))

    assert "Out of memory" in limited_gimp(get_error_message)


def test_memory_use_is_independent_of_the_frame_count(limited_gimp):
    frames = MEMORY_LIMIT_BYTES // (512 * 512 * 4) * 2
    assert limited_gimp(lambda: len(g.run_effect("planet", size=512, frames=frames).get_layers())) == frames


@pytest.mark.parametrize("effect", registry_cases.select_effects_with("frames", registry_cases.FILTERS))
def test_filter_does_not_load_the_whole_layer(limited_gimp, effect):
    """The layer exceeds the memory limit. A narrow, full-height selection keeps the run short."""

    def is_changed():
        layer = create_blank_layer(1024, 2 * MEMORY_LIMIT_BYTES // 4096)
        layer.get_image().select_rectangle(g.Gimp.ChannelOps.REPLACE, 0, 0, 8, layer.get_height())
        layer.get_image().clean_all()
        return g.run_effect(effect, layer).is_dirty()

    assert limited_gimp(is_changed)


def kill_plug_in_when_busy():
    """Inside GIMP: kills this GIMP's Orrery process after 1000 write calls, which is a few hundred tiles."""
    gimp_pid = os.getppid()
    for _ in range(60_000):
        for child in Path(f"/proc/{gimp_pid}/task/{gimp_pid}/children").read_text().split():
            process_directory = Path("/proc", child)
            if (process_directory / "comm").read_text() == "orrery\n" and int(
                re.search(r"syscw: (\d+)", (process_directory / "io").read_text())[1]
            ) > 1000:
                return os.kill(int(child), signal.SIGKILL)
        time.sleep(0.001)


def run_and_kill_plug_in(function):
    """Inside GIMP: calls function, kills the plug-in that it starts, and expects an EffectError."""
    kill_thread = threading.Thread(target=kill_plug_in_when_busy)
    kill_thread.start()
    with pytest.raises(harness.EffectError):
        function()
    kill_thread.join()


def test_killed_filter_leaves_the_image_unchanged(gimp_session):
    def run_in_gimp():
        first = g.create_layer(registry_cases.make_test_pixels())
        image = first.get_image()
        layers = [first, *(create_blank_layer(16384, 16384, image) for _ in range(4))]
        image.clean_all()
        run_and_kill_plug_in(lambda: g.run_effect("sepia", *layers))
        assert np.array_equal(g.read_pixels(first), registry_cases.make_test_pixels())
        assert not image.is_dirty() and image.undo_is_enabled() and g.Gimp.get_images() == [image]
        return registry_cases.apply_effect("sepia", first)

    assert (
        registry_cases.compute_difference(
            gimp_session(run_in_gimp), harness.render("sepia", registry_cases.make_test_pixels())[0]
        ).max()
        == 0
    )


def test_a_killed_generator_leaves_at_most_its_own_image(gimp_session):
    def run_in_gimp():
        layer = g.create_layer(registry_cases.make_test_pixels())
        layer.get_image().clean_all()
        run_and_kill_plug_in(lambda: g.run_effect("planet", layer, size=512, frames=4096, surface_map=layer))
        assert not layer.get_image().is_dirty() and len(g.Gimp.get_images()) <= 2

    gimp_session(run_in_gimp)


@pytest.mark.parametrize(
    ("arguments", "required_argument"),
    [
        ({"metadata": "godot"}, "file"),
        ({"columns": 2}, "sheet"),
        ({"ramp_to": 0.25}, "ramp"),
        ({"color_source": "gradient"}, "gradient"),
    ],
)
def test_inactive_argument_error_names_the_required_argument(gimp, arguments, required_argument):
    message = gimp(
        lambda: registry_cases.capture_error(lambda: g.run_effect("planet", size=8, frames=2, **arguments))
    )
    assert f"“{required_argument}”" in message.partition("has no effect")[2]
