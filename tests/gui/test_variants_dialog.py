"""The variant list, the thumbnail browsers, the locks, and undo and redo."""

import numpy as np

from tests import render_harness as harness
from tests.gimp.test_presets import read_recipe
from tests.gimp import gimp_helpers as g
from tests.gui import desktop as gui
from tests.gui.test_planet_dialog import focus_param, open_dialog_from_recipe, render_planet

MOON_VARIANTS = [variant["variant"] for variant in harness.list_variants("moon")]


def accept_and_read_arguments(desktop):
    """Presses OK, and returns the lines of the new image's recipe as a dictionary."""
    image_id = desktop.accept_dialog()
    recipe = desktop.run_in_gimp(lambda: read_recipe(g.Gimp.Image.get_by_id(image_id), "planet")).decode()
    return dict(line.split("=", 1) for line in recipe.partition("[Selected]")[0].splitlines() if "=" in line)


def test_a_variant_is_chosen_from_thumbnails_and_reset_by_another_type(desktop):
    open_dialog_from_recipe(desktop, type="moon")
    desktop.press_keys("alt+v", "Tab", "space")
    desktop.wait_for_pixels(render_planet(type="moon", variant=MOON_VARIANTS[1], size=104)[0], tolerance=2)
    desktop.press_keys("Right", "Right", "Right", "Return")
    desktop.wait_for_pixels(render_planet(type="moon", variant=MOON_VARIANTS[2])[0])
    desktop.press_keys("alt+t", "Down")
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), render_planet(type="asteroid"))


def test_a_preset_is_chosen_from_thumbnails(desktop):
    open_dialog_from_recipe(desktop)
    desktop.press_keys("alt+p", "Tab", "space")
    desktop.wait_until_stable()
    desktop.press_keys("Right", "Return")
    second = sorted((harness.SOURCE_ROOT / "data/presets/planet").glob("*.preset"))[1]
    expected = dict(line.split("=", 1) for line in second.read_text().splitlines() if "=" in line)
    actual = accept_and_read_arguments(desktop)
    assert (actual["type"], actual["variant"], actual["size"]) == (
        expected["type"],
        expected["variant"],
        "200",
    )


def test_locks_keep_the_variant_and_the_colors_for_a_new_seed(desktop):
    open_dialog_from_recipe(desktop, type="moon")
    before = harness.resolve_arguments("planet", type="moon", seed=11)
    desktop.press_keys("alt+l", "Tab", "Tab", "space", "alt+n")
    gui.wait_until(lambda: not desktop.find_pixels(render_planet(type="moon")[0]), "another seed")
    after = accept_and_read_arguments(desktop)
    assert all(after[name] == before[name] for name in ("variant", "low-color", "mid-color", "high-color"))
    assert after["seed"] != "11" and "tilt" not in after and "craters" not in after


def test_undo_and_redo_step_through_the_edits(desktop):
    open_dialog_from_recipe(desktop)
    focus_param(desktop, "sea-level")
    desktop.type_text("0.25\t")
    edited = render_planet(sea_level=0.25)
    desktop.wait_for_pixels(edited[0])
    desktop.press_keys("alt+n")
    gui.wait_until(lambda: not desktop.find_pixels(edited[0]), "another seed")
    desktop.press_keys("ctrl+z")
    desktop.wait_for_pixels(edited[0])
    desktop.press_keys("ctrl+z", "ctrl+z")
    desktop.wait_for_pixels(render_planet()[0])
    desktop.press_keys("ctrl+shift+z")
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), edited)
