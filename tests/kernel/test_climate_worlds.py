"""The equirectangular maps of the planet types that have continents and a climate."""

import functools
import heapq

import numpy as np
import pytest

from tests import render_harness as harness

CLIMATE_TYPES = ["terran", "ocean", "desert", "ice"]
# The variants that have the geography of each type's own generator.
BASE_VARIANTS = {"terran": "earthlike", "ocean": "islands", "desert": "martian", "ice": "sea-ice"}
WORLD_PARAMS = ["sea_level", "continent_size", "roughness", "temperature", "moisture", "cloud_cover"]
COLOR_PARAMS = ["low_color", "mid_color", "high_color"]
SEA_HEIGHT = 0.25


@functools.lru_cache(maxsize=16)
def render_maps(planet_type="terran", seed=0, width=256, **arguments):
    """Returns each output of planet-maps by name, in 0..1. Height, specular and clouds have no channel
    axis. The variant defaults to that in BASE_VARIANTS."""
    if planet_type in BASE_VARIANTS:
        arguments.setdefault("variant", BASE_VARIANTS[planet_type])
    outputs = harness.run_effect("planet-maps", type=planet_type, seed=seed, width=width, **arguments).outputs
    gray_outputs = {"height", "specular", "clouds"}
    return {
        name: (layer[0, ..., 0] if name in gray_outputs else layer[0, ..., :3]) / np.float32(65535)
        for name, layer in outputs.items()
    }


def get_latitudes(plane):
    return np.pi * (0.5 - (np.arange(len(plane)) + 0.5) / len(plane))


def compute_area_mean(plane):
    """Returns the mean of an equirectangular map, weighted by solid angle."""
    return np.average(plane.mean(axis=1), weights=np.cos(get_latitudes(plane)))


def downsample_by_two(plane, times=1):
    for _ in range(times):
        plane = (plane[::2, ::2] + plane[1::2, ::2] + plane[::2, 1::2] + plane[1::2, 1::2]) / 4
    return plane


def measure_land_fraction(**arguments):
    """Renders at the maximum temperature, since ice would cover the sea in the specular map."""
    return 1 - compute_area_mean(render_maps(temperature=1, **arguments)["specular"])


def test_outputs_are_seven_opaque_16_bit_maps():
    outputs = harness.run_effect("planet-maps", width=101).outputs
    assert list(outputs) == ["surface", "height", "normal", "specular", "clouds", "glow", "biome"]
    for layer in outputs.values():
        assert layer.shape == (1, 50, 101, 4) and layer.dtype == np.uint16
        assert (layer[..., 3] == 65535).all()


@pytest.mark.parametrize("planet_type", ["black-hole", "galaxy"])
def test_types_without_a_surface_are_rejected(planet_type):
    with pytest.raises(harness.EffectError, match="no surface.*another type"):
        render_maps(planet_type)


@pytest.mark.parametrize("planet_type", [*CLIMATE_TYPES, "grid"])
def test_bytes_do_not_depend_on_tiles_threads_or_instruction_set(planet_type):
    whole = harness.run_effect("planet-maps", type=planet_type, seed=3, width=650).outputs
    for isa in ("baseline", "avx2"):
        tiled = harness.run_effect(
            "planet-maps", type=planet_type, seed=3, width=650, isa=isa, threads=1, tile=(37, 50)
        ).outputs
        for name, layer in whole.items():
            assert np.array_equal(layer, tiled[name]), (isa, name)


def test_terran_is_about_a_third_land_and_ocean_has_only_islands():
    fractions = [measure_land_fraction(seed=seed) for seed in range(24)]
    assert min(fractions) > 0.24 and max(fractions) < 0.39
    assert np.mean(fractions) == pytest.approx(0.31, abs=0.025)
    assert all(0.01 < measure_land_fraction(planet_type="ocean", seed=seed) < 0.1 for seed in range(8))


@pytest.mark.parametrize("planet_type", ["terran", "desert"])
@pytest.mark.parametrize("level", [0, 0.2, 0.5, 0.9, 1])
def test_sea_level_is_the_water_fraction(planet_type, level):
    assert 1 - measure_land_fraction(planet_type=planet_type, sea_level=level) == pytest.approx(
        level, abs=0.06
    )


@pytest.mark.parametrize("cover", [0, 0.2, 0.5, 0.8])
def test_cloud_cover_is_the_cloud_fraction(cover):
    assert compute_area_mean(render_maps(cloud_cover=cover, width=512)["clouds"] > 0.15) == pytest.approx(
        cover, abs=0.08
    )


