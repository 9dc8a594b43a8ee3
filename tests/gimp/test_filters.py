"""Filter targets: selections, masks, sets of frame layers, new animations and editable filters."""

import os

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import run_script_fu

ANIMATED_FILTERS = registry_cases.select_effects_with("frames", registry_cases.FILTERS)
EDITABLE_FILTERS = registry_cases.select_effects_with("editable", registry_cases.FILTERS)


def create_offset_layer_with_selection(pixels):
    """Inside GIMP: returns a layer that extends past the canvas, and its coverage by a feathered
    selection."""
    image = g.create_image(260, 200)
    layer = g.create_layer(pixels, image, offset=(-150, 30))
    image.select_ellipse(g.Gimp.ChannelOps.REPLACE, 10, 50, 110, 130)
    g.Gimp.Selection.feather(image, 12)
    coverage = np.zeros(pixels.shape[:2], np.uint8)
    coverage[:170, 150:] = g.read_raw_pixels(image.get_selection())[30:, : pixels.shape[1] - 150, 0]
    return layer, coverage


def assert_limited_to_selection(actual, original, filtered, coverage):
    """Asserts that actual is original where coverage is 0, filtered where it is 255, and no further from
    original in between."""
    assert np.array_equal(actual[coverage == 0], original[coverage == 0])
    assert registry_cases.compute_difference(actual, filtered)[coverage == 255].max() == 0
    assert (
        registry_cases.compute_difference(actual, original)
        <= registry_cases.compute_difference(filtered, original) + 1.5
    )[actual[..., 3] == 255].all()


@pytest.mark.parametrize("effect", registry_cases.FILTERS)
def test_only_selected_pixels_change_and_match_the_unselected_result(gimp, effect):
    pixels = registry_cases.make_test_pixels(300, 200)

    def run_in_gimp():
        layer, coverage = create_offset_layer_with_selection(pixels)
        return registry_cases.apply_effect(effect, layer), coverage

    result, coverage = gimp(run_in_gimp)
    assert_limited_to_selection(
        result,
        pixels,
        harness.render(effect, pixels, **registry_cases.get_small_arguments(effect))[0],
        coverage,
    )


def test_new_frames_are_filtered_only_within_the_selection(gimp):
    pixels = registry_cases.make_test_pixels(300, 200)

    def run_in_gimp():
        layer, coverage = create_offset_layer_with_selection(pixels)
        image = g.run_effect("sepia", layer, frames=2)
        assert g.Gimp.Selection.is_empty(image)
        return g.read_frames(image), coverage

    frames, coverage = gimp(run_in_gimp)
    for frame in frames:
        assert_limited_to_selection(frame, pixels, harness.render("sepia", pixels)[0], coverage)


@pytest.mark.parametrize("editable", [False, True])
def test_selection_outside_the_layer_changes_nothing(gimp, editable):
    def get_error_message():
        image = g.create_image(200, 200)
        layer = g.create_layer(registry_cases.make_test_pixels(20, 20), image)
        image.select_rectangle(g.Gimp.ChannelOps.REPLACE, 100, 100, 50, 50)
        image.clean_all()
        g.run_effect("sepia", layer, editable=editable)
        assert not image.is_dirty() and not layer.get_filters()
        return registry_cases.capture_error(lambda: g.run_effect("sepia", layer, frames=2))

    assert "selection misses" in gimp(get_error_message)


@pytest.mark.parametrize("effect", ANIMATED_FILTERS)
def test_frame_layers_and_new_animation_match_the_kernel(gimp, effect):
    """The drawables are passed out of order, and one is inside a group."""
    pixels, ramp = registry_cases.make_test_pixels(), registry_cases.get_small_arguments(effect, ramp=True)

    def run_in_gimp():
        first = g.create_layer(pixels)
        image = first.get_image()
        loop = g.read_frames(g.run_effect(effect, first, **ramp | {"frames": 3}))
        assert np.array_equal(g.read_pixels(first), pixels)
        group = g.Gimp.GroupLayer.new(image, "group")
        image.insert_layer(group, None, 0)
        second, third = g.create_layer(pixels, image, parent=group), g.create_layer(pixels, image)
        g.run_effect(effect, third, first, second, first, **ramp)
        return loop, np.stack([g.read_pixels(layer) for layer in (first, second, third)])

    expected = harness.render(effect, pixels, **ramp | {"frames": 3})
    assert not np.array_equal(expected[0], expected[2])
    for frames in gimp(run_in_gimp):
        assert registry_cases.compute_difference(frames, expected).max() == 0


