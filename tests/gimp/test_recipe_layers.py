"""A recipe (saved settings) locates its maps by file and layer, or reports the one that is missing."""

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.animation_files import load_image
from tests.gimp.test_presets import PRESET_HEADER, STILL, read_recipe, write_preset

SURFACE = registry_cases.make_test_pixels(64, 32)[..., :3]
EXPECTED_ARGUMENTS = {"type": "custom", "surface_map": SURFACE} | STILL


def make_recipe(map_path, planet_path):
    """Inside GIMP: renders a planet from a layer of that file, and returns the recipe of its saved XCF."""
    image = g.create_layer(SURFACE, name="Größe = [1]").get_image()
    g.create_layer(SURFACE // 2, image, name="other")
    g.save_and_reload(image, map_path).delete()
    image.delete()
    planet = g.run_effect("planet", **STILL, surface_map=g.list_layers(load_image(map_path))[0])
    return read_recipe(g.save_and_reload(planet, planet_path), "planet")


def render_recipe(path, **arguments):
    """Inside GIMP: renders the recipe at path, and asserts that no image loaded for its maps stays open."""
    image = g.run_effect("planet", preset=path, **arguments)
    assert "surface_map" in arguments or g.Gimp.get_images() == [image]
    return g.read_frames(image)


def test_the_map_is_loaded_from_its_file(gimp, tmp_path):
    path = write_preset(tmp_path, gimp(make_recipe, tmp_path / "map 惑星.xcf", tmp_path / "planet.xcf"))
    assert np.array_equal(gimp(render_recipe, path), harness.render("planet", **EXPECTED_ARGUMENTS))


def test_an_imported_map_is_loaded_and_stays_in_the_new_recipe(gimp, tmp_path):
    """File > Open names the layer after its file."""
    Image.fromarray(SURFACE).save(tmp_path / "map.png")
    layer_group = f"[Layer surface-map]\nname=map.png\nuri={(tmp_path / 'map.png').as_uri()}\n"
    path = write_preset(tmp_path, PRESET_HEADER + "type=custom\nsize=32\nframes=1\n" + layer_group)
    second_recipe = gimp(lambda: read_recipe(g.run_effect("planet", preset=path), "planet"))
    for recipe in (path, write_preset(tmp_path, second_recipe, "second.preset")):
        assert np.array_equal(gimp(render_recipe, recipe), harness.render("planet", **EXPECTED_ARGUMENTS))


def test_the_map_is_found_after_its_layer_is_renamed_and_its_directory_moved(gimp, tmp_path):
    def rename_layer(path):
        image = load_image(path)
        g.list_layers(image)[0].set_name("renamed")
        g.save_and_reload(image, path)

    project = tmp_path / "project"
    project.mkdir()
    write_preset(project, gimp(make_recipe, project / "map.xcf", project / "planet.xcf"))
    gimp(rename_layer, project / "map.xcf")
    project.rename(tmp_path / "moved")
    actual = gimp(render_recipe, str(tmp_path / "moved/mine.preset"))
    assert np.array_equal(actual, harness.render("planet", **EXPECTED_ARGUMENTS))


def test_missing_map_is_reported_unless_an_argument_replaces_it(gimp, tmp_path):
    path = write_preset(tmp_path, gimp(make_recipe, tmp_path / "map.xcf", tmp_path / "planet.xcf"))
    (tmp_path / "map.xcf").unlink()
    message = gimp(lambda: registry_cases.capture_error(lambda: render_recipe(path)))
    assert all(part in message for part in ["“surface-map”", "Größe = [1]", str(tmp_path / "map.xcf")])
    assert np.array_equal(
        gimp(render_recipe, path, surface_map=SURFACE), harness.render("planet", **EXPECTED_ARGUMENTS)
    )


def test_map_of_an_unsaved_image_is_reported(gimp, tmp_path):
    recipe = gimp(lambda: read_recipe(g.run_effect("planet", **STILL, surface_map=SURFACE), "planet"))
    with pytest.raises(
        harness.EffectError, match="“surface-map” was the layer “layer” of an image with no known file"
    ):
        gimp(render_recipe, write_preset(tmp_path, recipe))
