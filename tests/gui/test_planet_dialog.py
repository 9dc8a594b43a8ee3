"""The planet dialog, operated by pointer and keyboard. Most tests initialize it from a small image's
recipe."""

from pathlib import Path

import numpy as np

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gui import desktop as gui

BASE_ARGUMENTS = {"size": 200, "frames": 1, "seed": 11, "background": "#203040"}
SHARED_PAGES = (None, "Style", "Animation", "Output", "Sheet")
SECOND_THUMBNAIL_POSITION = (45, 115)


def render_planet(**arguments):
    return harness.render("planet", **BASE_ARGUMENTS | arguments)


def open_dialog_from_recipe(desktop, **arguments):
    """Opens the dialog on a new planet image. For a still, returns the screen position of the preview's
    center."""
    settings = BASE_ARGUMENTS | arguments
    desktop.run_in_gimp(gui.display_planet, settings)
    desktop.open_dialog("planet")
    if settings["frames"] > 1:
        return None
    left, top = desktop.wait_for_pixels(render_planet(**arguments)[0])
    return left + 100, top + 100


def focus_param(desktop, name):
    """Moves the keyboard focus to the parameter name, which must be the first on its page."""
    params = harness.get_registry()["planet"]["params"]
    pages = list(dict.fromkeys(param["page"] for param in params if param["page"] not in SHARED_PAGES))
    page = next(param["page"] for param in params if param["name"] == name)
    desktop.press_keys("alt+1", *["ctrl+Next"] * pages.index(page), "Tab")


def test_dialog_loads_the_recipe_and_previews_the_result_frames(desktop):
    open_dialog_from_recipe(desktop, frames=3, fps=2, type="desert")
    expected = render_planet(frames=3, type="desert")
    for frame in expected:
        desktop.wait_for_pixels(frame)
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), expected)


def test_small_pixel_art_is_magnified_with_nearest_neighbor(desktop):
    desktop.run_in_gimp(gui.display_planet, BASE_ARGUMENTS | {"size": 48, "style": "pixel"})
    desktop.open_dialog("planet")
    desktop.wait_for_pixels(render_planet(size=48, style="pixel")[0].repeat(10, 0).repeat(10, 1))


def test_the_sun_follows_the_pointer_and_the_arrow_keys(desktop):
    x, y = open_dialog_from_recipe(desktop)
    desktop.run_xdotool("mousemove", x - 50, y - 50, "mousedown", 1, "mousemove", x + 123, y, "mouseup", 1)
    desktop.press_keys("Left", "Left", "Up")
    assert np.array_equal(
        desktop.read_frames(desktop.accept_dialog()), render_planet(sun_azimuth=80, sun_elevation=5)
    )


def test_gallery_and_new_seed_button_change_the_seed(desktop):
    open_dialog_from_recipe(desktop)
    desktop.click(*SECOND_THUMBNAIL_POSITION)
    desktop.wait_for_pixels(render_planet(seed=12)[0])
    desktop.press_keys("alt+n")
    gui.wait_until(lambda: not desktop.find_pixels(render_planet(seed=12)[0]), "another seed")
    result = desktop.read_frames(desktop.accept_dialog())
    assert not any(np.array_equal(result, render_planet(seed=seed)) for seed in (11, 12))


def test_auto_is_kept_by_tabbing_and_can_be_restored_after_an_edit(desktop):
    open_dialog_from_recipe(desktop)
    focus_param(desktop, "sea-level")
    desktop.type_text("0.25\t")
    desktop.wait_for_pixels(render_planet(sea_level=0.25)[0])
    desktop.press_keys("space", *["Tab"] * 8)
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), render_planet())


def test_preset_is_saved_selected_and_deleted(desktop):
    preset_directory = Path(desktop.profile.name, "orrery/presets/planet")
    open_dialog_from_recipe(desktop, type="ice")
    window = desktop.wait_for_dialog()
    desktop.press_keys("alt+p", "Tab", "Tab", "space")
    desktop.wait_for_dialog(other_than=window)
    desktop.type_text("Zz mine")
    desktop.press_keys("Return")
    gui.wait_until(
        lambda: desktop.wait_for_dialog() == window and list(preset_directory.glob("Zz mine*")),
        "the preset's file",
    )

    desktop.press_keys("alt+n")
    gui.wait_until(lambda: not desktop.find_pixels(render_planet(type="ice")[0]), "another seed")
    desktop.press_keys("alt+p", "End")
    desktop.wait_for_pixels(render_planet(type="ice")[0])

    desktop.press_keys("Tab", "Tab", "Tab", "space")
    desktop.wait_for_dialog(other_than=window)
    desktop.press_keys("alt+d")
    gui.wait_until(lambda: not list(preset_directory.iterdir()), "the preset file to be deleted")


