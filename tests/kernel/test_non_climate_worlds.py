"""The equirectangular maps of the planet types that have no climate model."""

import numpy as np
import pytest

from tests import render_harness as harness

TYPES = ["moon", "asteroid", "lava", "machine", "gas-giant", "ringed-giant", "star", "toy"]
SEEDS = range(6)
SAND, GREEN, WATER, ICE = np.array([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)], np.uint8)


def render_maps(planet_type, width=256, **arguments):
    """Returns the RGB channels of each output of planet-maps by name, in 0..1."""
    outputs = harness.run_effect("planet-maps", type=planet_type, width=width, **arguments).outputs
    return {name: frames[0, ..., :3] / np.float32(65535) for name, frames in outputs.items()}


def render_visible_channels(planet_type, width=256, **arguments):
    """Returns the surface, glow, height and cloud maps as the channels of one array."""
    maps = render_maps(planet_type, width, **arguments)
    glow = harness.decode_srgb(maps["glow"])  # in linear light, the mean is independent of resolution
    return np.dstack([maps["surface"], glow, maps["height"][..., :1], maps["clouds"][..., :1]])


def compute_area_mean(values):
    """Returns the mean of an equirectangular map, weighted by solid angle."""
    weights = np.sin((np.arange(len(values)) + 0.5) / len(values) * np.pi)
    return np.average(values.reshape(len(values), -1).mean(axis=1), weights=weights)


