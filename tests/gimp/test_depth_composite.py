"""Depth Composite honors layer opacity, and has no artifact at depth 1 or at a depth edge."""

import numpy as np
import pytest
from PIL import Image, ImageFilter

from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases

SIZE = 120
BACKGROUND = np.full((SIZE, SIZE, 3), 200, np.uint8)
FLOOR_DEPTH = np.tile(np.linspace(255, 0, SIZE).round().astype(np.uint8)[:, None], SIZE)
SPRITE = np.zeros((SIZE, SIZE, 4), np.uint8)
SPRITE[10:40, 30:90] = 255, 0, 0, 255


def draw_disc(center_y, radius, size=SIZE):
    """Returns antialiased coverage in 0..1. center_y and radius are in pixels of a SIZE × SIZE image."""
    y, x = (np.indices((size, size)) + 0.5) * SIZE / size
    return np.clip((radius - np.hypot(x - SIZE / 2, y - center_y)) * size / SIZE + 0.5, 0, 1)


def to_uint8(values):
    return np.rint(values * 255).astype(np.uint8)


def run_composite(foreground, opacity=100, **arguments):
    """Inside GIMP: the RGB result over BACKGROUND."""
    foreground_layer = g.create_layer(foreground)
    foreground_layer.set_opacity(opacity)
    layer = g.create_layer(BACKGROUND)
    g.run_effect("depth-composite", layer, foreground=foreground_layer, **arguments)
    return g.read_pixels(layer)[..., :3].astype(int)


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_NON_LINEAR", "FLOAT_LINEAR"])
@pytest.mark.parametrize(("opacity", "group_opacity"), [(30, 100), (1, 100), (60, 50)])
@pytest.mark.parametrize("has_mask", [False, True])
def test_foreground_is_weighted_by_its_opacity(gimp, precision, opacity, group_opacity, has_mask):
    def run_in_gimp():
        layer = g.create_layer(registry_cases.make_test_pixels(80, 80)[..., :3] // 4, precision=precision)
        image = layer.get_image()
        group = g.Gimp.GroupLayer.new(image, "sprites")
        image.insert_layer(group, None, 0)
        sprite = g.create_layer(
            registry_cases.make_test_pixels(40, 40, 1),
            image,
            offset=(20, 20),
            parent=group if group_opacity < 100 else None,
        )
        sprite.set_opacity(opacity)
        group.set_opacity(group_opacity)
        if has_mask:
            sprite.add_mask(sprite.create_mask(g.Gimp.AddMaskType.ALPHA))
        expected = g.read_composite(image)
        g.run_effect("depth-composite", layer, foreground=sprite, shadow=0.0)
        return g.read_pixels(layer), expected

    assert registry_cases.compute_difference(*gimp(run_in_gimp)).max() <= 1


def test_glow_map_is_weighted_by_its_opacity(gimp):
    def apply_day_night(opacity, alpha):
        layer, glow = (
            g.create_layer(BACKGROUND),
            g.create_layer(np.minimum(SPRITE, np.uint8([255, 0, 0, alpha]))),
        )
        glow.set_opacity(opacity)
        g.run_effect("day-night", layer, hour=0.0, glow_map=glow)
        return g.read_pixels(layer)

    assert (
        registry_cases.compute_difference(
            gimp(apply_day_night, 20, 255), gimp(apply_day_night, 100, 51)
        ).max()
        <= 1
    )


@pytest.mark.parametrize("arguments", [{}, {"background_depth": FLOOR_DEPTH}], ids=["drop", "floor"])
def test_shadow_scales_with_opacity(gimp, arguments):
    opaque, translucent = (
        200 - gimp(run_composite, SPRITE, opacity, **arguments)[40:] for opacity in (100, 30)
    )
    assert opaque.max() > 90
    assert np.abs(translucent - 0.3 * opaque).max() <= 1


@pytest.mark.parametrize("sky", [255, (0, 0, 0, 0)], ids=["white", "transparent"])
def test_foreground_at_distance_1_covers_the_sky_and_does_not_shade_it(gimp, sky):
    depth = np.full((SIZE, SIZE, 4), sky, np.uint8)
    result = gimp(run_composite, SPRITE, background_depth=depth, distance=1.0)
    assert np.array_equal(result, np.where(SPRITE[..., 3:], SPRITE[..., :3], BACKGROUND))


def test_occluded_foreground_casts_no_shadow(gimp):
    depth = FLOOR_DEPTH.copy()
    depth[:45] = 0
    assert np.array_equal(gimp(run_composite, SPRITE, background_depth=depth), BACKGROUND)


@pytest.mark.parametrize(("map_size", "blur"), [(SIZE, 0), (SIZE // 4, 0), (SIZE * 2, 0), (SIZE, 0.8)])
def test_background_depth_edge_receives_no_shadow(gimp, map_size, blur):
    """The edge between depths 0.1 and 0.9 passes through the foreground's 0.5, where no surface is."""
    depth = Image.fromarray(to_uint8(0.9 - 0.8 * draw_disc(85, 25, map_size)))
    depth = np.asarray(depth.filter(ImageFilter.GaussianBlur(blur)))
    assert np.array_equal(gimp(run_composite, SPRITE, background_depth=depth)[40:], BACKGROUND[40:])


@pytest.mark.parametrize("backdrop", ["black", "transparent"])
@pytest.mark.parametrize("map_size", [SIZE, SIZE // 3])
def test_occluded_foreground_leaves_no_outline(gimp, backdrop, map_size):
    foreground = np.dstack([BACKGROUND * 0, to_uint8(draw_disc(60, 30))])
    coverage = draw_disc(60, 30, map_size)
    channels = [0.8 * coverage] if backdrop == "black" else [0.8 * (coverage > 0)] * 3 + [coverage]
    depths = {"background_depth": np.full((SIZE, SIZE), 180, np.uint8)}
    depths["foreground_depth"] = to_uint8(np.dstack(channels))
    assert np.array_equal(gimp(run_composite, foreground, **depths), BACKGROUND)
