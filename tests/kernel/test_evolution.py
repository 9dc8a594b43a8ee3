"""Evolution: how clouds, bands, lava and stars change during the loop."""

import functools

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.scene_helpers import STYLES, composite_layers

TYPES_BY_VARIANT = {entry["variant"]: entry["type"] for entry in harness.list_variants()}
# One variant for each kind of motion.
EVOLVING_VARIANTS = ["earthlike", "jovian", "cracked-crust", "main-sequence", "circuitry"]
# This has less contrast along its bands than the expected change.
LOW_CONTRAST_VARIANTS = {"hazy"}
ACTIVE_VARIANTS = [
    variant
    for variant, planet_type in TYPES_BY_VARIANT.items()
    if planet_type in ("lava", "star", "gas-giant") and variant not in LOW_CONTRAST_VARIANTS
]
# A centered, unlit sphere of radius 64 px, on which only the maps move.
FLAT_SCENE = {"size": 130, "diameter": 128, "tilt": 0, "pitch": 0, "spin": 0, "lighting": 0, "atmosphere": 0}


def run_variant(variant, **arguments):
    """Returns the outputs by name."""
    defaults = {"type": TYPES_BY_VARIANT[variant], "variant": variant, "size": 96, "spin": 0}
    return harness.run_effect("planet", **defaults | arguments).outputs


def render_variant(variant, **arguments):
    return next(iter(run_variant(variant, **arguments).values()))


def select_disc(frames):
    """Returns the colors of the pixels that are opaque in every frame, indexed [frame, pixel, channel]."""
    return frames[:, (frames[..., 3] == 255).all(axis=0), :3].astype(float)


@functools.cache
def render_long_loop(variant):
    return select_disc(render_variant(variant, frames=96, plumes=0, lightning=0))