def test_layers_of_different_sizes_are_filtered_at_their_own_size(gimp):
    images = [registry_cases.make_test_pixels(), registry_cases.make_test_pixels(40, 200)]

    def run_in_gimp():
        first = g.create_layer(images[0])
        layers = [first, g.create_layer(images[1], first.get_image())]
        g.run_effect("distress", *layers)
        return [g.read_pixels(layer) for layer in layers]

    for frame, (layer, pixels) in enumerate(zip(gimp(run_in_gimp), images, strict=True)):
        assert (
            registry_cases.compute_difference(
                layer, harness.render("distress", pixels, frames=2)[frame]
            ).max()
            == 0
        )


@pytest.mark.parametrize(
    "effect",
    [
        name
        for name in registry_cases.FILTERS
        if harness.get_registry()[name]["animated_param"] not in (None, "hour")
    ],
)
def test_zero_amount_leaves_the_image_clean(gimp, effect):
    zero_amount = registry_cases.get_small_arguments(effect) | {
        harness.get_registry()[effect]["animated_param"]: 0
    }

    def is_dirty():
        layer = g.create_layer(registry_cases.make_test_pixels(), precision="DOUBLE_LINEAR")
        layer.get_image().clean_all()
        g.run_effect(effect, layer, **zero_amount)
        return layer.get_image().is_dirty()

    assert not gimp(is_dirty)


@pytest.mark.parametrize("effect", registry_cases.FILTERS)
def test_masks_and_channels_are_filtered_as_grayscale(gimp, effect):
    gray = np.ascontiguousarray(registry_cases.make_test_pixels()[..., 0])

    def run_in_gimp():
        layer = g.create_layer(registry_cases.make_test_pixels())
        image, mask = layer.get_image(), layer.create_mask(g.Gimp.AddMaskType.WHITE)
        layer.add_mask(mask)
        channel = g.Gimp.Channel.new(image, "channel", *gray.shape[::-1], 50, g.create_color("black"))
        image.insert_channel(channel, None, 0)
        for target in (mask, channel):
            g.write_raw_pixels(target, gray)
            g.run_effect(effect, target, **registry_cases.get_small_arguments(effect))
        assert np.array_equal(g.read_pixels(layer), registry_cases.make_test_pixels())
        return [g.read_raw_pixels(target)[..., 0] for target in (mask, channel)]

    color_result = harness.render(effect, gray, **registry_cases.get_small_arguments(effect))[0][
        ..., :3
    ].astype(int)
    for raw_pixels in gimp(run_in_gimp):
        assert (
            (color_result.min(axis=2) - 1 <= raw_pixels) & (raw_pixels <= color_result.max(axis=2) + 1)
        ).all()


def test_group_is_accepted_as_input_but_not_filtered_in_place(gimp):
    def run_in_gimp():
        image = g.create_image(150, 140)
        group = g.Gimp.GroupLayer.new(image, "my group")
        image.insert_layer(group, None, 0)
        g.create_layer(registry_cases.make_test_pixels(), image, parent=group)
        return registry_cases.capture_error(lambda: g.run_effect("sepia", group)), g.read_frames(
            g.run_effect("sepia", group, frames=2)
        )

    message, frames = gimp(run_in_gimp)
    assert "my group" in message and "Select the layers in it" in message
    assert (
        registry_cases.compute_difference(
            frames, harness.render("sepia", registry_cases.make_test_pixels(), frames=2)
        ).max()
        == 0
    )


@pytest.mark.parametrize("locked_name", ["layer", "group"])
def test_one_locked_layer_fails_the_whole_call(gimp, locked_name):
    def get_error_messages():
        unlocked_layer = g.create_layer(registry_cases.make_test_pixels(8, 8), name="free")
        image = unlocked_layer.get_image()
        group = g.Gimp.GroupLayer.new(image, "group")
        image.insert_layer(group, None, 0)
        layer = g.create_layer(registry_cases.make_test_pixels(8, 8), image, parent=group)
        image.get_layer_by_name(locked_name).set_lock_content(True)
        return registry_cases.capture_error(
            lambda: g.run_effect("sepia", unlocked_layer, layer)
        ), registry_cases.capture_error(lambda: g.run_effect("sepia", layer, editable=True))

    assert all(f"“{locked_name}”" in message and "locked" in message for message in gimp(get_error_messages))