@pytest.mark.parametrize("planet_type", CLIMATE_TYPES)
def test_maps_have_no_antimeridian_seam_or_polar_distortion(planet_type):
    worlds = [render_maps(planet_type, seed, 512, cloud_cover=0.4) for seed in range(6)]
    for name in ("surface", "height", "clouds"):
        planes = np.array([world[name] for world in worlds])
        differences = np.abs(planes - np.roll(planes, 1, axis=2)).swapaxes(0, 2).reshape(512, -1).mean(axis=1)
        assert differences[0] < 1.5 * max(differences[1:4].max(), differences[-3:].max()), name
        # A polar row is a circle one texel wide, so opposite texels differ no more than adjacent rows.
        for rows in (planes[:, :8], planes[:, :-9:-1]):
            cross_pole_difference = np.abs(rows[:, 0] - np.roll(rows[:, 0], 256, axis=1)).mean()
            assert cross_pole_difference < 2.5 * np.abs(np.diff(rows, axis=1)).mean() + 1e-4, name


@pytest.mark.parametrize("planet_type", CLIMATE_TYPES)
def test_maps_are_resolution_independent(planet_type):
    for seed in range(2):
        small, large = (
            render_maps(planet_type, seed, 256, cloud_cover=0.3),
            render_maps(planet_type, seed, 1024, cloud_cover=0.3),
        )
        for name in ("surface", "height", "clouds"):
            a, b = downsample_by_two(small[name]), downsample_by_two(large[name], 3)
            assert (
                np.corrcoef((a - a.mean(axis=(0, 1))).ravel(), (b - b.mean(axis=(0, 1))).ravel())[0, 1] > 0.9
            ), name
            assert np.abs(a.mean(axis=(0, 1)) - b.mean(axis=(0, 1))).max() < 0.03, name


def test_larger_maps_gain_detail():
    """Plain upsampling would halve the difference between adjacent texels at each doubling."""

    def measure_detail(width):
        green = harness.run_effect("planet-maps", variant="earthlike", width=width, sea_level=0.3).outputs[
            "surface"
        ][0, ::8, :, 1]
        return np.abs(np.diff(green.astype(np.float32), 2)).mean()

    assert measure_detail(2048) > 0.6 * measure_detail(1024)


def compute_depression_depths(height, passable, sea):
    """Priority flood: returns, for each passable texel connected to the sea, how far its water must rise to
    drain."""
    rows, columns = height.shape
    is_near_land = np.any([np.roll(~sea, shift, axis) for shift in (-1, 1) for axis in (0, 1)], axis=0)
    queue = [(0.0, y, x) for y, x in np.argwhere(sea & is_near_land).tolist()]
    is_unvisited, depths = passable & ~sea, []
    while queue:
        level, y, x = heapq.heappop(queue)
        for neighbor in [
            (min(max(y + dy, 0), rows - 1), (x + dx) % columns) for dy in (-1, 0, 1) for dx in (-1, 0, 1)
        ]:
            if is_unvisited[neighbor]:
                is_unvisited[neighbor] = False
                depths.append(max(level - height[neighbor], 0))
                heapq.heappush(queue, (max(level, height[neighbor]), *neighbor))
    return np.array(depths)


@pytest.mark.parametrize("seed", range(3))
def test_rivers_run_downhill_to_the_sea(seed):
    world = render_maps(seed=seed, width=2048, temperature=0.8, moisture=0.8)
    # The tropics and their neighbors have no glacial lakes.
    height, wet = world["height"][256:768], world["specular"][256:768]
    sea = (height < SEA_HEIGHT + 1e-4) & (wet > 0.5)
    rivers = (wet > 0.03) & (height > SEA_HEIGHT + 0.005)
    depths = compute_depression_depths(height, wet > 0.03, sea)
    assert rivers.sum() > 2000
    assert len(depths) > 0.85 * ((wet > 0.03) & ~sea).sum()
    assert np.percentile(height[rivers], 90) > SEA_HEIGHT + 0.02
    assert np.percentile(depths, 97) < 0.002


def test_climate_has_wet_tropics_dry_subtropics_and_frozen_poles():
    worlds = [render_maps(seed=seed, temperature=0.5, moisture=0.5) for seed in range(10)]
    surface = np.array([world["surface"] for world in worlds])
    land = np.array([world["specular"] < 0.1 for world in worlds])
    abs_latitudes = np.abs(np.degrees(get_latitudes(surface[0])))[:, None]

    def measure_green_fraction(low, high):
        is_selected = land & (abs_latitudes > low) & (abs_latitudes < high)
        return (surface[..., 1] > surface[..., 0])[is_selected].mean()

    assert (
        min(measure_green_fraction(0, 8), measure_green_fraction(45, 55))
        > measure_green_fraction(20, 32) + 0.2
    )
    assert surface[:, [0, -1]].min(axis=-1).mean() > 0.7