def make_noise_map(cell_size):
    """Returns a 512 × 256 map of random black and white squares of cell_size texels."""
    cells = np.random.default_rng(1).integers(0, 2, (256 // cell_size, 512 // cell_size), np.uint8)
    return 255 * cells.repeat(cell_size, axis=0).repeat(cell_size, axis=1)


def find_best_shift(before, after):
    """Returns the columns by which the center of the row before moved to the right in the row after."""
    return min(range(-6, 7), key=lambda shift: np.abs(np.roll(before, shift) - after)[30:100].sum())


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("variant", EVOLVING_VARIANTS)
def test_first_frame_is_the_still_and_later_frames_differ_from_rigid_ones(variant, style):
    scene = {"style": style, "spin": 1, "frames": 4}
    frames, rigid = render_variant(variant, **scene), render_variant(variant, **scene, evolution=0)
    assert np.array_equal(frames[0], rigid[0])
    assert (frames[1] != rigid[1]).any(axis=-1).mean() > 0.01


@pytest.mark.parametrize("variant", EVOLVING_VARIANTS)
def test_first_frame_without_spin_is_the_still(variant):
    assert np.array_equal(render_variant(variant, frames=3)[0], render_variant(variant, frames=1)[0])


@pytest.mark.parametrize("variant", ACTIVE_VARIANTS)
def test_quarter_loop_changes_the_disc_by_ten_levels_with_steady_contrast(variant):
    changes = []
    for seed in range(3):
        disc = select_disc(render_variant(variant, seed=seed, size=160, frames=4))
        changes.append(np.abs(disc[1] - disc[0]).mean())
        contrast = disc.mean(axis=2).std(axis=1)
        assert np.abs(contrast / contrast.mean() - 1).max() < 0.15
    assert np.mean(changes) > 10


@pytest.mark.parametrize("variant", EVOLVING_VARIANTS)
def test_loop_closes_and_no_pixel_flickers(variant):
    disc = render_long_loop(variant)
    steps = disc - np.roll(disc, 1, axis=0)
    step_sizes = np.abs(steps).mean(axis=(1, 2))
    assert step_sizes.max() < 1.5 * np.median(step_sizes) and step_sizes.min() > 0.4 * np.median(step_sizes)
    # A pixel flickers if a large step is undone in the next frame.
    next_steps = np.roll(steps, -1, axis=0)
    assert np.minimum(np.abs(steps), np.abs(next_steps))[steps * next_steps < 0].max() < 24


@pytest.mark.parametrize("variant", ["earthlike", "jovian", "main-sequence"])
def test_fine_detail_is_not_blurred_by_blending(variant):
    sharpness = np.abs(np.diff(render_long_loop(variant), axis=1)).mean(axis=(1, 2))
    assert sharpness.min() > 0.9 * sharpness[0]


def test_clouds_keep_their_cover_and_are_not_ghosted():
    scene = FLAT_SCENE | {"frames": 16, "cloud_map": make_noise_map(16), "passes": True, "cloud_height": 0}
    translucent_fractions = []
    for evolution in (1, 0):
        opacity = run_variant("earthlike", **scene, evolution=evolution)["clouds"][:, 25:105, 25:105, 3] / 255
        assert np.ptp(opacity.mean(axis=(1, 2))) < 0.1
        translucent_fractions.append((np.abs(opacity - 0.5) < 0.3).mean())
    assert translucent_fractions[0] < 0.75 * translucent_fractions[1]


def test_bands_move_one_way_throughout_the_loop_and_shear():
    scene = FLAT_SCENE | {"frames": 16, "surface_map": make_noise_map(4), "evolution": 1, "flow": 0}
    frames = render_variant("jovian", **scene)[..., 0].astype(int)
    jet_row, counter_jet_row = 65 - round(64 * np.sin(np.radians(180 / 7))), 65
    for before, after in zip(frames, np.roll(frames, -1, axis=0), strict=True):
        assert find_best_shift(before[jet_row], after[jet_row]) == 2
        assert find_best_shift(before[counter_jet_row], after[counter_jet_row]) == 0


def test_the_great_storm_turns_in_place():
    scene = FLAT_SCENE | {"size": 258, "diameter": 256, "frames": 12, "evolution": 1}
    before, after = render_variant("jovian", **scene)[:2, ..., :3].astype(float)
    # Rings around the storm of seed 0, in polar coordinates with a step of 2°.
    radii, angles = np.meshgrid(np.arange(4, 12), np.radians(np.arange(0, 360, 2)), indexing="ij")
    rings = np.rint([97.7 + radii * np.sin(angles) / 1.8, 114.7 + radii * np.cos(angles)]).astype(int)
    errors = {
        2 * step: np.abs(np.roll(before[*rings], step, axis=1) - after[*rings]).mean()
        for step in range(-20, 21)
    }
    assert abs(min(errors, key=errors.get)) == pytest.approx(np.degrees(2.6) / 12, abs=5)


@pytest.mark.parametrize("variant", ["earthlike", "cracked-crust", "circuitry"])
def test_ground_is_rigid(variant):
    outputs = run_variant(variant, frames=4, passes=True)
    rigid_outputs = ["unlit", "normal"] + (["glow"] if variant == "earthlike" else [])
    for name in rigid_outputs:
        assert (outputs[name] == outputs[name][0]).all()


def test_star_spots_stay():
    brightness = select_disc(render_variant("main-sequence", size=256, frames=8, flow=0, plumes=0)).sum(
        axis=2
    )
    is_spot = brightness[0] < 0.4 * np.median(brightness[0])
    assert is_spot.sum() > 10 and np.ptp(brightness[:, is_spot], axis=0).max() < 6


@pytest.mark.parametrize(
    ("variant", "name"),
    [("earthlike", "clouds"), ("jovian", "unlit"), ("cracked-crust", "glow"), ("main-sequence", "glow")],
)
def test_passes_evolve_with_the_color(variant, name):
    outputs = run_variant(variant, frames=4, passes=True, lighting=0, atmosphere=0)
    color_change, pass_change = (
        np.diff(composite_layers(outputs[key][:2]), axis=0)[..., :3].sum(axis=-1) for key in ("color", name)
    )
    assert np.corrcoef(color_change.ravel(), pass_change.ravel())[0, 1] > 0.8


@pytest.mark.parametrize(
    ("variant", "map_name"),
    [
        ("earthlike", "cloud_map"),
        ("jovian", "surface_map"),
        ("main-sequence", "surface_map"),
        ("cracked-crust", "glow_map"),
    ],
)
def test_user_maps_evolve_only_on_request(variant, map_name):
    scene = {map_name: make_noise_map(8) // 4 + 150, "frames": 4, "spin": 1}
    rigid = render_variant(variant, **scene, evolution=0)
    assert np.array_equal(render_variant(variant, **scene), rigid)
    assert not np.array_equal(render_variant(variant, **scene, evolution=1), rigid)


@pytest.mark.parametrize("variant", ["earthlike", "marbled", "cracked-crust", "main-sequence"])
def test_change_grows_with_the_amount(variant):
    scene = {"frames": 32, "spin": 1}
    rigid, *evolved = (render_variant(variant, **scene, evolution=amount)[1] for amount in (0, 0.2, 1, 2))
    changes = [np.abs(frame.astype(int) - rigid).mean() for frame in evolved]
    assert 0 < changes[0] < changes[1] < changes[2]


@pytest.mark.parametrize("variant", ["earthlike", "stormy", "cracked-crust", "main-sequence"])
def test_pixels_do_not_depend_on_which_lanes_share_a_vector(variant):
    scene = {"frames": 9, "spin": 1, "evolution": 2, "pitch": 40}
    assert np.array_equal(render_variant(variant, **scene), render_variant(variant, **scene, tile=(13, 5)))
