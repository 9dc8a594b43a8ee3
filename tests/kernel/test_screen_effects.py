"""Invariants of every screen-space filter."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.filter_helpers import ONE_LEVEL, make_solid, to_uint8, make_noise

HEIGHT, WIDTH = 150, 540  # more than one tile in each direction
MAP = make_noise(37, 50, seed=5)
SPRITES = make_noise(HEIGHT, WIDTH, seed=6)
SPRITES[..., 3] = np.clip(3 * np.sin(np.arange(WIDTH) / 9) * np.sin(np.arange(HEIGHT) / 7)[:, None] - 1, 0, 1)

AMOUNT_PARAMS = {
    "sepia": "amount",
    "glitch": "strength",
    "distress": "factor",
    "paint": "amount",
    "rim-light": "strength",
}
CASES = [
    ("sepia", {}),
    ("glitch", {"strength": 0.7}),
    ("glitch", {"strength": 0.8, "keep_alpha": False, "crisp": False, "grid_columns": 50, "grid_rows": 19}),
    ("distress", {"factor": 1}),
    ("paint", {"passes": 1, "brush_x": 9, "brush_y": 7}),
    ("paint", {"passes": 2, "depth_map": MAP}),
    ("paint", {"passes": 4, "brush": "six", "angle": -70}),
    ("paint", {"passes": 5, "brush_x": 1, "brush_y": 2}),
    ("rim-light", {"width": 11, "focus": 0.5, "color": "#ff0000"}),
    ("day-night", {"hour": 19, "height_map": MAP, "glow_map": MAP}),
    ("day-night", {"hour": 4, "height_map": MAP, "normal_map": MAP}),
    ("depth-composite", {"foreground": SPRITES, "shadow_blur": 4}),
    ("depth-composite", {"foreground": SPRITES, "background_depth": MAP, "foreground_depth": SPRITES}),
]
parametrize_cases = pytest.mark.parametrize(
    ("effect", "arguments"), CASES, ids=[effect for effect, _ in CASES]
)


def make_sprite():
    pixels = make_noise(HEIGHT, WIDTH)
    pixels[..., 3] = SPRITES[::-1, :, 3]
    return pixels


@pytest.mark.parametrize("effect", AMOUNT_PARAMS)
def test_zero_amount_copies_the_input_even_in_a_ramp(effect):
    source = make_sprite()
    source[5, 5:9, :3] = np.array([np.nan, np.inf, -0.0, -3])[:, None]
    first, last = harness.render(
        effect, source, frames=2, ramp=True, ramp_to=0.8, **{AMOUNT_PARAMS[effect]: 0}
    )
    assert first.tobytes() == source.tobytes() != last.tobytes()


@parametrize_cases
def test_tiles_rendered_from_their_required_input_match_the_whole(effect, arguments):
    whole = harness.render(effect, make_sprite(), **arguments)
    assert np.array_equal(whole, harness.render(effect, make_sprite(), tile=(37, 23), **arguments))


@parametrize_cases
def test_an_opaque_layer_stays_opaque(effect, arguments):
    assert (harness.render(effect, to_uint8(make_noise(HEIGHT, WIDTH)), **arguments)[..., 3] == 255).all()


@parametrize_cases
def test_color_of_transparent_pixels_has_no_effect(effect, arguments):
    green, blue = make_sprite(), make_sprite()
    green[green[..., 3] == 0, :3] = 0, 1, 0
    blue[blue[..., 3] == 0, :3] = 0, 0, 1
    first, second = (harness.render(effect, source, **arguments)[0] for source in (green, blue))
    assert np.abs(first - second)[first[..., 3] > ONE_LEVEL].max() < ONE_LEVEL


@parametrize_cases
def test_non_finite_pixels_affect_only_their_neighborhood(effect, arguments):
    clean = make_solid((0.2, 0.4, 0.3), HEIGHT, WIDTH)
    non_finite = clean.copy()
    non_finite[70, 270:274] = np.array([np.nan, np.inf, -np.inf, 1e30])[:, None]
    changed = (
        harness.render(effect, clean, **arguments) != harness.render(effect, non_finite, **arguments)
    ).any(-1)[0]
    changed[20:120, 220:324] = False
    assert not changed.any()


@parametrize_cases
@pytest.mark.parametrize("shape", [(1, 1), (1, 2100), (2100, 1)])
def test_layers_one_pixel_wide_or_high_give_finite_output(effect, arguments, shape):
    assert np.isfinite(harness.render(effect, make_noise(*shape), **arguments)).all()
