"""The starfield generator: tiling, parallax and star brightness."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.scene_helpers import STYLES, composite_layers

NO_TWINKLE = {"width": 192, "height": 96, "twinkle": 0, "stars": 2}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("axis", [0, 1])
def test_image_tiles_seamlessly(style, axis):
    skies = np.array(
        [
            harness.render(
                "starfield",
                style=style,
                width=80,
                height=80,
                frames=1,
                seed=seed,
                stars=0,
                nebula=2,
                dither=0,
            )[0]
            for seed in range(6)
        ],
        float,
    )
    differences = np.abs(skies - np.roll(skies, 1, axis + 1)).mean(axis=(0, 2 - axis, 3))
    assert 0 < differences[0] < 1.1 * differences[1:].max()


@pytest.mark.parametrize("style", STYLES)
def test_drift_wraps_around_the_edges(style):
    frames = harness.render(
        "starfield", style=style, parallax=1, drift_x=1, drift_y=-2, frames=8, **NO_TWINKLE
    ).astype(int)
    for i, frame in enumerate(frames):
        assert (np.abs(frame - np.roll(frames[0], (-24 * i, 24 * i), (0, 1))) > 2).mean() < 0.001


@pytest.mark.parametrize("style", STYLES)
def test_farther_layers_drift_more_slowly_and_all_loop(style):
    layers = harness.run_effect(
        "starfield", style=style, drift_x=1, frames=8, separate=True, **NO_TWINKLE
    ).outputs
    for name, step in ("sky", 0), ("stars-1", 8), ("stars-2", 12), ("stars-3", 24):
        frames = composite_layers(layers[name])
        assert frames[..., 3].max() > 50
        assert np.abs(np.roll(frames, -1, 0) - np.roll(frames, step, 2)).max() < 3


@pytest.mark.parametrize("style", STYLES)
def test_separate_outputs_composite_to_the_color_output(style):
    color, *layers = harness.run_effect(
        "starfield", style=style, frames=2, separate=True, opaque=False, **NO_TWINKLE
    ).outputs.values()
    assert np.abs(composite_layers(*layers) - composite_layers(color)).max() < 2.5
    assert color[..., 3].min() < 30


def test_total_brightness_is_constant_under_subpixel_motion():
    frames = harness.render(
        "starfield",
        width=48,
        height=48,
        frames=480,
        twinkle=0,
        nebula=0,
        parallax=1,
        sky_color="#000000",
        precision="16-bit",
    )
    light = harness.decode_srgb(frames[:10, ..., :3] / 65535).sum(axis=(1, 2, 3))
    assert np.ptp(light) < 0.02 * light.mean()


def test_faint_stars_outnumber_bright_ones():
    frames = harness.render("starfield", width=1024, height=1024, frames=1, nebula=0, twinkle=0)
    sky = frames[0, ..., :3].max(axis=2)
    is_peak = np.all(
        [sky > np.roll(sky, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y], axis=0
    )
    counts = np.histogram(sky[is_peak], [24, 80, 160, 256])[0]
    assert counts[0] > 2 * counts[1] > 2 * counts[2] > 0


def test_pixel_style_dither_moves_with_the_sky():
    frames = harness.render("starfield", **NO_TWINKLE, style="pixel", parallax=1, frames=192)
    assert (frames[1] != np.roll(frames[0], -1, axis=1)).any(axis=2).mean() < 0.002


def render_pixel_layers(**arguments):
    """The frames of each star layer, nearest first."""
    outputs = harness.run_effect(
        "starfield", style="pixel", twinkle=0, stars=3, separate=True, **arguments
    ).outputs
    return [frames for name, frames in reversed(outputs.items()) if name.startswith("stars")]


@pytest.mark.parametrize(
    ("arguments", "expected_steps"),
    [
        ({"width": 256, "frames": 64, "parallax": 4}, [(-4, 0), (-3, 0), (-2, 0), (-1, 0)]),
        ({"width": 320, "frames": 32}, [(-10, 0), (-5, 0), (-4, 0)]),
        ({"width": 352, "frames": 32, "parallax": 2}, [(-11, 0), (-6, 0)]),
        ({"width": 100, "frames": 40, "drift_x": 2, "parallax": 1}, [(5, 0)]),
        ({"width": 128, "frames": 16, "drift_x": 1, "drift_y": -1}, [(8, -4), (4, -2), (2, -1)]),
    ],
)
def test_pixel_layers_move_in_equal_steps_and_close_the_loop(arguments, expected_steps):
    for frames, step in zip(render_pixel_layers(height=64, **arguments), expected_steps, strict=True):
        assert frames[..., 3].any()
        assert np.array_equal(np.roll(frames, -1, 0), np.roll(frames, step, (2, 1)))


def test_a_pixel_layer_slower_than_1_px_steps_at_equal_intervals():
    frames = render_pixel_layers(width=128, height=64, frames=64)[-1]
    has_moved = (np.roll(frames, -1, 0) != frames).any(axis=(1, 2, 3))
    assert has_moved.sum() == 32
    assert np.array_equal(np.roll(frames, -2, 0), np.roll(frames, -1, 2))
