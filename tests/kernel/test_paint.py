"""The paint filter, against a numpy reference."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.filter_helpers import (
    assert_matches_reference,
    sample_clamped,
    make_solid,
    to_uint8,
    make_noise,
)

ONE_PASS = {"passes": 1, "angle": 0, "grain": 0, "brush_x": 3, "brush_y": 2}
FOUR_TAPS = [(0, 1), (3, -2), (0, -1), (3, 2)]  # with y up
SIX_TAPS = [*FOUR_TAPS, (-3, 1), (-3, -1)]
LUMA_WEIGHTS = [0.3, 0.59, 0.11]


def compute_reference(pixels, taps, softness, strength=1):
    y, x = np.mgrid[: pixels.shape[0], : pixels.shape[1]]
    color = pixels[..., :3]
    for dx, dy in taps:
        tap = sample_clamped(pixels, x + dx, y - dy)[..., :3]
        alpha = (1 - softness + softness * (tap @ LUMA_WEIGHTS)) * (tap @ LUMA_WEIGHTS > color @ LUMA_WEIGHTS)
        color = color + (tap - color) * alpha[..., None]
    return pixels[..., :3] + (color - pixels[..., :3]) * np.atleast_3d(strength)


def assert_single_pass_matches(arguments, *reference_arguments):
    assert_matches_reference(
        lambda source: harness.render("paint", source, **ONE_PASS | arguments)[0],
        make_noise(),
        lambda pixels: compute_reference(pixels, *reference_arguments),
        min_fraction=0.999,  # the other pixels have taps of nearly equal luma
    )


@pytest.mark.parametrize(("brush", "taps"), [("four", FOUR_TAPS), ("six", SIX_TAPS)])
@pytest.mark.parametrize("softness", [0, 0.5, 1])
def test_matches_the_reference(brush, taps, softness):
    assert_single_pass_matches({"brush": brush, "softness": softness}, taps, softness)


def test_angle_rotates_the_brush_counterclockwise():
    assert_single_pass_matches({"angle": 90}, [(-y, x) for x, y in FOUR_TAPS], 1)


def test_depth_scales_the_effect():
    depth = make_noise(seed=3)[..., 0]
    assert_single_pass_matches({"depth_map": depth, "amount": 0.5}, FOUR_TAPS, 1, depth / 2)
    assert_single_pass_matches(
        {"depth_map": depth, "depth_invert": True, "depth_contrast": 3},
        FOUR_TAPS,
        1,
        np.clip(2 - 3 * depth, 0, 1),
    )
    assert_single_pass_matches(
        {"depth_ramp": True}, FOUR_TAPS, 1, np.tile(1 - (np.arange(60)[:, None] + 0.5) / 60, 83)
    )


def test_pixels_at_depth_0_are_unchanged():
    depth = np.zeros((60, 83), np.uint8)
    depth[:30] = 255
    source = to_uint8(make_noise())
    changed = (harness.render("paint", source, depth_map=depth, passes=3)[0] != source).any(-1)
    assert changed[:30].mean() > 0.9 and not changed[30:].any()


def measure_stroke_length(painted, dx, dy):
    """Returns the shift along (dx, dy) at which the autocorrelation of painted falls below a third."""
    tone = painted[..., 0] - painted[..., 0].mean()
    return next(
        shift
        for shift in range(1, 99)
        if (tone * np.roll(tone, (shift * dy, shift * dx), (0, 1))).mean() < tone.var() / 3
    )


def test_strokes_follow_the_angle_and_double_with_each_pass():
    gray = make_solid((0.5, 0.5, 0.5), 600, 800)
    small, large, vertical = (
        harness.render("paint", gray, passes=pass_count, angle=angle)[0]
        for pass_count, angle in ((3, 0), (5, 0), (5, 90))
    )
    assert 2.8 < measure_stroke_length(large, 1, 0) / measure_stroke_length(small, 1, 0) < 5
    assert measure_stroke_length(large, 1, 0) > 2 * measure_stroke_length(large, 0, 1)
    assert measure_stroke_length(vertical, 0, 1) > 2 * measure_stroke_length(vertical, 1, 0)
    assert abs(large[..., :3].mean() - 0.5) < 0.01


def test_strokes_grow_with_the_layer_by_default():
    small, large = (
        harness.render("paint", make_solid((0.5, 0.5, 0.5), 9 * scale, 16 * scale), angle=0)[0]
        for scale in (20, 80)
    )
    assert 2.5 < measure_stroke_length(large, 1, 0) / measure_stroke_length(small, 1, 0) < 6


def test_solid_color_is_unchanged_without_grain():
    source = to_uint8(make_solid((0.2, 0.5, 0.7)))
    assert np.array_equal(harness.render("paint", source, passes=4, grain=0)[0], source)


def test_largest_brush_is_independent_of_tiling():
    arguments = {"passes": 7, "brush_x": 64, "brush_y": 64, "brush": "six", "angle": 45}
    source = make_noise(300, 600)
    assert np.array_equal(
        harness.render("paint", source, **arguments),
        harness.render("paint", source, tile=(201, 150), **arguments),
    )
