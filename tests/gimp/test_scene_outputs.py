"""The level grids, stills and separate outputs of the orb, the gauge and the starfield."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.sheet_helpers import zero_transparent_pixels

GRID = {"size": 20, "levels": 3, "frames": 5}


def test_an_orbs_grid_has_a_layer_for_each_frame_of_each_level(gimp):
    assert np.array_equal(
        gimp(lambda: g.read_frames(g.run_effect("orb", **GRID))), harness.render("orb", **GRID)
    )


def test_orb_grid_sheet_has_one_level_per_row(gimp, tmp_path):
    gimp(lambda: g.run_effect("orb", **GRID, file=tmp_path / "orb.png", padding=0, extrude=0) and None)
    rows = harness.render("orb", **GRID).reshape(3, 5, 20, 20, 4).transpose(0, 2, 1, 3, 4).reshape(60, 100, 4)
    assert np.array_equal(
        zero_transparent_pixels(harness.load_image(tmp_path / "orb.png")), zero_transparent_pixels(rows)
    )


def test_each_parallax_layer_gets_a_file(gimp, tmp_path):
    sky = {"width": 96, "height": 64, "frames": 1, "separate": True, "parallax": 2}
    gimp(lambda: g.run_effect("starfield", **sky, file=tmp_path / "sky.png", padding=0, extrude=0) and None)
    for name, frames in list(harness.run_effect("starfield", **sky).outputs.items())[1:]:
        (path,) = tmp_path.glob(f"sky?{name}.png")
        assert np.array_equal(
            zero_transparent_pixels(harness.load_image(path)), zero_transparent_pixels(frames[0])
        )


def test_loop_wider_than_the_page_fills_whole_rows(gimp):
    grid = GRID | {"frames": 6}
    sheet = gimp(lambda: g.read_pixels(g.run_effect("orb", **grid, sheet=True, max_size=119).get_layers()[0]))
    rows = harness.render("orb", **grid).reshape(6, 3, 20, 20, 4).transpose(0, 2, 1, 3, 4).reshape(120, 60, 4)
    assert np.array_equal(zero_transparent_pixels(sheet), zero_transparent_pixels(rows[:100]))


@pytest.mark.parametrize(
    ("arguments", "levels"),
    [({"levels": 2, "frames": 2}, [0, 0, 1, 1]), ({"level": 0.0, "ramp": True, "frames": 3}, [0, 0.5, 1])],
)
def test_stills_use_the_level_of_their_cell(gimp, arguments, levels):
    sheet = gimp(lambda: g.read_frames(g.run_effect("orb", size=20, stills=True, columns=1, **arguments)))
    stills = [
        harness.render("orb", size=20, frames=1, seed=i, level=level)[0] for i, level in enumerate(levels)
    ]
    assert np.array_equal(
        zero_transparent_pixels(sheet.reshape(-1, 20, 20, 4)), zero_transparent_pixels(stills)
    )


@pytest.mark.parametrize("effect", ["orb", "gauge", "starfield"])
def test_separate_outputs_composite_to_the_combined_image(gimp, effect):
    def run_in_gimp():
        image = g.run_effect(effect, **registry_cases.get_small_arguments(effect, frames=1, separate=True))
        combined = g.read_composite(image)
        for layer in image.get_layers()[0].get_children():
            layer.set_visible(not layer.get_visible())
            layer.set_composite_space(g.Gimp.LayerColorSpace.RGB_NON_LINEAR)
        return combined, g.read_composite(image)

    assert registry_cases.compute_difference(*gimp(run_in_gimp)).max() <= 3
