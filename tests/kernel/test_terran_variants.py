"""The structure that each variant of the types terran and ocean claims, measured in its maps."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.test_climate_worlds import SEA_HEIGHT, compute_area_mean, get_latitudes, render_maps

SEEDS = range(3)


def render_variant(variant, seed=0, width=256, **arguments):
    planet_type = next(entry["type"] for entry in harness.list_variants() if entry["variant"] == variant)
    return render_maps(planet_type, seed, width, variant=variant, **arguments)


def get_land_mask(world):
    return world["height"] > SEA_HEIGHT + 1e-4


def get_ice_mask(world):
    return world["surface"].min(axis=-1) > 0.7


def get_green_mask(world):
    red, green, blue = np.moveaxis(world["surface"], -1, 0)
    return (green > red) & (green > blue)


def get_neighbors(plane, distance=1):
    return np.array([np.roll(plane, shift, axis) for shift in (-distance, distance) for axis in (0, 1)])


def measure_coast_density(mask):
    """Returns the fraction of the area of `mask` that is on its boundary."""
    return compute_area_mean(mask & ~get_neighbors(mask).all(axis=0)) / compute_area_mean(mask)


def measure_mean(measure, variant, **arguments):
    return np.mean([measure(render_variant(variant, seed, **arguments)) for seed in SEEDS])


def measure_land_concentration(world):
    """Returns the length of the land's mean unit vector: 0 if it is spread evenly, 0.5 for a hemisphere."""
    land = get_land_mask(world)
    latitudes = get_latitudes(land)[:, None]
    equatorial = np.cos(latitudes) * np.exp(2j * np.pi * np.arange(land.shape[1]) / land.shape[1])
    moments = [compute_area_mean(land * component) for component in (equatorial, np.sin(latitudes))]
    return np.linalg.norm(moments) / compute_area_mean(land)


def test_pangaea_gathers_its_land_and_archipelago_scatters_it():
    assert measure_mean(measure_land_concentration, "pangaea") > 0.55
    assert measure_mean(measure_land_concentration, "archipelago") < 0.2


@pytest.mark.parametrize("variant", ["archipelago", "swamp", "island-arcs", "atolls"])
def test_coast_is_longer_than_that_of_continents(variant):
    def measure(world):
        return measure_coast_density(world["specular"] < 0.5)

    assert measure_mean(measure, variant, temperature=1) > 1.4 * measure_mean(
        measure, "continents", temperature=1
    )


def test_rift_seas_are_narrow():
    def measure(world):
        return measure_coast_density(~get_land_mask(world))

    assert measure_mean(measure, "rift-seas", sea_level=0.3) > 1.3 * measure_mean(
        measure, "continents", sea_level=0.3
    )


def test_atolls_enclose_water():
    def measure_enclosed_fraction(world):
        """Returns the fraction of the area that is water with land within 8 texels on all four sides."""
        land = get_land_mask(world)
        is_enclosed = np.any([get_neighbors(land, distance) for distance in range(1, 9)], axis=0).all(axis=0)
        return compute_area_mean(is_enclosed & ~land) / compute_area_mean(land)

    assert measure_mean(measure_enclosed_fraction, "atolls", width=512) > 2 * measure_mean(
        measure_enclosed_fraction, "islands", width=512
    )


@pytest.mark.parametrize(
    ("get_mask", "variant", "factor"),
    [
        (get_ice_mask, "glacial", 3),
        (get_ice_mask, "drift-ice", 2),
        (get_green_mask, "jungle", 3),
        (lambda world: world["height"] > SEA_HEIGHT + 0.2, "highlands", 3),
        (lambda world: world["surface"][..., 0] > world["surface"][..., 2] + 0.2, "arid", 3),
        (lambda world: world["clouds"] > 0.5, "storm-world", 1.5),
    ],
)
def test_defining_cover_exceeds_that_of_continents(get_mask, variant, factor):
    def measure(world):
        return compute_area_mean(get_mask(world))

    assert measure_mean(measure, variant, color_seed=0) > factor * measure_mean(
        measure, "continents", color_seed=0
    )


@pytest.mark.parametrize("variant", ["tidally-locked", "eyeball"])
def test_locked_world_is_frozen_except_around_the_north_pole(variant):
    for seed in SEEDS:
        ice = get_ice_mask(render_variant(variant, seed))
        assert ice[:16].mean() < 0.1 and ice[80:].mean() > 0.9


def test_algal_bloom_glows_at_sea_and_alien_flora_on_land():
    def measure_sea_fraction(world):
        glow = harness.decode_srgb(world["glow"]).max(axis=-1)
        return glow[world["specular"] == 1].sum() / glow.sum()

    assert measure_mean(measure_sea_fraction, "algal-bloom") > 0.8
    assert measure_mean(measure_sea_fraction, "alien-flora") < 0.2


def test_rivers_lie_in_valleys_that_are_greener_than_the_divides():
    world = render_variant("continents", width=1024, temperature=0.7, moisture=0.6, color_seed=0)
    is_inland = get_neighbors(get_land_mask(world), 6).all(axis=0) & get_land_mask(world)
    is_river = is_inland & (world["specular"] > 0.03)
    depth = get_neighbors(world["height"], 4).mean(axis=0) - world["height"]
    is_valley, is_divide = is_inland & (depth > 0.008), is_inland & (depth < -0.008)
    assert (depth[is_river] > 0).mean() > 0.85
    assert get_green_mask(world)[is_valley].mean() > get_green_mask(world)[is_divide].mean() + 0.15


def test_clouds_have_thin_veils():
    def measure(world):
        return compute_area_mean((world["clouds"] > 0.02) & (world["clouds"] < 0.15))

    assert measure_mean(measure, "continents", width=512) > 0.25
