"""The variants of giants, shrouded worlds and stars have the structure that they describe."""

import functools

import numpy as np
import pytest

from tests import render_harness as harness

SEEDS = (0, 1, 2)
MAP_WIDTH = 192
LUMA_WEIGHTS = np.array([0.2126, 0.7152, 0.0722])
LATITUDES = 90 - (np.arange(MAP_WIDTH // 2) + 0.5) * 360 / MAP_WIDTH


@functools.cache
def get_variant_types():
    return {variant["variant"]: variant["type"] for variant in harness.list_variants()}


@functools.cache
def render_luma_maps(variant, seed, width=MAP_WIDTH):
    """Returns the luma of each output of planet-maps by name, in 0..1."""
    planet_type = get_variant_types()[variant]
    result = harness.run_effect("planet-maps", type=planet_type, variant=variant, seed=seed, width=width)
    return {name: frames[0, ..., :3] @ LUMA_WEIGHTS / 65535 for name, frames in result.outputs.items()}


def render_surface(variant, seed, width=MAP_WIDTH):
    return render_luma_maps(variant, seed, width)["surface"]


def render_frames(variant, **arguments):
    return harness.render("planet", type=get_variant_types()[variant], variant=variant, **arguments)


def select_latitudes(values, south, north):
    return values[(south <= LATITUDES) & (north >= LATITUDES)]


def correlate(first, second):
    return np.corrcoef(first.ravel(), second.ravel())[0, 1]


def measure_zonal_fraction(luma):
    """Returns the fraction of the variance below 60 degrees that latitude explains."""
    rows = select_latitudes(luma, -60, 60)
    return rows.mean(axis=1).var() / rows.var()


def compute_zonal_spectrum(rows):
    """Returns the mean power of the rows for each wavenumber, with 0 for the constant term."""
    return (np.abs(np.fft.rfft(rows - rows.mean(axis=1, keepdims=True))) ** 2).mean(axis=0)


def measure_slant(rows):
    """Returns the correlation of the two components of the gradient, whose sign is the streaks' slant."""
    return correlate(*np.gradient(rows))


def test_gas_giants_range_from_bland_to_bold():
    def measure_contrast(variant, seed):
        luma = render_surface(variant, seed, 96)
        return luma.std() / luma.mean()

    assert min(measure_contrast("hazy", seed) for seed in range(16)) < 0.04
    assert max(measure_contrast("stormy", seed) for seed in SEEDS) > 0.3


@pytest.mark.parametrize("seed", SEEDS)
def test_stirring_and_cyclones_break_up_the_bands(seed):
    assert measure_zonal_fraction(render_surface("jovian", seed)) > 0.6
    assert measure_zonal_fraction(render_surface("stormy", seed)) < 0.55
    assert measure_zonal_fraction(render_surface("marbled", seed)) < 0.3


@pytest.mark.parametrize("variant", ["marbled", "stormy", "venusian", "overcast", "supergiant"])
def test_advected_maps_show_the_same_world_at_every_width(variant):
    large = render_surface(variant, 0, 3 * MAP_WIDTH)
    reduced = large.reshape(MAP_WIDTH // 2, 3, MAP_WIDTH, 3).mean(axis=(1, 3))
    assert correlate(reduced, render_surface(variant, 0)) > 0.9


@pytest.mark.parametrize("seed", SEEDS)
def test_ice_giant_has_sparse_bright_cirrus(seed):
    luma = render_surface("neptunian", seed)
    assert 0.005 < np.mean(luma > np.median(luma) + 0.25) < 0.15


@pytest.mark.parametrize("seed", SEEDS)
def test_dark_spot_stays_at_its_rotor_while_the_bands_flow(seed):
    colors = {
        "low_color": "#0000ff",
        "mid_color": "#0000ff",
        "high_color": "#00ffff",
        "accent_color": "#ff0000",
    }
    frames = render_frames(
        "neptunian", seed=seed, size=128, frames=4, spin=0, lighting=0, atmosphere=0, pitch=0, **colors
    )
    centers = [np.argwhere(frame[..., 0] > 190).mean(axis=0) for frame in frames]
    assert np.ptp(centers, axis=0).max() < 2
    assert np.abs(frames[1, ..., 1].astype(int) - frames[0, ..., 1]).mean() > 3


@pytest.mark.parametrize("variant", ["uranian", "narrow-rings", "blue-giant"])
def test_poles_are_brighter_than_the_equator(variant):
    for seed in SEEDS:
        luma = render_surface(variant, seed)
        assert select_latitudes(luma, 66, 85).mean() > select_latitudes(luma, -30, 30).mean() + 0.06


@pytest.mark.parametrize(
    ("variant", "south", "north", "wavenumber"), [("hexagon", 60, 72, 6), ("polar-vortex", 35, 55, 2)]
)
def test_polar_feature_has_its_symmetry(variant, south, north, wavenumber):
    rows = np.vstack([select_latitudes(render_surface(variant, seed), south, north) for seed in SEEDS])
    assert compute_zonal_spectrum(rows).argmax() == wavenumber


@pytest.mark.parametrize("seed", SEEDS)
def test_white_spot_is_a_bright_storm_at_northern_middle_latitudes(seed):
    luma = render_surface("white-spot", seed)
    assert 15 < LATITUDES[luma.std(axis=1).argmax()] < 45
    assert select_latitudes(luma, 15, 45).max() > np.median(luma) + 0.2


@pytest.mark.parametrize("variant", ["brown-dwarf", "smoldering"])
def test_glow_comes_from_the_gaps_in_the_clouds(variant):
    maps = render_luma_maps(variant, 0)
    assert correlate(maps["glow"], maps["surface"]) < -0.6


def test_hot_giant_glows_most_at_its_equator():
    glow = render_luma_maps("hot-jupiter", 0)["glow"]
    assert select_latitudes(glow, -20, 20).mean() > 2 * select_latitudes(glow, 60, 90).mean() > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_venusian_streaks_form_chevrons_between_bright_collars(seed):
    luma = render_surface("venusian", seed)
    northern, southern = (measure_slant(select_latitudes(luma, *span)) for span in ((12, 42), (-42, -12)))
    assert northern * southern < -0.2
    assert select_latitudes(luma, 52, 64).mean() > select_latitudes(luma, -20, 20).mean() + 0.06


def test_titanian_dunes_are_equatorial():
    luma = np.mean([render_surface("titanian", seed) for seed in SEEDS], axis=0)
    assert select_latitudes(luma, -12, 12).mean() < select_latitudes(luma, -50, -30).mean() - 0.05


def test_titanian_ground_is_rigid_under_moving_clouds():
    arguments = {"size": 64, "frames": 2, "spin": 0}
    assert np.array_equal(*render_frames("titanian", clouds=0, **arguments))
    assert not np.array_equal(*render_frames("titanian", **arguments))


@pytest.mark.parametrize("variant", ["convective", "overcast"])
def test_brighter_clouds_are_higher(variant):
    maps = render_luma_maps(variant, 0)
    assert correlate(maps["height"], maps["surface"]) > 0.7


@pytest.mark.parametrize("seed", SEEDS)
def test_supergiant_has_larger_cells_than_a_white_dwarf(seed):
    def measure_median_wavenumber(variant):
        power = compute_zonal_spectrum(select_latitudes(render_surface(variant, seed), -40, 40)).cumsum()
        return np.searchsorted(power, power[-1] / 2)

    assert 2 * measure_median_wavenumber("supergiant") < measure_median_wavenumber("white-dwarf")


@pytest.mark.parametrize("seed", SEEDS)
def test_red_dwarf_has_larger_spots_than_the_sun(seed):
    def measure_spot_fraction(variant):
        luma = render_surface(variant, seed)
        return np.mean(luma < 0.4 * np.median(luma))

    assert measure_spot_fraction("red-dwarf") > 3 * measure_spot_fraction("main-sequence") > 0


@pytest.mark.parametrize("variant", ["main-sequence", "red-dwarf", "supergiant", "active"])
def test_red_channel_of_a_star_rarely_clips(variant):
    frame = render_frames(variant, size=128, frames=1, atmosphere=0)[0]
    assert np.mean(frame[frame[..., 3] == 255][:, 0] == 255) < 0.05
