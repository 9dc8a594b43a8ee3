"""The depth-composite filter, against a numpy reference."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.filter_helpers import (
    assert_matches_reference,
    sample_clamped,
    make_solid,
    to_uint8,
    make_noise,
    apply_tent_blur,
)

FOREGROUND = make_noise(100, 83, seed=1)
FOREGROUND[..., 3] = np.clip(make_noise(100, 83, seed=2)[..., 0] * 3 - 1, 0, 1)
FOREGROUND_DEPTH, BACKGROUND_DEPTH = (make_noise(100, 83, seed=seed)[..., 0] for seed in (3, 4))


def get_silhouette_depth(alpha, depth):
    """The depth of the first most opaque pixel within 2 px along an axis or a diagonal."""
    y, x = np.indices(alpha.shape)
    axes = (1, 0), (0, 1), (1, 1), (1, -1)
    offsets = [(0, 0)] + [(dx * r, dy * r) for radius in (1, 2) for dx, dy in axes for r in (radius, -radius)]
    alphas, depths = (
        np.array([sample_clamped(plane, x + dx, y + dy) for dx, dy in offsets]) for plane in (alpha, depth)
    )
    return np.take_along_axis(depths, alphas.argmax(0)[None], 0)[0]


def composite_foreground(background, alpha):
    """Blends FOREGROUND over background with alpha, in linear light."""
    alpha = alpha[..., None]
    return harness.encode_srgb(
        harness.decode_srgb(FOREGROUND[..., :3]) * alpha
        + harness.decode_srgb(background[..., :3]) * (1 - alpha)
    )


@pytest.mark.parametrize(
    ("depths", "is_visible"),
    [
        ({}, True),
        (
            {"foreground_depth": FOREGROUND_DEPTH, "background_depth": BACKGROUND_DEPTH},
            get_silhouette_depth(FOREGROUND[..., 3], FOREGROUND_DEPTH) <= BACKGROUND_DEPTH,
        ),
        ({"distance": 0.3, "background_depth": BACKGROUND_DEPTH}, BACKGROUND_DEPTH > 0.3),
    ],
)
def test_matches_the_reference(depths, is_visible):
    arguments = {"foreground": FOREGROUND, "shadow": 0} | depths
    assert_matches_reference(
        lambda source: harness.render("depth-composite", source, **arguments)[0],
        make_noise(100, 83),
        lambda pixels: composite_foreground(pixels, FOREGROUND[..., 3] * is_visible),
    )


def test_shadow_without_depth_is_the_offset_and_blurred_alpha():
    shadow = apply_tent_blur(np.pad(FOREGROUND[..., 3], ((8, 3), (3, 3)), "edge"), 3)[:100, :, None]
    assert_matches_reference(
        lambda source: harness.render(
            "depth-composite", source, foreground=FOREGROUND, shadow_drop=5, shadow_blur=3
        )[0],
        make_noise(100, 83),
        lambda pixels: composite_foreground(pixels * (1 - 0.5 * shadow), FOREGROUND[..., 3]),
    )


@pytest.mark.parametrize(("distance", "expected_row"), [(0.2, 80), (0.4, 60), (0.9, None)])
def test_shadow_with_depth_falls_on_the_floor_at_the_same_distance(distance, expected_row):
    floor = np.tile(np.linspace(1, 0, 101, dtype=np.float32)[:, None], 83)
    box = np.zeros((101, 83, 4), np.uint8)
    box[20:30, 30:41] = 255
    frame = harness.render(
        "depth-composite",
        make_solid((1, 1, 1), 101),
        foreground=box,
        background_depth=floor,
        distance=distance,
    )[0]
    shadow = 1 - frame[..., 0]
    if expected_row is None:  # the floor at that depth is above the box
        assert not shadow.any()
    else:
        center = (np.mgrid[:101, :83] * shadow).sum((1, 2)) / shadow.sum()
        assert np.allclose(center, [expected_row, 35], atol=0.3) and shadow.max() == pytest.approx(
            0.5, abs=0.03
        )


def test_pixels_with_alpha_0_or_1_are_copied_exactly():
    background, foreground = to_uint8(make_noise(100, 83)), to_uint8(FOREGROUND)
    frame = harness.render("depth-composite", background, foreground=foreground, shadow=0)[0]
    for pixels, alpha in (background, 0), (foreground, 255):
        assert np.array_equal(frame[foreground[..., 3] == alpha], pixels[foreground[..., 3] == alpha])


def test_missing_foreground_is_reported():
    with pytest.raises(harness.EffectError, match="foreground"):
        harness.render("depth-composite", make_noise())
