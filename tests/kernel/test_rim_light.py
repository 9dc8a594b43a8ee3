"""The rim-light filter, against a numpy reference."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.filter_helpers import assert_matches_reference, make_solid, make_noise, apply_tent_blur

LIGHT = {"color": "#ff8000", "strength": 0.7, "power": 2}
Y, X = np.mgrid[:81, :81] - 40


def compute_reference(pixels, edge):
    """Adds the light of LIGHT, weighted by edge in 0..1, in linear light."""
    light = harness.decode_srgb(np.array([1, 128 / 255, 0]))
    return harness.encode_srgb(
        harness.decode_srgb(pixels[..., :3]) + (0.7 * edge**2 * (pixels[..., 3] > 0))[..., None] * light
    )


def make_disc(alpha=1):
    pixels = make_solid((0, 0, 0), 81, 81)
    pixels[..., 3] = (np.hypot(X, Y) < 30) * alpha
    return pixels


def test_matches_the_reference_with_a_normal_map():
    normals = make_noise(seed=4)
    direction = normals[..., :3] * 2 - 1
    towards_viewer = direction[..., 2] / np.linalg.norm(direction, axis=-1)
    assert_matches_reference(
        lambda source: harness.render("rim-light", source, normal_map=normals, **LIGHT)[0],
        make_noise(),
        lambda pixels: compute_reference(pixels, np.minimum(1 - towards_viewer, 1)),
    )


@pytest.mark.parametrize(("layer_edges", "pad_mode"), [(True, "constant"), (False, "edge")])
def test_matches_the_reference_with_alpha_edges(layer_edges, pad_mode):
    sprite = make_noise()
    sprite[20:35, 30:, 3] = 0
    blurred_alpha = apply_tent_blur(np.pad(sprite[..., 3], 7, pad_mode), 7)
    assert_matches_reference(
        lambda source: harness.render("rim-light", source, width=7, layer_edges=layer_edges, **LIGHT)[0],
        sprite,
        lambda pixels: compute_reference(pixels, np.sqrt(np.clip(2 - 2 * blurred_alpha, 0, 1))),
    )


@pytest.mark.parametrize("alpha", [1, 0.6])
def test_a_disc_glows_evenly_at_its_edge_and_not_inside(alpha):
    glow = harness.render("rim-light", make_disc(alpha), width=10)[0]
    radius = np.hypot(X, Y)
    assert np.array_equal(glow[..., 3], make_disc(alpha)[..., 3])
    assert (glow[radius < 15, :3] == 0).all()
    assert glow[(radius > 29) & (radius < 30), 2].min() > 0.8
    assert glow[abs(radius - 25) < 0.2, 2].std() < 0.03


@pytest.mark.parametrize("normal_source", ["alpha", "green up", "green down"])
def test_directional_light_comes_from_its_angle(normal_source):
    is_green_down = normal_source == "green down"
    normals = np.dstack(
        [X / 30, (Y if is_green_down else -Y) / 30, np.sqrt(np.maximum(0, 1 - (X**2 + Y**2) / 900))]
    )
    maps = (
        {}
        if normal_source == "alpha"
        else {"normal_map": (normals / 2 + 0.5).astype(np.float32), "green_down": is_green_down}
    )
    glow = harness.render("rim-light", make_disc(), focus=1, angle=60, **maps)[0, ..., 2]
    assert abs(np.degrees(np.arctan2(-(glow * Y).sum(), (glow * X).sum())) - 60) < 3
