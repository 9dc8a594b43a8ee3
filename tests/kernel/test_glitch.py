"""The glitch filter, against a numpy reference."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.filter_helpers import (
    assert_matches_reference,
    sample_clamped,
    make_solid,
    compute_hash,
    to_uint8,
    make_noise,
    to_unit_float,
)

# Ten rows of thirteen 7 × 7 glyphs: as many as the built-in set has.
GLYPH_MASK = np.random.default_rng(2).random((70, 91)) < 0.3
ATLAS = to_uint8(1.0 - GLYPH_MASK)


def render_glyph_mask(width=700, height=350, **arguments):
    """Renders at full strength, and returns which pixels have the ink color."""
    black = to_uint8(make_solid((0, 0, 0), height, width))
    return harness.render("glitch", black, strength=1, **arguments)[..., 0] == 255


def compute_reference(pixels, strength, grid, seed):
    height, width = pixels.shape[:2]
    y, x = np.mgrid[:height, :width] + 0.5
    x, y = x / width * grid[0], y / height * grid[1]
    inverse_strength = 1 - strength
    glyph_index = (
        to_unit_float(compute_hash(compute_hash(compute_hash(seed, 0), y.astype(int)), x.astype(int))) * 130
    ).astype(int)
    ink = (inverse_strength * 130 < glyph_index) & sample_clamped(
        GLYPH_MASK, (glyph_index % 13 + x % 1) * 7, (glyph_index // 13 + y % 1) * 7
    )
    scale = np.clip(glyph_index, 30 * inverse_strength, 130) * inverse_strength**2
    left, top = np.floor(x * scale) / scale + ink, np.floor(y * scale) / scale + ink
    color = sample_clamped(pixels, left / grid[0] * width, top / grid[1] * height)[..., :3]
    return color + (np.where(ink[..., None], 1, [0.2, 0.3, 0.7]) - color) * np.clip(4 * strength - 3, 0, 1)


@pytest.mark.parametrize("strength", [0.1, 0.45, 0.72, 0.85, 0.97])
def test_matches_the_reference(strength):
    arguments = {
        "strength": strength,
        "grid_columns": 12,
        "grid_rows": 7,
        "crisp": False,
        "atlas": ATLAS,
        "seed": 2**31 - 1,
    }
    assert_matches_reference(
        lambda source: harness.render("glitch", source, **arguments)[0],
        make_noise(110, 201),
        lambda pixels: compute_reference(pixels, strength, (12, 7), 2**31 - 1),
        min_fraction=0.96,  # the other pixels are on a block boundary
    )


def test_full_strength_has_only_the_paper_and_ink_colors():
    frame = harness.render("glitch", to_uint8(make_noise()), strength=1, paper="#102030", ink="#ffee00")[0]
    assert {tuple(color) for color in frame.reshape(-1, 4)} == {(16, 32, 48, 255), (255, 238, 0, 255)}


def test_built_in_set_has_130_square_unfiltered_glyphs():
    ink = render_glyph_mask(1120, 700, grid_columns=75)[0]
    assert np.array_equal(ink, ink[::2, ::2].repeat(2, 0).repeat(2, 1))
    glyphs = np.unique(ink[::2, ::2].reshape(50, 7, 80, 7).swapaxes(1, 2).reshape(-1, 49), axis=0)
    assert len(glyphs) == 130


def test_atlas_accepts_any_background_and_blank_cells():
    padded = np.pad(GLYPH_MASK, ((0, 10), (0, 3)))
    on_transparent = to_uint8(np.dstack([np.zeros((*padded.shape, 3)), padded]))
    for atlas in to_uint8(padded * 1.0), on_transparent:
        assert np.array_equal(render_glyph_mask(atlas=atlas), render_glyph_mask(atlas=ATLAS))


def test_an_atlas_of_tall_glyphs_gives_tall_cells():
    glyph = GLYPH_MASK[:12, :5]
    ink = render_glyph_mask(
        50, 48, grid_columns=10, atlas=to_uint8(glyph * 1.0), glyph_width=5, glyph_height=12
    )[0]
    cells = ink.reshape(4, 12, 10, 5).swapaxes(1, 2).reshape(40, 12, 5)
    assert sum(np.array_equal(cell, glyph) for cell in cells) >= 38  # a cell whose random index is 0 is blank


@pytest.mark.parametrize("atlas", [ATLAS[:5], np.zeros((14, 14), np.uint8)])
def test_an_atlas_without_glyphs_is_rejected(atlas):
    with pytest.raises(harness.EffectError, match="glyph-width"):
        render_glyph_mask(atlas=atlas)


@pytest.mark.parametrize(
    ("arguments", "expected_change_count"),
    [({"frames": 50}, 6), ({"frames": 24}, 2), ({"frames": 10, "rate": 25}, 10)],
)
def test_glyph_changes_per_loop_follow_the_rate(arguments, expected_change_count):
    frames = render_glyph_mask(70, 35, **arguments)
    assert (frames != np.roll(frames, 1, 0)).any((1, 2)).sum() == expected_change_count


def test_alpha_is_preserved_unless_keep_alpha_is_off():
    sprite = make_noise()
    sprite[:30, :, 3] = 0
    assert np.array_equal(harness.render("glitch", sprite, strength=0.9)[0, ..., 3], sprite[..., 3])
    assert (harness.render("glitch", sprite, strength=1, keep_alpha=False)[..., 3] == 1).all()
