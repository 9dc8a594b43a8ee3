"""The dialog's preset list, and its initialization from an image's recipe."""

from pathlib import Path

import numpy as np
import pytest

from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gui import desktop as gui
from tests.gui.test_planet_dialog import BASE_ARGUMENTS, focus_param, open_dialog_from_recipe, render_planet

PRESET_HEADER = "[Orrery]\nformat=2\neffect=planet\n[Arguments]\nbackground=#203040\nseed=11\n"
COLORS = ["#102030", "#406080", "#c04020", "#f0e0d0"]
PIXEL_ART = {"style": "pixel", "outline": True, "palette_source": "palette"}
# What GIMP stores once the user has chosen a palette and then gone back to the realistic style.
LAST_USED_PALETTE = '(palette "GimpPalette" "Tango Icon Theme" "${gimp_data_dir}/palettes/Tango.gpl")'
SURFACE = registry_cases.make_test_pixels(64, 32)[..., :3]


@pytest.fixture
def preset_directory(desktop):
    """The user's preset directory, with two presets that sort last in the list."""
    directory = Path(desktop.profile.name, "orrery/presets/planet")
    directory.mkdir(parents=True, exist_ok=True)
    (directory / "zy.preset").write_text(PRESET_HEADER + "type=moon\n")
    (directory / "zz.preset").write_text(PRESET_HEADER + "type=ice\n")
    yield directory
    for path in directory.iterdir():
        path.unlink()


def display_pixel_planet():
    """Inside GIMP: displays a pixel art planet with a four-color palette."""
    palette = g.Gimp.Palette.new("four")
    for color in COLORS:
        palette.add_entry("", g.create_color(color))
    gui.display_planet(BASE_ARGUMENTS | PIXEL_ART | {"palette": palette})
    palette.delete()


@pytest.mark.usefixtures("preset_directory")
def test_a_preset_keeps_the_style_palette_and_outline(desktop):
    desktop.run_in_gimp(display_pixel_planet)
    desktop.open_dialog("planet")
    desktop.wait_for_pixels(render_planet(**PIXEL_ART, palette=" ".join(COLORS))[0].repeat(2, 0).repeat(2, 1))
    desktop.press_keys("alt+p", "End")
    expected = render_planet(**PIXEL_ART, palette=" ".join(COLORS), type="ice")
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), expected)


@pytest.mark.usefixtures("preset_directory")
def test_custom_restores_the_settings_from_before_a_preset(desktop):
    open_dialog_from_recipe(desktop)
    focus_param(desktop, "sea-level")
    desktop.type_text("0.25\t")
    custom = render_planet(sea_level=0.25)
    desktop.wait_for_pixels(custom[0])
    desktop.press_keys("alt+p", "End")
    desktop.wait_for_pixels(render_planet(type="ice")[0])
    desktop.press_keys("Home")
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), custom)


@pytest.mark.usefixtures("preset_directory")
def test_preset_list_selection_ignores_an_inactive_palette(desktop):
    """From "(Custom)", the first entry, Up would not reach the preceding preset."""
    last_values = Path(desktop.profile.name, "plug-in-settings/GimpProcedureConfigRun-orrery-planet.last")
    last_values.parent.mkdir(exist_ok=True)
    last_values.write_text(LAST_USED_PALETTE)
    open_dialog_from_recipe(desktop)
    desktop.press_keys("alt+p", "End")
    desktop.wait_for_pixels(render_planet(type="ice")[0])
    desktop.press_keys("Up")
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog()), render_planet(type="moon"))
    assert "Tango" in last_values.read_text()


def display_reloaded_planet(directory):
    """Inside GIMP: only the saved planet stays open."""
    map_image = g.save_and_reload(g.create_layer(SURFACE).get_image(), directory / "map.xcf")
    image = g.run_effect("planet", **BASE_ARGUMENTS | {"seed": 0}, surface_map=map_image.get_layers()[0])
    gui.display_image(g.save_and_reload(image, directory / "planet.xcf"))


def test_recipe_in_a_reloaded_xcf_locates_its_map(desktop, tmp_path):
    desktop.run_in_gimp(display_reloaded_planet, tmp_path)
    desktop.open_dialog("planet")
    desktop.wait_for_pixels(render_planet(type="custom", surface_map=SURFACE, seed=0)[0])
    desktop.close_dialog()
    assert len(desktop.list_image_ids()) == 1
