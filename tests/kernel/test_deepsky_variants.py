"""The variants of the volumes: galaxies, black holes and comets."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.scene_helpers import STYLES, composite_layers
from tests.kernel.test_deep_sky import sample_circle

TYPE_BY_VARIANT = {
    entry["variant"]: name
    for name in ("galaxy", "black-hole", "comet")
    for entry in harness.list_variants(name)
}
COMETS = [variant for variant, name in TYPE_BY_VARIANT.items() if name == "comet"]
SIZE = 128


def render_variant(variant, **arguments):
    defaults = {"type": TYPE_BY_VARIANT[variant], "variant": variant, "size": SIZE, "frames": 1}
    return harness.render("planet", **defaults | arguments)


def measure_brightness(variant, **arguments):
    """Returns the first frame's brightness over the default background, indexed [y, x]."""
    return composite_layers(render_variant(variant, **arguments))[0, ..., :3].mean(axis=2)


def measure_harmonics(frame, radius):
    """Returns the amplitudes of the brightness's azimuthal harmonics at radius, over its mean."""
    spectrum = np.abs(np.fft.rfft(sample_circle(frame, radius)))
    return spectrum / spectrum[0]


def measure_centroid(weights):
    """Returns the centroid's offset from the frame's center in pixels, as right + i × up."""
    y, x = np.indices(weights.shape) + 0.5 - len(weights) / 2
    return np.average(x - 1j * y, weights=weights)


def render_nucleus_masks(variant, **arguments):
    """Returns the pixels of the nucleus in each frame: those that accent-color changes."""
    red, green = (
        render_variant(variant, style="pixel", accent_color=color, **arguments)
        for color in ("#c02020", "#20c020")
    )
    return (red != green).any(axis=3)


@pytest.mark.parametrize("variant", TYPE_BY_VARIANT)
def test_any_orientation_fits_in_the_frame(variant):
    for style in STYLES:
        for tilt, pitch in (0, 0), (90, 90), (-135, -50):
            alpha = render_variant(
                variant, style=style, size=56, frames=6, tilt=tilt, pitch=pitch, outline=True
            )[..., 3]
            assert not alpha[:, [0, -1]].any() and not alpha[:, :, [0, -1]].any(), (style, tilt, pitch)
            assert (alpha > 128).mean() > 0.01, (style, tilt, pitch)


@pytest.mark.parametrize("variant", TYPE_BY_VARIANT)
def test_loop_closes_and_bytes_do_not_depend_on_tiles(variant):
    for style in "realistic", "toon":
        frames = composite_layers(render_variant(variant, style=style, size=48, frames=96))
        differences = np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=(1, 2, 3))
        assert 0 < differences[0] <= 1.15 * differences[1:].max(), style

        arguments = {"style": style, "size": 70, "frames": 2, "precision": "float"}
        assert (
            render_variant(variant, **arguments).tobytes()
            == render_variant(variant, tile=(13, 7), **arguments).tobytes()
        )


def test_bar_is_straight_where_a_spiral_winds():
    def measure_twist_degrees(variant):
        frame = render_variant(variant, pitch=90, arms=2, roughness=0, cloud_cover=0, size=256)[0]
        inner, outer = (np.fft.rfft(sample_circle(frame, radius))[2] for radius in (20, 40))
        return abs(np.angle(outer / inner, deg=True)) / 2

    assert measure_twist_degrees("barred") < 10 < 30 < measure_twist_degrees("spiral")


def test_ring_galaxy_has_a_gap_between_its_core_and_its_ring():
    frame = render_variant("ring-galaxy", pitch=90)[0]
    core, gap, ring = (sample_circle(frame, radius).mean() for radius in (3, 26, 43))
    assert core > 3 * gap and ring > 2 * gap


def test_elliptical_galaxy_is_smooth_and_thick():
    assert measure_harmonics(render_variant("elliptical", pitch=90)[0], 30)[1:].max() < 0.06
    is_bright = measure_brightness("elliptical", pitch=0, tilt=0) > 60
    assert is_bright.any(axis=1).sum() > 0.4 * is_bright.any(axis=0).sum()


def test_flocculent_galaxy_has_no_dominant_arms():
    def measure_two_arm_amplitude(variant):
        frame = render_variant(variant, pitch=90, arms=2, roughness=0, cloud_cover=0)[0]
        return np.mean([measure_harmonics(frame, radius)[2] for radius in range(24, 48, 2)])

    assert measure_two_arm_amplitude("flocculent") < 0.5 * measure_two_arm_amplitude("spiral")


def test_irregular_galaxy_is_less_symmetric_than_a_spiral():
    def measure_asymmetry(variant):
        alphas = [
            render_variant(variant, pitch=90, arms=2, seed=seed, style="pixel")[0, ..., 3] > 0
            for seed in range(3)
        ]
        return np.mean([(alpha != alpha[::-1, ::-1]).sum() / alpha.sum() for alpha in alphas])

    assert measure_asymmetry("irregular") > 1.3 * measure_asymmetry("barred")


