"""The day-night filter, against a numpy reference."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.filter_helpers import ONE_LEVEL, assert_matches_reference, make_solid, to_uint8, make_noise

STRIP = make_noise(2, 7, seed=8)
SUN_ONLY = np.array([[0], [255]], np.uint8)
WHITE = make_solid((1, 1, 1), 200, 200)


def sample_light_color(row, hour):
    """Returns the linear color of a strip row at hour, interpolated with wraparound."""
    position = hour / 24 * len(row)
    i = int(position)
    return harness.decode_srgb(
        row[i % len(row), :3] * (1 + i - position) + row[(i + 1) % len(row), :3] * (position - i)
    )


def compute_reference(pixels, hour, sunlight=1):
    return harness.encode_srgb(
        harness.decode_srgb(pixels[..., :3])
        * (sample_light_color(STRIP[0], hour) + sample_light_color(STRIP[1], hour) * sunlight)
    )


@pytest.mark.parametrize("hour", [0, 5.3, 12, 23.1, 24])
@pytest.mark.parametrize("row_height", [1, 8])
def test_matches_the_reference(hour, row_height):
    strip = STRIP.repeat(row_height, 0)
    assert_matches_reference(
        lambda source: harness.render("day-night", source, hour=hour, strip=strip, night_fade=0)[0],
        make_noise(),
        lambda pixels: compute_reference(pixels, hour),
    )


def test_normal_map_is_lit_with_lambertian_shading():
    normals = make_noise(seed=4)
    direction = normals[..., :3] * 2 - 1
    sun = np.array([0, np.cos(np.radians(50)), np.sin(np.radians(50))])
    lambert = np.maximum(0, direction @ sun / np.linalg.norm(direction, axis=-1)) / sun[2]
    assert_matches_reference(
        lambda source: harness.render(
            "day-night", source, hour=12, strip=STRIP, night_fade=0, normal_map=normals
        )[0],
        make_noise(),
        lambda pixels: compute_reference(pixels, 12, lambert[..., None]),
    )


def test_gradients_run_from_midnight_to_midnight():
    gradients = {
        "colors": "gradients",
        "ambient_gradient": "#000000 #ff0000",
        "sun_gradient": "#0000ff #000000",
    }
    color = harness.render("day-night", WHITE, hour=6, night_fade=0, **gradients)[0, 0, 0, :3]
    assert np.allclose(color, [0.25, 0, 0.75], atol=ONE_LEVEL)


@pytest.mark.parametrize("colors", ["temperate", "desert", "winter", "alien"])
def test_built_in_colors_loop_smoothly_from_dark_to_white(colors):
    frames = harness.render("day-night", make_solid((1, 1, 1), 1, 1), hour=0, frames=96, colors=colors)
    day = frames[:, 0, 0, :3]
    assert np.abs(day - np.roll(day, 1, 0)).max() < 0.11
    assert np.allclose(day[48], 1, atol=0.09) and 0.3 < day[0].mean() < 0.55


def test_frames_span_24_hours_or_follow_the_ramp():
    for arguments, hours in ({}, [18, 0, 6, 12]), ({"ramp": True, "ramp_to": 27}, [18, 21, 0, 3]):
        for frame, hour in zip(
            harness.render("day-night", make_noise(), frames=4, **arguments), hours, strict=True
        ):
            assert np.allclose(frame, harness.render("day-night", make_noise(), hour=hour)[0], atol=1e-5)


def render_tower_shadow(size=200, **arguments):
    """Returns the shadow intensity around a central tower, and the ground's x and y (up) coordinates."""
    y, x = (np.mgrid[:size, :size] + 0.5) * 200 / size - 100
    tower = to_uint8(1.0 * (np.hypot(x, y) < 8))
    ground = np.full((size, size), 255, np.uint8)
    shadow = (
        1
        - harness.render("day-night", ground, height_map=tower, strip=SUN_ONLY, **arguments)[0, ..., 0] / 255
    )
    return shadow * (np.hypot(x, y) > 10), x, -y


@pytest.mark.parametrize(
    ("hour", "path", "expected_degrees"),
    [
        (6, "circle", 0),
        (9, "circle", -45),
        (12, "circle", -90),
        (21, "circle", 135),
        (21, "arc", -135),
        (3, "arc", -45),
    ],
)
def test_shadows_point_away_from_the_sun(hour, path, expected_degrees):
    shadow, x, y = render_tower_shadow(hour=hour, path=path)
    assert abs(np.degrees(np.arctan2((shadow * y).sum(), (shadow * x).sum())) - expected_degrees) < 2


@pytest.mark.parametrize("size", [200, 2000])
def test_shadow_length_follows_the_sun_elevation(size):
    shadow, _, y = render_tower_shadow(size, hour=12, relief=20, sun_height=30)
    assert abs(-y[shadow > 0.2].min() - (8 + 40 / np.tan(np.radians(30)))) < 3


def test_constant_height_map_changes_nothing():
    level = harness.render("day-night", make_noise(), height_map=np.full((5, 5), 200, np.uint8))
    assert np.allclose(level, harness.render("day-night", make_noise()), atol=1e-4)


def test_downsampled_shadows_are_independent_of_tiling():
    arguments = {"height_map": make_noise(9, 300), "relief": 60, "hour": 16}
    source = to_uint8(make_noise(60, 4000))
    assert np.array_equal(
        harness.render("day-night", source, **arguments),
        harness.render("day-night", source, tile=(301, 13), **arguments),
    )


def test_glow_map_is_visible_only_at_night():
    black, lamps = make_solid((0, 0, 0)), make_noise()
    assert np.allclose(harness.render("day-night", black, hour=0, glow_map=lamps)[0], lamps, atol=ONE_LEVEL)
    assert np.array_equal(harness.render("day-night", black, hour=12, glow_map=lamps)[0], black)


def test_a_strip_of_one_row_is_rejected():
    with pytest.raises(harness.EffectError, match="one row"):
        harness.render("day-night", make_noise(), strip=STRIP[:1])
