"""The variants of lava and machine worlds have the structure that they describe."""

import functools

import numpy as np
import pytest

from tests import render_harness as harness

SEEDS = (0, 1)
WIDTH = 256
LATITUDES, LONGITUDES = np.meshgrid(
    np.pi / 2 - (np.arange(WIDTH // 2) + 0.5) * 2 * np.pi / WIDTH,
    (np.arange(WIDTH) + 0.5) * 2 * np.pi / WIDTH - np.pi,
    indexing="ij",
)
DIRECTIONS = np.dstack(
    [np.sin(LONGITUDES) * np.cos(LATITUDES), np.sin(LATITUDES), np.cos(LONGITUDES) * np.cos(LATITUDES)]
)
AREAS = np.cos(LATITUDES) / np.cos(LATITUDES).sum()
# Fixed colors make the thresholds independent of the color group.
COLORS = {"low_color": "#101010", "mid_color": "#808080", "high_color": "#f0f0f0", "glow_color": "#ff6010"}
MELT_THRESHOLD = 0.6


@functools.cache
def render_maps(planet_type, variant, seed, **arguments):
    """Returns the encoded RGB channels of each output of planet-maps by name, in 0..1."""
    arguments = COLORS | {"accent_color": "#0000ff"} | arguments
    result = harness.run_effect(
        "planet-maps", type=planet_type, variant=variant, seed=seed, width=WIDTH, **arguments
    )
    return {name: frames[0, ..., :3] / 65535 for name, frames in result.outputs.items()}


def render_glow(planet_type, variant, seed, **arguments):
    return render_maps(planet_type, variant, seed, **arguments)["glow"][..., 0]


def render_melt_mask(variant, seed, **arguments):
    return render_glow("lava", variant, seed, **arguments) > MELT_THRESHOLD


def compute_area(mask):
    return AREAS[mask].sum()


def compute_centroid(mask):
    """Returns the mean direction of mask. Its length is near 0 for an even distribution."""
    return np.average(DIRECTIONS[mask], axis=0, weights=AREAS[mask])


def dilate(mask, radius):
    for axis in (0, 1):
        mask = np.any([np.roll(mask, shift, axis) for shift in range(-radius, radius + 1)], axis=0)
    return mask


def measure_thickness(mask):
    """Returns the fraction of mask whose 5 x 5 neighborhood lies inside it."""
    return compute_area(~dilate(~mask, 2)) / compute_area(mask)


def measure_accent_area(maps):
    return compute_area(maps["surface"][..., 2] - maps["surface"][..., 0] > 0.3)


def measure_grid_alignment(maps):
    """Returns the fraction of the tropics' albedo gradients that are within 11.25 degrees of a map axis.
    It is 0.25 for isotropic detail."""
    north, east = np.gradient(maps["surface"][44:84, :, 1])
    is_aligned = np.abs(np.sin(2 * np.arctan2(north, east))) < np.sin(np.pi / 8)
    return np.average(is_aligned, weights=np.hypot(north, east))


@pytest.mark.parametrize("seed", SEEDS)
class TestLava:
    def test_magma_ocean_is_mostly_textured_melt(self, seed):
        glow = render_maps("lava", "magma-ocean", seed)["glow"]
        is_melt = glow[..., 0] > MELT_THRESHOLD
        assert 0.4 < compute_area(is_melt) < 0.9
        assert glow[is_melt, 1].std() > 0.08

    def test_melt_illuminates_nearby_rock_only(self, seed):
        maps = render_maps("lava", "molten-hemisphere", seed, activity=0)
        glow = maps["glow"][..., 0]
        is_rock = maps["surface"][..., 1] > 0.25
        assert np.percentile(glow[is_rock & dilate(glow > MELT_THRESHOLD, 4)], 10) > 0.1
        assert np.median(glow[~dilate(glow > MELT_THRESHOLD, 20)]) < 0.02

    def test_molten_hemisphere_has_melt_opposite_its_frost(self, seed):
        melt = compute_centroid(render_melt_mask("molten-hemisphere", seed))
        surface = render_maps("lava", "molten-hemisphere", seed)["surface"]
        frost = compute_centroid(surface[..., 2] - surface[..., 0] > 0.3)
        assert np.linalg.norm(melt) > 0.55
        assert melt @ frost < -0.8 * np.linalg.norm(melt) * np.linalg.norm(frost)

    def test_great_rift_follows_a_great_circle(self, seed):
        mask = render_melt_mask("great-rift", seed, activity=0)
        moments = np.linalg.eigvalsh(
            (DIRECTIONS[mask].T * AREAS[mask]) @ DIRECTIONS[mask] / compute_area(mask)
        )
        assert moments[0] < 0.08
        assert moments[1] > 0.2

    def test_lava_rivers_are_thin_and_reach_far_from_their_volcanoes(self, seed):
        mask = render_melt_mask("lava-rivers", seed, sea_level=0)
        assert measure_thickness(mask) < 0.15
        assert compute_area(dilate(mask, 3)) > 0.3
        assert not render_melt_mask("lava-rivers", seed, sea_level=0, activity=0).any()

    def test_hadean_has_a_wide_molten_crater(self, seed):
        is_floor = np.abs(render_maps("lava", "hadean", seed, sea_level=0)["height"][..., 0] - 0.315) < 0.02
        assert dilate(~is_floor, 6).sum() < is_floor.size - 10

    def test_sulfur_plains_have_plume_rings_that_scale_with_activity(self, seed):
        active = measure_accent_area(render_maps("lava", "sulfur-plains", seed, activity=1))
        assert active > 0.02 + measure_accent_area(render_maps("lava", "sulfur-plains", seed, activity=0))

    def test_ashfall_has_smoke_east_of_its_volcanoes(self, seed):
        maps = render_maps("lava", "ashfall", seed)
        is_summit = maps["height"][..., 0] > 0.72
        west, east = (maps["clouds"][np.roll(is_summit, shift, 1), 0].mean() for shift in (-14, 14))
        assert east > 1.5 * west


@pytest.mark.parametrize("variant", [variant["variant"] for variant in harness.list_variants("lava")])
def test_lava_changes_by_over_ten_levels_in_a_quarter_loop(variant):
    frames = harness.render("planet", type="lava", variant=variant, size=96, frames=4, spin=0).astype(float)
    assert np.abs(frames[1] - frames[0])[frames[0, ..., 3] == 255, :3].mean() > 10


@pytest.mark.parametrize("seed", SEEDS)
class TestMachine:
    @pytest.mark.parametrize("variant", ["ecumenopolis", "foundry", "hive", "geodesic"])
    def test_plating_is_not_a_latitude_longitude_grid(self, variant, seed):
        grid = measure_grid_alignment(render_maps("machine", "circuitry", seed))
        assert measure_grid_alignment(render_maps("machine", variant, seed)) < 0.9 * grid

    def test_battle_station_has_a_lit_canyon_along_a_parallel(self, seed):
        maps = render_maps("machine", "battle-station", seed)
        heights = np.median(maps["height"][24:-24, :, 0], axis=1)
        glow = np.median(maps["glow"][24:-24, :, 0], axis=1)
        assert heights[glow.argmax()] < np.median(heights) - 0.3
        assert glow.max() > 3 * np.median(glow)

    def test_derelict_has_dark_recessed_breaches_and_few_lights(self, seed):
        derelict = render_maps("machine", "derelict", seed, activity=0.5)
        intact = render_maps("machine", "circuitry", seed, activity=0.5)
        assert (
            compute_area((derelict["surface"].max(axis=2) < 0.25) & (derelict["height"][..., 0] < 0.6)) > 0.05
        )
        assert compute_area(derelict["glow"][..., 0] > 0.5) < 0.5 * compute_area(intact["glow"][..., 0] > 0.5)

    def test_hive_glows_in_its_recessed_cells(self, seed):
        maps = render_maps("machine", "hive", seed)
        is_lit, height = maps["glow"][..., 0] > 0.6, maps["height"][..., 0]
        assert compute_area(is_lit) > 0.03
        assert height[is_lit].mean() < height[~is_lit].mean() - 0.08

    def test_foundry_metal_glows_without_lights(self, seed):
        assert compute_area(render_glow("machine", "foundry", seed, activity=0) > MELT_THRESHOLD) > 0.04
        assert render_glow("machine", "ecumenopolis", seed, activity=0).max() == 0
