"""An input layer is read as GIMP composites it: with its mask and its non-destructive filters."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases

SOURCE = registry_cases.make_test_pixels()
COVERAGE = np.tile(np.where(np.arange(150) < 90, 255, 0).astype(np.uint8), (140, 1))
COMPOSITED = np.dstack([255 - SOURCE[..., :3], np.minimum(SOURCE[..., 3], COVERAGE)])
IMAGE_ARGUMENTS = [
    ("planet", "surface_map"),
    ("planet", "cloud_map"),
    ("planet", "height_map"),
    ("paint", "depth_map"),
]


def create_inverted_masked_layer():
    """Inside GIMP: the layer is also hidden, translucent and partly off the canvas, which must have no
    effect."""
    image = g.create_image(100, 100)
    g.create_layer(registry_cases.make_test_pixels(100, 100, 1), image)
    group = g.Gimp.GroupLayer.new(image, "group")
    image.insert_layer(group, None, 0)
    layer = g.create_layer(SOURCE, image, parent=group, offset=(-20, 10))
    g.create_layer(registry_cases.make_test_pixels(seed=2), image, parent=group)
    layer.append_filter(g.Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", ""))
    layer.add_mask(layer.create_mask(g.Gimp.AddMaskType.WHITE))
    g.write_raw_pixels(layer.get_mask(), COVERAGE)
    layer.set_opacity(40)
    layer.set_visible(False)
    image.clean_all()
    return layer


def assert_nearly_equal(actual, expected):
    assert np.quantile(registry_cases.compute_difference(actual, expected), 0.999) <= 1


@pytest.mark.parametrize(("effect", "argument"), IMAGE_ARGUMENTS)
def test_map_argument_is_composited(gimp, effect, argument):
    def run_in_gimp(has_filter):
        layer = (
            create_inverted_masked_layer()
            if has_filter
            else g.create_layer(COMPOSITED * (COMPOSITED[..., 3:] > 0))
        )
        target = (
            [g.create_layer(registry_cases.make_test_pixels(seed=3))]
            if effect in registry_cases.FILTERS
            else []
        )
        images = set(g.Gimp.get_images())
        result = g.run_effect(
            effect, *target, **registry_cases.get_small_arguments(effect, **{argument: layer})
        )
        assert set(g.Gimp.get_images()) == images | {result}
        assert not has_filter or not layer.get_image().is_dirty()
        return g.read_frames(result)

    assert_nearly_equal(gimp(run_in_gimp, True), gimp(run_in_gimp, False))


@pytest.mark.parametrize("arguments", [{"frames": 2}, {"sheet": True}], ids=["frames", "sheet"])
def test_source_of_new_frames_is_composited(gimp, arguments):
    actual = gimp(lambda: g.read_frames(g.run_effect("sepia", create_inverted_masked_layer(), **arguments)))
    assert_nearly_equal(actual, harness.render("sepia", COMPOSITED))


def test_source_of_a_converter_is_composited(gimp):
    def run_in_gimp(has_filter):
        return registry_cases.apply_effect(
            "dudv-warp", create_inverted_masked_layer() if has_filter else g.create_layer(COMPOSITED)
        )

    assert_nearly_equal(gimp(run_in_gimp, True), gimp(run_in_gimp, False))


def test_selections_keep_their_canvas_position(gimp):
    """Covers both the selection stored in a non-destructive filter and the image's current one."""

    def run_in_gimp():
        image = g.create_image(200, 200)
        layer = g.create_layer(SOURCE, image, offset=(30, 20))
        image.select_rectangle(g.Gimp.ChannelOps.REPLACE, 70, 0, 200, 200)
        layer.append_filter(g.Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", ""))
        image.select_rectangle(g.Gimp.ChannelOps.REPLACE, 0, 80, 200, 200)
        return g.read_frames(g.run_effect("sepia", layer, frames=2))

    expected = SOURCE.copy()
    expected[:, 40:, :3] = 255 - SOURCE[:, 40:, :3]
    expected[60:] = harness.render("sepia", expected)[0, 60:]
    assert_nearly_equal(gimp(run_in_gimp), expected)


def test_foreground_filter_may_extend_past_the_layer_bounds(gimp):
    def run_in_gimp():
        layer = g.create_layer(registry_cases.make_test_pixels(80, 80)[..., :3])
        image = layer.get_image()
        sprite = g.create_layer(registry_cases.make_test_pixels(26, 26, 1)[..., :3], image, offset=(20, 20))
        sprite.append_filter(g.Gimp.DrawableFilter.new(sprite, "gegl:dropshadow", ""))
        composite = g.read_composite(image)
        return composite, registry_cases.apply_effect("depth-composite", layer, foreground=sprite, shadow=0.0)

    assert registry_cases.compute_difference(*gimp(run_in_gimp)).max() <= 2


def test_hidden_color_channel_is_still_read(gimp):
    def run_in_gimp():
        layer = create_inverted_masked_layer()
        layer.get_image().set_component_visible(g.Gimp.ChannelType.RED, False)
        return g.read_frames(g.run_effect("sepia", layer, frames=2))

    assert_nearly_equal(gimp(run_in_gimp), harness.render("sepia", COMPOSITED))


def test_floating_selection_is_rejected(gimp):
    def get_error_message():
        layer = g.create_layer(SOURCE)
        layer.get_image().select_rectangle(g.Gimp.ChannelOps.REPLACE, 10, 10, 20, 20)
        g.Gimp.Selection.float(layer.get_image(), [layer], 5, 5)
        return registry_cases.capture_error(
            lambda: g.run_effect("planet", size=8, frames=1, surface_map=layer)
        )

    assert "Anchor it" in gimp(get_error_message)