def test_interacting_galaxy_has_a_second_core():
    outskirts = sample_circle(render_variant("interacting", pitch=90)[0], 48)
    assert outskirts.max() > 550 and np.median(outskirts) < 150


@pytest.mark.parametrize("pitch", [10, -10])
def test_dust_lane_darkens_the_near_side_of_the_bulge(pitch):
    dusty, clear = (
        measure_brightness("edge-on", tilt=0, pitch=pitch, cloud_cover=cover) for cover in (0.6, 0)
    )
    absorbed = (clear - dusty)[:, 54:74]
    near, far = absorbed[64:].sum(), absorbed[:64].sum()
    assert near > 2 * far if pitch > 0 else far > 2 * near


@pytest.mark.parametrize("style", STYLES)
def test_quasar_has_two_narrow_jets_that_flow_without_spin(style):
    frames = render_variant("quasar", style=style, tilt=0, pitch=15, spin=0, frames=8).astype(int)
    for rows in slice(16, 28), slice(100, 112):
        alpha = frames[:, rows, :, 3]
        assert alpha[..., 63:65].mean() > 128 and alpha[..., :48].max() < 32
        assert np.abs(frames[0, rows] - frames[3, rows]).max() > 20


@pytest.mark.parametrize("spin", [1, -1])
def test_whirlpool_has_trailing_arms(spin):
    frame = render_variant("whirlpool", pitch=90, roughness=0, spin=spin, size=256)[0]
    arm_count = measure_harmonics(frame, 80)[1:].argmax() + 1
    inner, outer = (np.fft.rfft(sample_circle(frame, radius))[arm_count] for radius in (80, 85))
    assert 2 <= arm_count <= 5 and np.angle(outer / inner) * spin > 0.3


def test_edge_on_torus_hides_the_shadow():
    frames = [render_variant("dust-torus", tilt=0, pitch=pitch, style="toon")[0] for pitch in (0, 60)]
    edge_on, inclined = (
        ((frame[..., :3].max(axis=2) < 20) & (frame[..., 3] == 255)).sum() for frame in frames
    )
    assert edge_on < 0.1 * inclined


@pytest.mark.parametrize("tilt", [0, 60, -90, 180])
def test_tilt_points_the_tail(tilt):
    nucleus = measure_centroid(render_nucleus_masks("ion-comet", tilt=tilt)[0])
    tail = measure_centroid(render_variant("ion-comet", tilt=tilt)[0, ..., 3]) - nucleus
    assert abs(np.angle(tail / np.exp(1j * np.radians(90 - tilt)), deg=True)) < 6


def test_dust_tail_is_curved_and_ion_tail_is_straight():
    colors = dict.fromkeys(("low_color", "mid_color", "high_color"), "#ff0000") | {"glow_color": "#0000ff"}
    light = composite_layers(render_variant("great-comet", tilt=0, roughness=0, **colors))[0]

    def measure_sagitta(weights):
        first, middle, last = (np.average(np.arange(SIZE), weights=weights[row]) for row in (24, 48, 72))
        return abs((first + last) / 2 - middle)

    dust, ions = (np.maximum(light[..., channel] - light[..., 1] - 12, 0) for channel in (0, 2))
    assert measure_sagitta(dust) > 2 > 1 > measure_sagitta(ions)


@pytest.mark.parametrize("variant", COMETS)
def test_tail_streams_without_spin(variant):
    frames = composite_layers(render_variant(variant, spin=0, frames=4))
    assert (np.abs(frames[0] - frames[1]).max(axis=2) > 10).mean() > 0.03


def test_nucleus_turns_only_with_spin():
    still, turning = (render_nucleus_masks("bilobed-comet", spin=spin, frames=4) for spin in (0, 1))
    assert (still == still[0]).all()
    assert (turning[0] != turning[1]).sum() > 0.3 * turning[0].sum()


def test_bilobed_nucleus_has_a_neck():
    y, x = np.nonzero(render_nucleus_masks("bilobed-comet", pitch=90, size=256)[0])
    points = np.stack([x - x.mean(), y - y.mean()])
    widths, _ = np.histogram(np.linalg.eigh(np.cov(points))[1][:, 1] @ points, bins=12)
    assert widths[4:8].min() < 0.85 * min(widths[:5].max(), widths[7:].max())


@pytest.mark.parametrize("variant", COMETS)
def test_comet_fades_out_before_the_border_and_never_darkens_the_background(variant):
    frames = render_variant(variant, frames=4, precision="float")
    inner_ring = np.concatenate([frames[:, [2, -3], :, 3].ravel(), frames[:, :, [2, -3], 3].ravel()])
    assert inner_ring.max() < 0.05
    is_faint = (frames[..., 3] > 0.01) & (frames[..., 3] < 0.2)
    assert frames[is_faint][:, :3].max(axis=1).min() > 0.4
