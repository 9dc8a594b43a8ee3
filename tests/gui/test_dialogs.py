"""Behavior common to all dialogs, and filter previews compared with the result of OK."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gui import desktop as gui

# Screen rows reserved for a task bar and the window's title bar.
RESERVED_HEIGHT = 80
PREVIEW_POSITION = (30, 30)
# The preview is quantized to 8 bits in the image's color space, whose levels are coarser than sRGB's.
WIDE_GAMUT_TOLERANCE = 5


def load_source_pixels(width=150, height=100):
    return np.ascontiguousarray(
        harness.load_image(harness.XPLANET_IMAGES / "earth.jpg")[250 : 250 + height, 1000 : 1000 + width]
    )


def list_labels(*kinds):
    return sorted(effect["label"] for effect in harness.get_registry().values() if effect["kind"] in kinds)


def check_size_and_get_title(desktop):
    """Asserts that the dialog fits on the screen, and returns its title."""
    left, top, right, bottom = desktop.get_dialog_bounds()
    title = desktop.run_xdotool("getwindowname", desktop.wait_for_dialog())
    assert right - left <= gui.SCREEN_WIDTH and bottom - top <= gui.SCREEN_HEIGHT - RESERVED_HEIGHT, title
    return title


def test_generators_open_from_the_menu_without_an_image_and_ok_renders(desktop):
    titles = []
    for menu_index in range(len(list_labels("generator"))):
        desktop.choose_from_filters_menu("r", "End", "Right", *["Down"] * menu_index)
        titles.append(check_size_and_get_title(desktop))
        if titles[-1] == "Planet":
            assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), harness.render("planet"))
            desktop.close_images()
        else:
            desktop.close_dialog()
    assert sorted(titles) == list_labels("generator")


def test_filters_open_from_the_menu_and_cancel_changes_nothing(desktop):
    image_id = desktop.run_in_gimp(gui.display_pixels, load_source_pixels())
    titles = []
    for menu_index in range(len(list_labels("filter", "converter"))):
        desktop.choose_from_filters_menu("End", "Right", *["Down"] * menu_index)
        titles.append(check_size_and_get_title(desktop))
        desktop.close_dialog()
    assert sorted(titles) == list_labels("filter", "converter")

    desktop.open_dialog("sheet")
    assert [check_size_and_get_title(desktop)] == list_labels("exporter")
    desktop.close_dialog()
    assert desktop.list_image_ids() == [image_id] and np.array_equal(
        desktop.read_frames(image_id), [load_source_pixels()]
    )


def display_offset_layer_with_selection(pixels):
    image = g.create_image(200, 160)
    g.create_layer(pixels, image, offset=(30, -10))
    image.select_ellipse(g.Gimp.ChannelOps.REPLACE, 50, 10, 90, 70)
    g.Gimp.Selection.feather(image, 20)
    return gui.display_image(image)


def display_layer_with_inactive_red(pixels):
    image = g.create_layer(pixels).get_image()
    image.set_component_active(g.Gimp.ChannelType.RED, False)
    return gui.display_image(image)


def display_gray_layer(pixels):
    return gui.display_image(g.create_layer(pixels, base="GRAY", alpha=False).get_image())


def display_adobe_rgb_float_layer(pixels):
    image = g.create_layer(pixels, precision="FLOAT_NON_LINEAR").get_image()
    image.convert_color_profile(
        g.Gimp.ColorProfile.new_rgb_adobe(), g.Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False
    )
    return gui.display_image(image)


def capture_preview_and_result(desktop, effect, image_id):
    """Returns the preview at 100% zoom and the layers after OK.

    The preview is located by searching for the unfiltered layer while Preview is off.
    """
    before = desktop.read_frames(image_id)
    desktop.open_dialog(effect)
    desktop.press_keys("alt+v")
    desktop.click(*PREVIEW_POSITION)
    x, y = desktop.wait_for_pixels(before[-1], WIDE_GAMUT_TOLERANCE, keys=["1"])
    height, width = before.shape[1:3]

    def capture_if_changed():
        preview = desktop.read_screen_pixels()[y : y + height, x : x + width]
        return np.abs(preview - before[-1, ..., :3].astype(int)).max() > 8 and [preview]

    desktop.press_keys("alt+v")
    (preview,) = gui.wait_until(capture_if_changed, "the preview")
    desktop.close_dialog("alt+o")
    return preview, desktop.read_frames(image_id)


@pytest.mark.parametrize(
    ("display_input", "tolerance"),
    [
        (gui.display_pixels, 0),
        (display_offset_layer_with_selection, 1),
        (display_gray_layer, 1),
        (display_layer_with_inactive_red, 0),
        (display_adobe_rgb_float_layer, WIDE_GAMUT_TOLERANCE),
    ],
)
def test_filter_preview_equals_its_result(desktop, display_input, tolerance):
    image_id = desktop.run_in_gimp(display_input, load_source_pixels())
    preview, (result,) = capture_preview_and_result(desktop, "distress", image_id)
    assert np.abs(preview - result[..., :3].astype(int)).max() <= tolerance


def test_preview_converts_a_color_argument_on_a_display_p3_layer(desktop):
    black = harness.as_rgba(np.zeros((100, 150, 3), np.uint8))
    desktop.run_in_gimp(lambda: gui.display_image(g.create_display_p3_layer(black).get_image()))
    desktop.open_dialog("rim-light")
    desktop.wait_for_pixels(harness.render("rim-light", black)[0], tolerance=2, keys=["1"])


def test_keep_editable_adds_a_non_destructive_filter(desktop):
    image_id = desktop.run_in_gimp(gui.display_pixels, load_source_pixels())

    def read_filters_and_composite():
        image = g.Gimp.Image.get_by_id(image_id)
        return [
            drawable_filter.get_operation_name() for drawable_filter in image.get_layers()[0].get_filters()
        ], g.read_composite(image)

    desktop.open_dialog("sepia")
    desktop.press_keys("alt+k")
    desktop.close_dialog("alt+o")
    filters, composite = desktop.run_in_gimp(read_filters_and_composite)
    assert filters == ["orrery:sepia"] and np.array_equal(
        composite, harness.render("sepia", load_source_pixels())[0]
    )
    assert np.array_equal(desktop.read_frames(image_id), [load_source_pixels()])


def test_selected_layers_play_as_frames(desktop):
    def create_frame_layers(images):
        image = g.create_layer(images[0]).get_image()
        for i, pixels in enumerate(images[1:]):
            g.create_layer(pixels, image, name=str(i))
        image.set_selected_layers(image.get_layers())
        return gui.display_image(image), g.read_frames(
            g.run_effect("distress", *g.list_layers(image.duplicate()))
        )

    image, expected = desktop.run_in_gimp(
        create_frame_layers, [load_source_pixels(), load_source_pixels()[::-1], load_source_pixels()[:, ::-1]]
    )
    desktop.open_dialog("distress")
    for frame in expected:
        desktop.wait_for_pixels(frame, keys=["1", "period"])
    desktop.close_dialog("alt+o")
    assert np.array_equal(desktop.read_frames(image), expected)


def test_split_view_shows_after_on_the_left_and_before_on_the_right(desktop):
    pixels = load_source_pixels(400, 300)
    desktop.run_in_gimp(gui.display_pixels, pixels)
    desktop.open_dialog("sepia")
    desktop.press_keys("alt+l")
    left, top = desktop.wait_for_pixels(harness.render("sepia", pixels)[0][:, :195])
    assert desktop.wait_for_pixels(pixels[:, 205:]) == (left + 205, top)


def test_the_preview_follows_a_selection_made_while_it_is_open(desktop):
    pixels = load_source_pixels(400, 300)
    image_id = desktop.run_in_gimp(gui.display_pixels, pixels)
    window = desktop.open_dialog("sepia")
    expected = harness.render("sepia", pixels)[0].copy()
    desktop.wait_for_pixels(expected)

    desktop.run_xdotool("windowactivate", "--sync", desktop.main_window)
    desktop.run_in_gimp(
        lambda: g.Gimp.Image.get_by_id(image_id).select_rectangle(g.Gimp.ChannelOps.REPLACE, 0, 0, 100, 300)
    )
    desktop.run_xdotool("windowactivate", "--sync", window)
    expected[:, 100:] = pixels[:, 100:]
    desktop.wait_for_pixels(expected)


def test_help_opens_the_effects_page(desktop):
    desktop.open_dialog("gauge")
    desktop.press_keys("alt+h")
    gui.wait_until(desktop.opened_page_link.exists, "the browser")
    page = desktop.opened_page_link.resolve()
    assert page.name == "gauge.html"
    assert {path.stem for path in page.parent.iterdir()} >= set(harness.get_registry())


def test_new_frames_are_previewed_from_the_composited_layer(desktop):
    pixels = load_source_pixels()

    def create_input():
        layer = g.create_layer(pixels)
        layer.append_filter(g.Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", ""))
        gui.display_image(layer.get_image())
        return g.read_frames(g.run_effect("sepia", layer, frames=2))[0]

    new_frame = desktop.run_in_gimp(create_input)
    desktop.open_dialog("sepia")
    desktop.wait_for_pixels(harness.render("sepia", pixels)[0], keys=["1"])
    desktop.press_keys("alt+f")
    desktop.type_text("2\t")
    desktop.wait_for_pixels(new_frame)
