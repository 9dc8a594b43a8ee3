"""The terrain converter, against a numpy reference."""

import numpy as np
import pytest

from tests import render_harness as harness

SAND, GREEN, WATER, ICE = BIOME_COLORS = np.array(
    [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)], np.uint8
)
RNG = np.random.default_rng(3)
BIOMES = RNG.integers(4, size=(10, 20))
PATTERNS = RNG.integers(256, size=(13, 17, 3), dtype=np.uint8)
PALETTE = RNG.integers(256, size=(3, 6, 3), dtype=np.uint8)
WIDTH, HEIGHT = 150, 75


def resample(pixels, repeat=1, wrap=(False, True)):
    """Resamples pixels bilinearly to WIDTH × HEIGHT, tiled repeat times. wrap is (wrap_y, wrap_x)."""
    for axis, size in enumerate((HEIGHT, WIDTH)):
        positions = (np.arange(size) + 0.5) / size * pixels.shape[axis] * repeat - 0.5
        first = np.floor(positions).astype(int)
        low, high = (pixels.take(first + i, axis, mode="wrap" if wrap[axis] else "clip") for i in (0, 1))
        pixels = low + (high - low) * np.expand_dims(positions - first, (1 - axis, 2))
    return pixels


def compute_reference(stepped=False, repeat=1, wrap=True):
    weights = resample(np.eye(4)[BIOMES], wrap=(False, wrap))
    patterns = resample(PATTERNS / 255, repeat, (True, True))
    color = weights[..., 3:] * np.full(3, 255)
    for biome, row in enumerate(PALETTE):
        level = patterns[..., biome]
        smooth = np.dstack([np.interp(level, np.linspace(0, 1, len(row)), channel) for channel in row.T])
        color += weights[..., biome, None] * (
            row[np.minimum(level * len(row), 5).astype(int)] if stepped else smooth
        )
    return color


def render_terrain(biome_map=BIOME_COLORS[BIOMES], **arguments):
    """Returns the RGB result. An argument of None is omitted, so that it takes its default."""
    arguments = {"width": WIDTH, "patterns": PATTERNS, "palette": PALETTE} | arguments
    pixels = harness.render(
        "terrain", biome_map, **{name: value for name, value in arguments.items() if value is not None}
    )[0]
    assert (pixels[..., 3] == 255).all()
    return pixels[..., :3].astype(int)


@pytest.mark.parametrize("repeat, wrap", [(1, True), (3, True), (1, False)])
def test_smooth_palette_matches_the_reference(repeat, wrap):
    actual = render_terrain(palette_blend="smooth", pattern_repeat=repeat, wrap=wrap)
    assert np.abs(actual - compute_reference(repeat=repeat, wrap=wrap)).max() < 0.6


def test_default_stepped_palette_matches_the_reference():
    # A pattern that lands exactly on a step may round either way.
    assert (np.abs(render_terrain() - compute_reference(stepped=True)) > 0.6).mean() < 0.003


def test_packed_encoding_equals_the_opaque_encoding():
    assert (
        render_terrain(np.eye(4, dtype=np.uint8)[BIOMES] * 255, biome_encoding="packed") == render_terrain()
    ).all()


@pytest.mark.parametrize(
    "biome_colors", [BIOME_COLORS.astype(np.uint16) * 257, BIOME_COLORS.astype(np.float32) / 255]
)
def test_16_bit_and_float_maps_equal_the_8_bit_map(biome_colors):
    assert np.abs(render_terrain(biome_colors[BIOMES]) - render_terrain()).max() <= 1


@pytest.mark.parametrize("pixel", [(0, 0, 0, 1), (1, 0, 0, 0), (np.nan, -1, np.inf, 1)])
def test_black_transparent_and_non_finite_pixels_are_water(pixel):
    assert (render_terrain(np.array([[pixel]], np.float32)) == render_terrain(np.array([[WATER]]))).all()


def test_palette_accepts_tall_rows_and_a_fourth_row_for_ice():
    assert (render_terrain(palette=PALETTE.repeat(8, axis=0)) == render_terrain()).all()
    four_row_palette = np.vstack([PALETTE, np.full((1, 6, 3), (10, 20, 30), np.uint8)])
    assert (render_terrain(np.array([[ICE]]), palette=four_row_palette) == (10, 20, 30)).all()
    assert (
        render_terrain(np.array([[GREEN]]), palette=four_row_palette) == render_terrain(np.array([[GREEN]]))
    ).all()


def test_a_blend_of_three_biomes_is_not_ice():
    assert (
        np.abs(render_terrain(np.full((1, 1, 3), 85, np.uint8), palette=BIOME_COLORS[:3, None]) - 85).max()
        <= 1
    )


def test_sharpness_narrows_the_borders():
    def measure_blended_fraction(sharpness):
        actual = render_terrain(
            np.array([[SAND, WATER]]), palette=BIOME_COLORS[:3, None], biome_sharpness=sharpness, wrap=False
        )
        return (actual[..., [0, 2]].min(axis=2) > 0).mean()

    assert measure_blended_fraction(0) == pytest.approx(0.5, abs=0.02)
    assert measure_blended_fraction(0.3) > measure_blended_fraction(0.7) > measure_blended_fraction(1) > 0
    assert measure_blended_fraction(1) < 0.03


def test_minified_pattern_is_averaged():
    checkerboard = (np.indices((300, 600)).sum(axis=0) % 2 * 255).astype(np.uint8)
    black_to_white = np.array([[0, 255]], np.uint8)
    actual = render_terrain(
        np.array([[SAND, SAND]]), patterns=checkerboard, palette=black_to_white, palette_blend="smooth"
    )
    assert np.abs(actual - 127.5).max() < 1


@pytest.mark.parametrize("biome, dominant_channel", [(SAND, 0), (GREEN, 1), (WATER, 2)])
def test_built_in_pattern_wraps_horizontally(biome, dominant_channel):
    actual = render_terrain(np.array([[biome, biome]]), patterns=None, palette=None, width=512)
    differences = np.abs(actual - np.roll(actual, 1, axis=1)).mean(axis=(0, 2))
    assert actual.mean(axis=(0, 1)).argmax() == dominant_channel
    assert actual.std(axis=(0, 1)).max() > 2
    assert differences[0] <= differences[1:].max()


def test_output_above_the_height_limit_is_rejected():
    with pytest.raises(harness.EffectError, match="limit of 16384"):
        render_terrain(np.zeros((10_000, 1, 3), np.uint8))