def test_image_aligned_input_keeps_its_canvas_position(gimp):
    sprite = np.full((10, 20, 4), (255, 0, 0, 255), np.uint8)
    aligned_sprite = np.zeros_like(registry_cases.make_test_pixels())
    aligned_sprite[35:45, 25:45] = sprite

    def run_in_gimp():
        image = g.create_image(200, 200)
        layer = g.create_layer(registry_cases.make_test_pixels(), image, offset=(5, -5))
        return registry_cases.apply_effect(
            "depth-composite", layer, foreground=g.create_layer(sprite, image, offset=(30, 30))
        )

    expected = harness.render("depth-composite", registry_cases.make_test_pixels(), foreground=aligned_sprite)
    assert registry_cases.compute_difference(gimp(run_in_gimp), expected[0]).max() == 0


@pytest.mark.parametrize("effect", EDITABLE_FILTERS)
def test_editable_filter_matches_the_destructive_result(gimp, effect):
    def run_in_gimp():
        editable_layer, coverage = create_offset_layer_with_selection(
            registry_cases.make_test_pixels(300, 200)
        )
        destructive_layer, _ = create_offset_layer_with_selection(registry_cases.make_test_pixels(300, 200))
        g.run_effect(effect, editable_layer, editable=True)
        g.run_effect(effect, destructive_layer)
        assert [drawable_filter.get_operation_name() for drawable_filter in editable_layer.get_filters()] == [
            f"orrery:{effect}"
        ]
        assert np.array_equal(g.read_pixels(editable_layer), registry_cases.make_test_pixels(300, 200))
        return [g.read_composite(layer.get_image()) for layer in (editable_layer, destructive_layer)]

    assert registry_cases.compute_difference(*gimp(run_in_gimp)).max() <= 1


def test_unsupported_editable_calls_name_the_cause(gimp):
    def get_error_messages():
        layer, other = (
            g.create_layer(registry_cases.make_test_pixels(8, 8)),
            g.create_layer(registry_cases.make_test_pixels(8, 8)),
        )
        second = g.create_layer(registry_cases.make_test_pixels(8, 8), layer.get_image())
        mask = layer.create_mask(g.Gimp.AddMaskType.WHITE)
        layer.add_mask(mask)
        return {
            "Several layers": registry_cases.capture_error(
                lambda: g.run_effect("sepia", layer, second, editable=True)
            ),
            "masks": registry_cases.capture_error(lambda: g.run_effect("sepia", mask, editable=True)),
            "second layer": registry_cases.capture_error(
                lambda: g.run_effect("paint", layer, depth_map=other, editable=True)
            ),
            "new image": registry_cases.capture_error(
                lambda: g.run_effect("sepia", layer, frames=2, editable=True)
            ),
            "already frames": registry_cases.capture_error(
                lambda: g.run_effect("sepia", layer, second, frames=2)
            ),
        }

    assert all(expected_message in message for expected_message, message in gimp(get_error_messages).items())


def test_missing_gegl_module_fails_only_editable_calls(tmp_path):
    process = run_script_fu(
        f"""(let* ((image (car (orrery-starfield #:width 16 #:height 16 #:frames 1)))
                   (layers (car (gimp-image-get-layers image))))
              (orrery-sepia #:image image #:drawables layers)
              (file-png-export #:image image #:file "{tmp_path}/sepia.png")
              (orrery-sepia #:image image #:drawables layers #:editable TRUE))""",
        env={"GEGL_PATH": os.environ["GEGL_PATH"].partition(":")[0]},
    )
    sky = harness.render("starfield", width=16, height=16, frames=1)[0]
    assert np.array_equal(harness.load_image(tmp_path / "sepia.png"), harness.render("sepia", sky)[0])
    assert process.returncode == 70 and "GEGL module" in process.stderr


def test_frame_layers_take_their_fps_from_their_names(gimp):
    def run_in_gimp(**arguments):
        image = g.run_effect("starfield", width=32, height=32, frames=20, fps=10.0)
        g.list_layers(image)[0].set_name("held (500ms)")
        before = g.read_frames(image)
        return before, g.read_frames(g.run_effect("distress", *g.list_layers(image), **arguments))

    for fps, arguments in ((10, {}), (50, {"fps": 50.0})):
        before, after = gimp(run_in_gimp, **arguments)
        assert np.array_equal(after[3], harness.render("distress", before[3], frames=20, fps=fps)[3])
