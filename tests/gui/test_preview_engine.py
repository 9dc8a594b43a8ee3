"""The preview engine, without a window."""

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness
from tests.gui import engine

EFFECTS = [name for name, effect in harness.get_registry().items() if effect["kind"] != "exporter"]


def premultiply(pixels):
    scaled = (pixels[..., :3].astype(int) * pixels[..., 3:] + 127) // 255
    return np.dstack([scaled, pixels[..., 3]]).astype(np.uint8)


def make_noise(width, height):
    return np.random.default_rng(1).integers(0, 256, (height, width, 4), np.uint8)


@pytest.mark.parametrize("effect", EFFECTS)
def test_preview_equals_the_result_after_rapid_edits(effect):
    descriptor = harness.get_registry()[effect]
    names = {param["name"] for param in descriptor["params"]}
    source = None if descriptor["kind"] == "generator" else make_noise(96, 64)
    candidates = {"seed": 5, "frames": 3, "size": 160, descriptor["animated_param"]: 0.7}
    candidates |= {} if "size" in names else {"width": 128, "height": 96}
    settings = {name: value for name, value in candidates.items() if name in names}
    earlier_steps = [settings | {name: 0} for name in ("seed", descriptor["animated_param"]) if name in names]
    frame = settings.get("frames", 1) - 1

    steps = [step | engine.get_required_images(effect) for step in [*earlier_steps, settings]]
    preview = engine.run_preview(effect, steps, source, zoom=1, frame=frame, skip_exact_frames=True)
    result = harness.render(effect, source, **settings, **engine.get_required_images(effect, source))[frame]

    (x, y), (height, width) = preview.origin, preview.pixels.shape[:2]
    assert preview.size == result.shape[1::-1]
    if result.dtype == np.uint8:
        assert np.array_equal(preview.pixels, premultiply(result)[y : y + height, x : x + width])
    else:
        assert (
            np.abs(preview.pixels - premultiply(np.rint(result / 257).astype(np.uint8)).astype(int)).max()
            <= 1
        )


def test_scrolled_viewport_equals_that_region_of_the_result():
    source = make_noise(1500, 300)
    preview = engine.run_preview("distress", [{"factor": 1}], source, zoom=2, center_x=1)
    result = premultiply(harness.render("distress", source, factor=1)[0])
    assert np.array_equal(preview.pixels, result[22:278, -engine.VIEW_WIDTH // 2 :])


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_large_layer_converges_to_the_downsampled_result(dtype):
    source = make_noise(3 * engine.VIEW_WIDTH, 300)
    input_pixels = source if dtype == np.uint8 else source.astype(dtype) / 255
    preview = engine.run_preview("distress", [{"factor": 0.5}], input_pixels)
    result = premultiply(harness.render("distress", source, factor=0.5)[0])
    assert np.abs(preview.pixels - result.reshape(100, 3, -1, 3, 4).mean((1, 3))).max() <= 2


def test_fractional_downsampling_weights_pixels_by_area():
    source = make_noise(1000, 50)
    preview = engine.run_preview("sepia", [{"amount": 0}], source)
    upsampled = premultiply(source).repeat(16, 0).repeat(16, 1)
    assert np.abs(preview.pixels - upsampled.reshape(32, 25, 640, 25, 4).mean((1, 3))).max() <= 1.5


def test_large_planet_preview_scales_its_length_arguments():
    preview = engine.run_preview("planet", [{"size": 4096, "diameter": 2048, "atmosphere": 0}])
    assert preview.size == (4096, 4096)
    assert Image.fromarray(preview.pixels[..., 3] > 128).getbbox() == pytest.approx(
        (128, 128, 384, 384), abs=5
    )


def test_any_output_can_be_previewed():
    preview = engine.run_preview("planet-maps", [{"width": 128}], output=1)
    assert (
        np.abs(preview.pixels - harness.run_effect("planet-maps", width=128).outputs["height"][0] / 257).max()
        < 0.51
    )


def test_job_above_the_pixel_limit_is_rejected_although_its_preview_is_small():
    with pytest.raises(harness.EffectError, match="limit"):
        engine.run_preview("planet", [{"size": 8192, "frames": 4096}])