def test_cities_are_dim_on_land_and_near_water():
    world = render_maps(width=1024)
    light, wet = harness.decode_srgb(world["glow"]).max(axis=-1), world["specular"] > 0.1
    near_water = np.any([np.roll(wet, shift, axis) for shift in range(-3, 4) for axis in (0, 1)], axis=0)
    assert 0.2 < light.max() <= 0.51
    assert light[world["specular"] == 1].mean() < 0.01 * light[~wet].mean()
    assert light[near_water & ~wet].mean() > 1.5 * light[~near_water].mean()
    assert compute_area_mean(harness.decode_srgb(render_maps()["glow"]).max(axis=-1)) == pytest.approx(
        compute_area_mean(light), rel=0.5
    )


@pytest.mark.parametrize("seed", range(3))
def test_desert_biome_map_marks_craters_where_the_height_is_lowered(seed):
    smooth, cratered = (render_maps("desert", seed, 512, craters=craters) for craters in (0, 0.8))
    is_crater = (smooth["biome"] != cratered["biome"]).any(axis=-1)
    height_loss = smooth["height"] - cratered["height"]
    assert 0.02 < compute_area_mean(is_crater) < 0.15
    assert height_loss[is_crater].mean() > height_loss[~is_crater].mean() + 0.01


def test_normals_are_the_slopes_of_the_height_map():
    world = render_maps("desert", width=512)
    height, step = world["height"].astype(float) * 0.04, 2 * np.pi / 512
    east = (np.roll(height, -1, 1) - np.roll(height, 1, 1)) / (
        2 * step * np.cos(get_latitudes(height))[:, None]
    )
    normal = np.dstack([-east, np.gradient(height, step, axis=0), np.ones_like(height)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    assert normal[..., :2].std() > 0.02
    assert np.abs(world["normal"] * 2 - 1 - normal)[10:-10].max() < 0.001


@pytest.mark.parametrize("planet_type", CLIMATE_TYPES)
def test_every_world_parameter_and_color_changes_the_maps(planet_type):
    def are_different(a, b):
        return any(np.abs(a[name] - b[name]).max() > 0.05 for name in ("surface", "height", "clouds"))

    for param_name in WORLD_PARAMS:
        assert are_different(
            render_maps(planet_type, width=128, **{param_name: 0}),
            render_maps(planet_type, width=128, **{param_name: 1}),
        ), param_name
    for color in COLOR_PARAMS:
        assert are_different(
            render_maps(planet_type, width=128), render_maps(planet_type, width=128, **{color: "#ff00ff"})
        ), color
    red = render_maps(planet_type, width=128, color_source="gradient", gradient="#400000 #ff0000")["surface"]
    assert np.median(red[..., 1]) < 0.02 < np.median(red[..., 0])


def test_grid_marks_the_equator_and_the_prime_meridian():
    surface = render_maps("grid", width=1024)["surface"]
    assert (surface[255:257, :500].argmax(axis=-1) == 0).all()
    assert (surface[:, 511:513].argmax(axis=-1) == 1).all()
    assert len(np.unique(surface[100, :, 0])) > 6, "lines are antialiased"


@pytest.mark.parametrize("planet_type", CLIMATE_TYPES)
def test_exported_maps_reproduce_the_planet(planet_type):
    world = {"type": planet_type, "variant": BASE_VARIANTS[planet_type], "seed": 5}
    arguments = world | {"size": 128, "frames": 2, "tilt": 15, "pitch": 12, "evolution": 0}
    layers = harness.run_effect("planet-maps", **world, width=512).outputs
    names = {
        "surface": "surface_map",
        "height": "height_map",
        "specular": "specular_map",
        "clouds": "cloud_map",
        "glow": "glow_map",
    }
    map_arguments = {argument: layers[name][0] for name, argument in names.items()}
    direct = harness.render("planet", **arguments).astype(int)
    assert np.abs(harness.render("planet", **arguments, **map_arguments) - direct).mean() < 2

    painted = map_arguments["surface_map"].copy()
    painted[100:156, 200:280] = (65535, 0, 65535, 65535)
    change = np.abs(
        harness.render("planet", **arguments, **(map_arguments | {"surface_map": painted})) - direct
    )
    assert change[0, 56:72, 50:66].mean() > 15 and change[1].mean() < 2
