"""Files saved by version 1.0, which every later version must open. They are never regenerated."""

from pathlib import Path

import numpy as np

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.test_presets import read_recipe, render_format_1, write_preset

STORED_DIRECTORY = Path(__file__).with_name("stored")
# The arguments that produced the files. The XCF is a planet's image with one extra layer for each filter.
FILTERS = {
    "sepia": {"amount": 0.5},
    "glitch": {"strength": 0.75, "seed": 3},
    "distress": {"factor": 0.75, "seed": 3},
    "paint": {"amount": 0.75, "brush": "six"},
    "day-night": {"hour": 19.5},
    "rim-light": {"strength": 0.75, "color": "#40c0ff"},
}
PLANET = {"type": "lava", "seed": -7, "tilt": 12.5, "sun_color": "#ffc080", "style": "toon", "outline": True}


def load_stored_image():
    return g.Gimp.file_load(
        g.Gimp.RunMode.NONINTERACTIVE, g.Gio.File.new_for_path(str(STORED_DIRECTORY / "1.0.xcf"))
    )


def test_editable_filters_keep_their_arguments(gimp):
    def read_filtered_layers():
        image, results = load_stored_image(), {}
        for effect in FILTERS:
            for layer in image.get_layers():
                layer.set_visible(layer.get_name() == effect)
            results[effect] = g.read_pixels(image.get_layer_by_name(effect)), g.read_composite(image)
        return results

    for effect, (source, composite) in gimp(read_filtered_layers).items():
        assert (
            registry_cases.compute_difference(
                composite, harness.render(effect, source, **FILTERS[effect])[0]
            ).max()
            <= 1
        ), effect
        assert registry_cases.compute_difference(composite, source).max() > 1, effect


def test_recipe_and_preset_render_the_same_planet(gimp, tmp_path):
    recipe = write_preset(tmp_path, gimp(lambda: read_recipe(load_stored_image(), "planet")))
    lines = "".join(f"{name.replace('_', '-')}={value}\n" for name, value in PLANET.items())
    expected = render_format_1(gimp, tmp_path / "typed", lines)
    for path in (recipe, str(STORED_DIRECTORY / "1.0.preset")):
        actual = gimp(lambda path=path: g.read_frames(g.run_effect("planet", preset=path)))
        assert np.array_equal(actual, expected)