def test_preset_keeps_the_size_and_frames_that_it_does_not_set(desktop):
    directory = Path(desktop.profile.name, "orrery/presets/planet")
    directory.mkdir(parents=True, exist_ok=True)
    preset_header = "[Orrery]\nformat=2\neffect=planet\n[Arguments]\nbackground=#203040\nseed=11\n"
    (directory / "zy.preset").write_text(preset_header + "type=moon\nsize=256\n")
    (directory / "zz.preset").write_text(preset_header + "type=ice\n")
    try:
        open_dialog_from_recipe(desktop)
        desktop.press_keys("alt+p", "End")
        desktop.wait_for_pixels(render_planet(type="ice")[0])
        desktop.press_keys("Up")
        desktop.wait_for_pixels(render_planet(type="moon", size=256)[0])
        desktop.press_keys("Down")
        assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), render_planet(type="ice"))
    finally:
        for path in directory.iterdir():
            path.unlink()


def open_dialog_with_map(desktop):
    """Opens the dialog, and selects a second layer of the recipe's image as the surface map.

    Returns the layer's ID and the expected frames, for which the dialog has switched the type to custom.
    """
    surface = np.random.default_rng(2).integers(0, 256, (8, 16, 3), np.uint8)

    def create_input():
        image = g.run_effect("planet", **BASE_ARGUMENTS)
        layer = g.create_layer(surface, image, name="map")
        gui.display_image(image)
        return layer.get_id()

    layer = desktop.run_in_gimp(create_input)
    desktop.open_dialog("planet")
    focus_param(desktop, "surface-map")
    desktop.press_keys("space")
    gui.wait_until(lambda: len(desktop.list_plug_in_windows()) > 1, "the list of layers")
    desktop.press_keys("Down", "Return")
    expected = render_planet(surface_map=surface, type="custom")
    desktop.wait_for_pixels(expected[0])
    return layer, expected


def test_repeat_and_re_show_keep_the_map(desktop):
    _, expected = open_dialog_with_map(desktop)
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), expected)

    existing_ids = desktop.list_image_ids()
    desktop.press_in_main_window("ctrl+f")
    assert np.array_equal(desktop.read_frames(desktop.wait_for_new_image(existing_ids)), expected)

    desktop.press_in_main_window("ctrl+shift+f")
    desktop.wait_for_dialog()
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), expected)


def test_deleted_map_blocks_ok_until_it_is_replaced(desktop):
    layer_id, expected = open_dialog_with_map(desktop)

    def delete_layer():
        layer = g.Gimp.Layer.get_by_id(layer_id)
        layer.get_image().remove_layer(layer)

    desktop.run_in_gimp(delete_layer)
    gui.wait_until(lambda: not desktop.find_pixels(expected[0]), "the error message to replace the preview")
    desktop.press_keys("alt+o", "space")
    gui.wait_until(lambda: len(desktop.list_plug_in_windows()) > 1, "the list of layers")
    desktop.press_keys("Return")
    desktop.wait_for_pixels(render_planet()[0])
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), render_planet())


def test_reset_restores_the_defaults(desktop):
    _, expected = open_dialog_with_map(desktop)
    desktop.press_keys("alt+r")
    gui.wait_until(lambda: not desktop.find_pixels(expected[0]), "the preview of the default arguments")
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), harness.render("planet"))


def test_sheet_layout_is_previewed_and_rendered(desktop):
    open_dialog_from_recipe(desktop, frames=4, spin=0, cloud_drift=0, lightning=0)
    first_frame = render_planet(frames=4, spin=0, cloud_drift=0, lightning=0)[0]
    position = desktop.wait_for_pixels(first_frame)
    desktop.press_keys("alt+1", "ctrl+Prior", "Tab", "space")
    gui.wait_until(
        lambda: desktop.find_pixels(first_frame) not in (None, position),
        "the sheet layout to displace the preview",
    )
    (sheet,) = desktop.read_frames(desktop.accept_dialog())
    assert sheet.shape == (400, 400, 4) and np.array_equal(sheet[:200, :200], first_frame)


def test_ok_commits_an_unfinished_number_entry(desktop):
    open_dialog_from_recipe(desktop)
    focus_param(desktop, "sea-level")
    desktop.type_text("0.25")
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), render_planet(sea_level=0.25))


def test_dialog_reopens_with_its_settings_after_an_error(desktop):
    """A kit requires a file, which is validated only after OK."""
    window = desktop.open_dialog("planet-kit")
    desktop.press_keys("alt+f", "1", "Tab")
    still = harness.render("planet-kit", frames=1)[0, 48:208, 48:208]
    desktop.wait_for_pixels(still)
    desktop.press_keys("alt+o")
    desktop.wait_for_dialog(other_than=window)
    desktop.bounds_cache.clear()
    desktop.wait_until_stable()
    desktop.wait_for_pixels(still)
    assert not desktop.list_image_ids()


def test_recipe_does_not_inherit_the_previous_runs_map(desktop):
    _, expected = open_dialog_with_map(desktop)
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), expected)
    open_dialog_from_recipe(desktop, seed=12)
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), render_planet(seed=12))
