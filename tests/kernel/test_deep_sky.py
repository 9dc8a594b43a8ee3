"""The black hole, the galaxy, and the sky behind a planet."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.scene_helpers import composite_layers

SPIRAL = {"type": "galaxy", "variant": "spiral"}
THIN_DISC = {"type": "black-hole", "variant": "thin-disc"}
FACE_ON = {"pitch": 90, "tilt": 0, "size": 256}


def sample_circle(frame, radius, sample_count=720):
    """Returns the brightness along a circle around the frame's center, counterclockwise."""
    angles = np.arange(sample_count) * 2 * np.pi / sample_count
    center = len(frame) / 2
    return composite_layers(frame)[
        (center - radius * np.sin(angles)).astype(int), (center + radius * np.cos(angles)).astype(int), :3
    ].sum(axis=1)


def measure_rotation_degrees(before, after):
    """Returns the rotation between two results of sample_circle(), from their cross-correlation."""
    correlation = np.fft.irfft(np.fft.rfft(after - after.mean()) * np.fft.rfft(before - before.mean()).conj())
    return (correlation.argmax() * 360 / len(correlation) + 180) % 360 - 180


@pytest.mark.parametrize("spin", [1, -1])
def test_galaxy_rotates_with_trailing_arms(spin):
    frames = harness.render("planet", **SPIRAL, frames=24, spin=spin, roughness=0, **FACE_ON)
    assert measure_rotation_degrees(
        sample_circle(frames[0], 60), sample_circle(frames[1], 60)
    ) == pytest.approx(15 * spin, abs=1)
    inner, outer = (np.fft.rfft(sample_circle(frames[0], radius))[2] for radius in (55, 62))
    assert np.angle(outer / inner) * spin > 0


@pytest.mark.parametrize("arms", [1, 2, 3, 5])
def test_galaxy_arm_count_equals_the_argument(arms):
    frame = harness.render("planet", **SPIRAL, frames=1, arms=arms, roughness=0, cloud_cover=0, **FACE_ON)[0]
    assert np.abs(np.fft.rfft(sample_circle(frame, 50)))[1:].argmax() + 1 == arms


def test_inner_accretion_disc_rotates_faster_than_the_outer():
    frames = harness.render("planet", **THIN_DISC, frames=72, **FACE_ON)
    rings = np.array([[sample_circle(frame, radius) for radius in (50, 112)] for frame in frames])
    inner, outer = map(measure_rotation_degrees, *(rings - rings.mean(axis=0))[:2])
    assert outer == pytest.approx(5, abs=1)
    assert inner == pytest.approx(15, abs=1.5)


def test_light_deflection_matches_the_schwarzschild_geodesic():
    """Face-on, the disc's rim appears at the impact parameter whose ray has swept 90° at the rim's radius."""
    frame = harness.render("planet", **THIN_DISC, style="toon", frames=1, roughness=0, pitch=90, size=600)[0]
    shadow_radius = np.sqrt((frame[..., :3].max(axis=2) < 20)[frame[..., 3] == 255].sum() / np.pi)
    rim_radius = np.sqrt(frame[..., 3].sum() / 255 / np.pi)
    impact_parameters, inverse_radii = (
        np.linspace(8.5, 8.1, 401)[:, None],
        (np.arange(4000) + 0.5) / 4000 / 7.9,
    )
    squared = 1 / impact_parameters**2 - inverse_radii**2 + inverse_radii**3
    swept_angles = np.where(squared > 0, 1 / np.sqrt(np.abs(squared)), np.inf).sum(axis=1) / 4000 / 7.9
    impact_parameter = impact_parameters[np.abs(swept_angles - np.pi / 2).argmin(), 0]
    assert rim_radius / shadow_radius == pytest.approx(impact_parameter / (1.5 * np.sqrt(3)), rel=0.015)


def test_black_hole_shows_lensing_and_doppler_beaming():
    light = composite_layers(
        harness.render("planet", **THIN_DISC, frames=8, tilt=0, pitch=4, size=128, glow=0)
    )[..., :3].mean(axis=(0, 3))
    assert light[54, 64] < 10 and light[30:42, 64].max() > 100 and light[86:98, 64].max() > 100
    assert light[:, :64].sum() > 1.15 * light[:, 64:].sum()


def render_sky(**arguments):
    """Returns the RGB frames, in 0..1, of a fly-around with a negligibly small planet."""
    return (
        harness.render(
            "planet", type="grid", fly_around=True, diameter=2, lighting=0, precision="16-bit", **arguments
        )[..., :3]
        / 65535
    )


def test_sky_map_has_a_perspective_projection():
    latitude, longitude = np.meshgrid(
        (np.arange(256) + 0.5) / 256, (np.arange(512) + 0.5) / 512, indexing="ij"
    )
    pixels = np.dstack([longitude, latitude, 0 * latitude]).astype(np.float32)
    frames = render_sky(sky_map=pixels, width=160, height=90, field_of_view=100, frames=8)
    y, x = np.meshgrid(np.arange(90) - 44.5, np.arange(160) - 79.5, indexing="ij")
    focal_length = 80 / np.tan(np.radians(50))
    is_sky = np.hypot(x, y) > 4
    for i in 0, 1:
        expected_u = 0.5 + i / 8 + np.arctan2(x, focal_length) / (2 * np.pi)
        assert np.abs(frames[i, ..., 0] - expected_u)[is_sky].max() < 0.005
        expected_v = 0.5 + np.arctan2(y, np.hypot(x, focal_length)) / np.pi
        assert np.abs(frames[i, ..., 1] - expected_v)[is_sky].max() < 0.005


def test_stars_stay_round_in_the_corners_of_a_wide_field_of_view():
    frames = render_sky(width=300, height=300, field_of_view=110, frames=16).max(axis=3)
    patches = []
    for corner in frames[:, :70, :70]:
        y, x = np.unravel_index(corner[3:-3, 3:-3].argmax(), (64, 64))
        patches.append(corner[y : y + 7, x : x + 7] - corner[y : y + 7, x : x + 7].min())
    mean_star, offsets = np.sum(patches, axis=0) ** 2, np.mgrid[-3:4, -3:4].reshape(2, -1)
    minor_axis, major_axis = np.sqrt(np.linalg.eigvalsh(np.cov(offsets, aweights=mean_star.ravel())))
    assert major_axis < 1.15 * minor_axis and major_axis < 1.3