def downsample(pixels, factor):
    return pixels.reshape(len(pixels) // factor, factor, -1, factor, pixels.shape[2]).mean(axis=(1, 3))


def compute_neighbor_differences(pixels, axis=1):
    """Returns each pixel's absolute difference from its predecessor along axis, with wraparound."""
    return np.abs(pixels - np.roll(pixels, 1, axis))


@pytest.mark.parametrize("planet_type", TYPES)
def test_maps_have_no_antimeridian_seam_or_polar_distortion(planet_type):
    # No vector width divides 250, so each row ends in a partial vector.
    worlds = np.array([render_visible_channels(planet_type, 250, seed=seed) for seed in SEEDS])
    column_differences = compute_neighbor_differences(worlds, 2).mean(axis=(0, 1, 3))
    assert column_differences[0] < 1.25 * column_differences[1:].max()
    # The first and last rows are half a texel from a pole, so polar distortion would make them vary.
    row_differences = compute_neighbor_differences(worlds, 2).mean(axis=(0, 2, 3))
    assert max(row_differences[0], row_differences[-1]) < 0.2 * row_differences[40:85].mean()


@pytest.mark.parametrize("planet_type", TYPES)
def test_maps_have_no_discontinuity_at_vector_boundaries(planet_type):
    column_differences = np.mean(
        [
            compute_neighbor_differences(render_visible_channels(planet_type, 512, seed=seed)) ** 2
            for seed in range(3)
        ],
        axis=(0, 1, 3),
    )
    by_lane = column_differences.reshape(-1, 16).mean(axis=0)
    assert by_lane[0] < 1.15 * by_lane[1:].max()


@pytest.mark.parametrize("planet_type", TYPES)
def test_maps_depend_on_the_seed_and_not_on_the_resolution(planet_type):
    small = [downsample(render_visible_channels(planet_type, 256, seed=seed), 4) for seed in range(4)]
    for seed in range(3):
        large = downsample(render_visible_channels(planet_type, 1024, seed=seed), 16)
        assert np.abs(large - small[seed]).mean() < 0.25 * np.abs(large - small[seed + 1]).mean()
        assert np.abs((large - small[seed]).mean(axis=(0, 1))).max() < 0.07


@pytest.mark.parametrize("planet_type", TYPES)
def test_surface_colors_follow_the_color_arguments_or_the_gradient(planet_type):
    red = {"low_color": "#400000", "mid_color": "#a01010", "high_color": "#ff4040"}
    green = {"color_source": "gradient", "gradient": "#004000 #40ff40"}
    for arguments, channel in ((red, 0), (green, 1)):
        mean = render_maps(planet_type, 64, **arguments)["surface"][8:24].mean(axis=(0, 1))
        assert mean[channel] > 1.5 * np.delete(mean, channel).max()


@pytest.mark.parametrize("planet_type", ["lava", "machine"])
def test_emission_uses_the_glow_color(planet_type):
    assert render_maps(planet_type, glow_color="#2040ff")["glow"].mean(axis=(0, 1)).argmax() == 2


@pytest.mark.parametrize("planet_type", TYPES)
def test_biome_map_has_at_least_three_biomes(planet_type):
    _, counts = np.unique(render_maps(planet_type)["biome"].reshape(-1, 3), axis=0, return_counts=True)
    assert (counts > 0.01 * counts.sum()).sum() >= 3


def make_mean_metric(name):
    """A metric maps the result of render_maps() to a number. This one is the mean of the map name."""
    return lambda maps: compute_area_mean(maps[name])


def measure_darkness(maps):
    return -compute_area_mean(maps["surface"])


def make_detail_metric(name, axis=1):
    return lambda maps: compute_area_mean(compute_neighbor_differences(maps[name], axis))


def make_smoothness_metric(name):
    return lambda maps: -make_detail_metric(name)(maps)


def measure_banding(maps):
    profile = maps["surface"].mean(axis=(1, 2))
    return np.abs(np.diff(profile)).sum()


def make_biome_fraction_metric(biome):
    return lambda maps: compute_area_mean(np.abs(maps["biome"] - biome / 255).max(axis=2) < 0.5)


def measure_blueness(maps):
    return compute_area_mean(maps["surface"][..., 2] - maps["surface"][..., 0])


def measure_dark_spot_fraction(maps):
    surface = maps["surface"].mean(axis=2)
    return compute_area_mean(surface < 0.5 * np.median(surface))


@pytest.mark.parametrize(
    "planet_type, param_name, metric",
    [
        ("moon", "craters", make_detail_metric("height")),
        ("moon", "sea_level", measure_darkness),
        ("moon", "roughness", make_detail_metric("height")),
        ("asteroid", "craters", make_detail_metric("height")),
        ("asteroid", "roughness", make_detail_metric("height")),
        ("lava", "sea_level", make_mean_metric("glow")),
        ("lava", "temperature", make_mean_metric("glow")),
        ("lava", "cloud_cover", make_mean_metric("clouds")),
        ("lava", "activity", lambda maps: compute_area_mean(maps["height"] > 0.62)),
        ("machine", "activity", make_mean_metric("glow")),
        ("machine", "continent_size", make_smoothness_metric("biome")),
        ("machine", "roughness", make_detail_metric("height")),
        ("gas-giant", "roughness", make_detail_metric("surface")),
        ("gas-giant", "bands", measure_banding),
        ("ringed-giant", "storms", make_detail_metric("surface")),
        ("star", "temperature", measure_blueness),
        ("star", "activity", measure_dark_spot_fraction),
        ("star", "roughness", make_detail_metric("surface")),
        ("toy", "moisture", make_biome_fraction_metric(GREEN)),
        ("toy", "temperature", lambda maps: -make_biome_fraction_metric(ICE)(maps)),
        ("toy", "continent_size", make_smoothness_metric("specular")),
        ("toy", "cloud_cover", make_mean_metric("clouds")),
    ],
)
def test_parameter_increases_its_metric_monotonically(planet_type, param_name, metric):
    # The metric counts volcanoes, which the other lava variants draw lower or not at all.
    variant = "cracked-crust" if (planet_type, param_name) == ("lava", "activity") else "auto"
    for seed in range(2):
        low, middle, high = (
            metric(render_maps(planet_type, variant=variant, seed=seed, **{param_name: value}))
            for value in (0, 0.5, 1)
        )
        assert low < middle < high


def test_lava_plates_grow_with_the_continent_size():
    cold = {"sea_level": 0, "temperature": 0, "activity": 0}
    borders = [
        make_detail_metric("biome")(
            render_maps("lava", 512, variant="cracked-crust", continent_size=size, **cold)
        )
        for size in (0, 0.5, 1)
    ]
    assert borders[0] > borders[1] > borders[2]


@pytest.mark.parametrize("fraction", [0, 0.3, 0.7, 1])
def test_toy_sea_fraction_equals_sea_level(fraction):
    assert compute_area_mean(
        render_maps("toy", sea_level=fraction, temperature=1)["specular"]
    ) == pytest.approx(fraction, abs=0.04)


def test_the_toy_has_icy_poles():
    for seed in SEEDS:
        assert render_maps("toy", 64, variant="storybook", seed=seed)["surface"][[0, -1]].min() > 0.98


def test_toy_uses_the_biome_map_patterns_and_palette():
    palette = np.array(
        [[(10, 0, 0), (200, 100, 0)], [(0, 10, 0), (0, 200, 100)], [(0, 0, 10), (100, 0, 200)]]
    )
    maps = render_maps(
        "toy",
        biome_map=np.array([[SAND, GREEN, ICE, WATER]]).repeat(8, axis=1),
        patterns=np.array([[(255, 0, 255)]], np.uint8),
        biome_palette=palette.astype(np.uint8),
    )
    expected = [palette[0, 1], palette[1, 0], ICE, palette[2, 1]]
    assert np.abs(maps["surface"][64, 32::64] * 255 - expected).max() <= 1
    assert maps["specular"][64, 32::64, 0].tolist() == [0, 0, 0, 1]


def test_toy_sea_floor_height_uses_the_green_pattern():
    patterns = np.array([[(0, 0, 0), (0, 255, 0)]], np.uint8).repeat(8, axis=1)
    height = render_maps("toy", biome_map=np.array([[WATER]]), patterns=patterns)["height"]
    assert height[64, 192, 0] > height[64, 64, 0] + 0.1


def test_toy_biome_output_reproduces_the_surface():
    first = render_maps("toy", 512, seed=4)
    second = render_maps("toy", 512, seed=4, biome_map=first["biome"])
    assert np.abs(second["surface"] - first["surface"]).mean() < 0.004
