"""The maps of the desert and ice variants have the structure that their descriptions claim."""

import functools

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.test_non_climate_worlds import compute_area_mean, downsample, render_maps

VARIANT_TYPES = {entry["variant"]: entry["type"] for entry in harness.list_variants("desert", "ice")}
SEEDS = (1, 2)


@functools.cache
def render_variant(variant, seed, width=512, **arguments):
    """Returns the maps of variant by name, in its first color group. Gray maps have no channel axis."""
    maps = render_maps(VARIANT_TYPES[variant], width, variant=variant, seed=seed, color_seed=0, **arguments)
    maps |= {name: maps[name][..., 0] for name in ("height", "specular", "clouds")}
    return maps | {"luma": maps["surface"].mean(axis=2)}


def select_tropics(values):
    """Returns the rows within 30° of the equator, where texels are nearly square."""
    return values[len(values) // 3 : -len(values) // 3]


def measure_coherence(values, window=16):
    """Returns the median coherence of the structure tensor over windows in the tropics: 1 for parallel
    stripes, and about 0 for isotropic noise."""
    north, east = (select_tropics(gradient)[: 5 * window] for gradient in np.gradient(values))
    tensor = downsample(np.dstack([east * east, north * north, east * north]), window)
    anisotropy = np.hypot(tensor[..., 0] - tensor[..., 1], 2 * tensor[..., 2])
    return np.median(anisotropy / (tensor[..., 0] + tensor[..., 1] + 1e-12))


def measure_interior_fraction(mask, radius):
    """Returns the fraction of mask that remains after erosion by a square of 2 × radius + 1 texels."""
    interior = mask
    for axis in (0, 1):
        interior = np.all([np.roll(interior, shift, axis) for shift in range(-radius, radius + 1)], axis=0)
    return compute_area_mean(interior) / compute_area_mean(mask)


def measure_concentration(mask):
    """Returns the length of the mean direction of mask: 1 for a point, and 0 for an even distribution."""
    rows, columns = np.nonzero(mask)
    colatitude, longitude = (rows + 0.5) / len(mask) * np.pi, columns / len(mask) * np.pi
    radius = np.sin(colatitude)
    directions = [radius * np.cos(longitude), radius * np.sin(longitude), np.cos(colatitude)]
    return np.linalg.norm(np.average(directions, axis=1, weights=radius))


def compute_slopes(height):
    return np.hypot(*np.gradient(height))


@pytest.mark.parametrize("seed", SEEDS)
def test_dunes_form_parallel_crests(seed):
    dunes, craters = (render_variant(variant, seed, 1024)["height"] for variant in ("dune-sea", "martian"))
    assert measure_coherence(dunes) > 2 * measure_coherence(craters)


@pytest.mark.parametrize("seed", SEEDS)
def test_canyons_are_narrow_and_darker_than_the_plateau(seed):
    maps = render_variant("canyonlands", seed)
    is_canyon = maps["height"] < 0.45
    assert 0.08 < compute_area_mean(is_canyon) < 0.4
    assert measure_interior_fraction(is_canyon, 6) < 0.15
    assert maps["luma"][is_canyon].mean() < 0.6 * maps["luma"][~is_canyon].mean()


@pytest.mark.parametrize("seed", SEEDS)
def test_salt_flats_are_low_and_level(seed):
    maps = render_variant("salt-flats", seed)
    is_salt, is_rock = maps["luma"] > 0.8, maps["luma"] < 0.45
    slopes = compute_slopes(maps["height"])
    assert 0.15 < compute_area_mean(is_salt) < 0.55
    assert np.median(maps["height"][is_salt]) < np.median(maps["height"][is_rock]) - 0.08
    assert np.median(slopes[is_salt]) < 0.4 * np.median(slopes[is_rock])


@pytest.mark.parametrize("seed", SEEDS)
def test_badlands_alternate_between_dark_and_bright_with_height(seed):
    maps = render_variant("badlands", seed)
    height_bins = (maps["height"] * 50).astype(int).ravel()
    counts = np.bincount(height_bins)
    profile = np.bincount(height_bins, maps["luma"].ravel())[counts > 200] / counts[counts > 200]
    steps = np.diff(profile)
    directions = np.sign(steps[np.abs(steps) > 0.02])
    assert np.count_nonzero(np.diff(directions)) >= 4


@pytest.mark.parametrize("seed", SEEDS)
def test_oases_have_lakes_in_narrow_green_valleys(seed):
    maps = render_variant("oases", seed)
    is_water = maps["specular"] > 0.5
    is_green = (maps["surface"][..., 1] > maps["surface"][..., 0]) & ~is_water
    assert 0.004 < compute_area_mean(is_water) < 0.04
    assert 0.03 < compute_area_mean(is_green) < 0.2
    assert measure_interior_fraction(is_green, 4) < 0.1
    assert maps["height"][is_green].mean() < maps["height"][~is_green].mean() - 0.03


@pytest.mark.parametrize("sea_level", [0.1, 0.6])
def test_sea_level_is_the_flooded_fraction_of_an_arid_world(sea_level):
    specular = render_variant("badlands", 1, 256, sea_level=sea_level, temperature=1)["specular"]
    assert compute_area_mean(specular) == pytest.approx(sea_level, abs=0.03)


@pytest.mark.parametrize("cover", [0.25, 0.7])
def test_dust_storm_is_contiguous_and_follows_cloud_cover(cover):
    is_dusty = render_variant("dust-storm", 1, cloud_cover=cover)["clouds"] > 0.2
    assert compute_area_mean(is_dusty) == pytest.approx(cover, abs=0.12)
    assert measure_interior_fraction(is_dusty, 2) > 0.4


@pytest.mark.parametrize("variant", ["sea-ice", "ridged-shell", "tiger-stripes"])
def test_cracks_are_troughs_between_ridges(variant):
    maps = render_variant(variant, 1, 1024)
    crack = harness.decode_srgb(maps["glow"]).max(axis=2)
    height = maps["height"]
    # A trough is lower than both sides, along at least one axis.
    depths = [
        np.minimum(np.roll(height, shift, axis), np.roll(height, -shift, axis)) - height
        for axis in (0, 1)
        for shift in (3, 5)
    ]
    depth = np.max(depths, axis=0)
    assert np.median(depth[crack > 0.7 * crack.max()]) > 0.04 + np.median(depth)


@pytest.mark.parametrize("seed", SEEDS)
def test_nitrogen_plains_are_one_smooth_basin_beside_a_dark_belt(seed):
    maps = render_variant("nitrogen-plains", seed)
    is_plain = (maps["luma"] > 0.8) & (np.abs(maps["height"] - 0.24) < 0.03)
    is_dark = maps["luma"] < 0.25
    assert measure_concentration(is_plain) > 0.7
    assert select_tropics(is_dark).mean() > max(0.2, 1.4 * compute_area_mean(is_dark))


@pytest.mark.parametrize("seed", SEEDS)
def test_tiger_stripes_lie_near_the_south_pole(seed):
    glow = render_variant("tiger-stripes", seed)["glow"].max(axis=2)
    is_stripe = glow > 0.8 * glow.max()
    assert measure_concentration(is_stripe) > 0.75
    assert np.nonzero(is_stripe)[0].mean() > 0.72 * len(glow)


@pytest.mark.parametrize("seed", SEEDS)
def test_grooves_are_parallel_within_a_lane(seed):
    lanes, highland = (
        render_variant("grooved", seed, 1024, sea_level=level, craters=0)["height"] for level in (1, 0)
    )
    assert measure_coherence(lanes, 8) > 1.8 * measure_coherence(highland, 8)


@pytest.mark.parametrize("seed", SEEDS)
def test_cantaloupe_terrain_is_rougher_and_darker_than_the_southern_cap(seed):
    maps = render_variant("cantaloupe", seed)
    north, south = slice(50, 100), slice(-50, -15)
    assert maps["luma"][south].mean() > maps["luma"][north].mean() + 0.15
    assert maps["height"][north].std() > 2 * maps["height"][south].std()


@pytest.mark.parametrize("seed", SEEDS)
def test_glaciers_are_blue_streams_below_bare_peaks(seed):
    maps = render_variant("glaciers", seed)
    is_valley, is_rock = maps["height"] < 0.28, maps["luma"] < 0.3
    blueness = maps["surface"][..., 2] - maps["surface"][..., 0]
    assert 0.08 < compute_area_mean(is_valley) < 0.45
    assert np.median(blueness[is_valley]) > 0.1 + np.median(blueness[~is_valley])
    assert np.median(maps["height"][is_rock]) > np.median(maps["height"]) + 0.08


@pytest.mark.parametrize("variant", VARIANT_TYPES)
def test_a_small_map_shows_the_same_world(variant):
    small, large = (render_variant(variant, 1, width)["surface"] for width in (128, 512))
    expected = downsample(large, 4)
    unrelated_error = np.abs(np.roll(expected, 40, axis=1) - expected).mean()
    assert np.abs(small - expected).mean() < 0.6 * unrelated_error
