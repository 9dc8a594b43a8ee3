"""The orb generator: fill level, level grids, textures and separate outputs."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.scene_helpers import STYLES, composite_layers


def render_liquid_alpha(**arguments):
    """Returns the alpha of the liquid output in 0..1, without its glow on the empty glass."""
    return harness.run_effect("orb", separate=True, glow=0, **arguments).outputs["liquid"][..., 3] / 255


@pytest.mark.parametrize("style", STYLES)
def test_level_ramp_fills_monotonically_from_empty_to_full(style):
    filled = render_liquid_alpha(style=style, size=96, level=0, ramp=True, frames=21, rim=0).sum(axis=(1, 2))
    assert filled[0] == 0
    assert filled[-1] == pytest.approx(np.pi * 48**2, rel=0.01)
    assert (np.diff(filled) > 0).all()


@pytest.mark.parametrize("level", [0.1, 0.35, 0.5, 0.9])
def test_level_is_the_height_of_a_circular_segment(level):
    filled = render_liquid_alpha(size=200, level=level, frames=1, rim=0, pitch=0, waves=0).sum()
    depth = 1 - 2 * level
    segment = np.arccos(depth) - depth * np.sqrt(1 - depth**2)
    assert filled == pytest.approx(segment * 100**2, rel=0.01)


def test_empty_orb_is_independent_of_the_liquid_color():
    red, blue = (
        harness.render("orb", size=48, level=0, frames=2, halo=1, color=color)
        for color in ("#ff0000", "#0000ff")
    )
    assert np.array_equal(red, blue)


def test_level_grid_concatenates_one_loop_per_level():
    grid = harness.render("orb", size=32, levels=5, frames=6)
    assert np.array_equal(
        grid, np.concatenate([harness.render("orb", size=32, level=i / 4, frames=6) for i in range(5)])
    )


def test_level_grid_above_the_frame_limit_is_rejected():
    with pytest.raises(harness.EffectError, match="limit of 4096 frames"):
        harness.render("orb", levels=100, frames=64)


@pytest.mark.parametrize("style", STYLES)
def test_separate_outputs_composite_to_the_color_output(style):
    layers = harness.run_effect(
        "orb", style=style, size=64, frames=2, bezel=0.1, halo=0.5, separate=True
    ).outputs
    assert (
        np.abs(
            composite_layers(layers["back"], layers["liquid"], layers["glass"])
            - composite_layers(layers["color"])
        ).max()
        < 2.5
    )
    assert np.array_equal(layers["glass"][0], layers["glass"][1])


def test_texture_sets_the_colors_and_is_upright():
    texture = np.zeros((32, 64, 3), np.uint8)
    texture[:16, :, 1] = texture[16:, :, 2] = 200
    frame = harness.render(
        "orb", size=64, level=1, frames=1, highlights=0, texture=texture, color_source="texture"
    )[0]
    assert frame[20, 32, :3].argmax() == 1
    assert frame[44, 32, :3].argmax() == 2


@pytest.mark.parametrize("size", [8, 15, 16, 33])
def test_pixel_orb_is_symmetric_with_a_one_pixel_outline(size):
    (frame,) = harness.render(
        "orb", style="pixel", size=size, frames=1, outline=True, outline_color="#00ff00"
    )
    is_opaque = frame[..., 3] > 0
    assert (
        np.array_equal(is_opaque, is_opaque.T)
        and np.array_equal(is_opaque, is_opaque[::-1])
        and is_opaque[0].sum() > 1
    )
    padded = np.pad(is_opaque, 1)
    interior = padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
    assert np.array_equal((frame == (0, 255, 0, 255)).all(axis=2), is_opaque & ~interior)
