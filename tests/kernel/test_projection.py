"""The sphere's projection and texture filtering, against numpy references and xplanet."""

import subprocess

import numpy as np
import pytest

from tests import render_harness as harness

UNLIT = {"lighting": 0, "clouds": 0, "atmosphere": 0, "glow": 0, "frames": 1}
ORIENTATIONS = [(0, 0, 0), (23, 0, 40), (-35, 25, -120), (0, 90, 10), (170, -50, 180)]


@pytest.fixture(scope="module")
def earth_map():
    return harness.load_image(harness.XPLANET_IMAGES / "earth.jpg")


def project_orthographic(pixels, size, diameter, tilt, pitch, longitude, samples=3):
    """The reference: the inverse orthographic projection of pixels, supersampled in linear light."""
    offsets = ((np.arange(size * samples) + 0.5) / samples - size / 2) * 2 / diameter
    right, up = np.meshgrid(offsets, -offsets)
    tilt, center_latitude = np.radians(tilt), np.radians(pitch)
    x, y = right * np.cos(tilt) - up * np.sin(tilt), right * np.sin(tilt) + up * np.cos(tilt)
    rho = np.clip(np.hypot(x, y), 1e-9, 1)
    angular_distance = np.arcsin(rho)
    latitude = np.arcsin(
        np.clip(np.cos(angular_distance) * np.sin(center_latitude) + y * np.cos(center_latitude), -1, 1)
    )
    east = np.arctan2(
        x * np.sin(angular_distance),
        rho * np.cos(angular_distance) * np.cos(center_latitude)
        - y * np.sin(angular_distance) * np.sin(center_latitude),
    )
    height, width = pixels.shape[:2]
    columns = ((east / (2 * np.pi) + longitude / 360 + 0.5) % 1 * width).astype(int) % width
    rows = np.clip(((0.5 - latitude / np.pi) * height).astype(int), 0, height - 1)
    light = harness.decode_srgb(pixels[rows, columns, :3] / 255)
    return light.reshape(size, samples, size, samples, 3).mean(axis=(1, 3))


def get_radii(size):
    """Returns each pixel's distance from the center of a size × size image."""
    offsets = np.arange(size) + 0.5 - size / 2
    return np.hypot(*np.meshgrid(offsets, offsets))


@pytest.mark.parametrize(("tilt", "pitch", "longitude"), ORIENTATIONS)
def test_earth_matches_the_orthographic_formula(earth_map, tilt, pitch, longitude):
    actual = harness.render(
        "planet", size=400, surface_map=earth_map, tilt=tilt, pitch=pitch, longitude=longitude, **UNLIT
    )[0]
    light = harness.decode_srgb(actual[..., :3] / 255)

    def compute_error(shift):
        expected = project_orthographic(earth_map, 400, 398, tilt, pitch, longitude + shift, samples=2)
        return np.abs(np.sqrt(light) - np.sqrt(expected))[get_radii(400) < 197].mean() * 255

    assert compute_error(0) < 2
    assert compute_error(0) < min(compute_error(-0.25), compute_error(0.25))


def test_earth_matches_xplanet(earth_map, tmp_path):
    (tmp_path / "config").write_text(f"[earth]\nmap={harness.XPLANET_IMAGES}/earth.jpg\nshade=100\n")
    command = (
        "xplanet -num_times 1 -body earth -projection orthographic -latitude 30 -longitude 60 -radius 45"
    )
    options = ["-geometry", "400x400", "-config", tmp_path / "config", "-output", tmp_path / "x.png"]
    subprocess.run(command.split() + options, check=True, capture_output=True)
    expected = harness.load_image(tmp_path / "x.png")[..., :3].astype(float)

    def compute_error(longitude):
        actual = harness.render(
            "planet",
            size=400,
            diameter=360,
            surface_map=earth_map,
            tilt=0,
            pitch=30,
            longitude=longitude,
            **UNLIT,
        )
        return np.abs(actual[0, ..., :3] - expected)[get_radii(400) < 80].mean()  # xplanet darkens the limb

    assert compute_error(60) < 10  # xplanet point-samples, with a half-pixel offset
    assert compute_error(60) < min(compute_error(59), compute_error(61))


@pytest.mark.parametrize("shape", [(1, 1), (7, 300), (64, 64), (8, 16384)])
def test_any_map_size_gives_an_antialiased_disc(shape):
    frame = harness.render(
        "planet", size=101, surface_map=np.full((*shape, 3), (200, 40, 90), np.uint8), **UNLIT
    )[0]
    assert np.abs(frame[..., 3] / 255 - np.clip(50 - get_radii(101), 0, 1)).max() < 0.01
    assert np.abs(frame[frame[..., 3] > 0][:, :3] - np.array([200, 40, 90])).max() <= 1


def test_minified_map_equals_its_linear_mean_up_to_the_limb():
    checkerboard = (np.indices((1500, 3000)).sum(axis=0) % 2 * 255).astype(np.uint8)
    frames = harness.render("planet", size=64, surface_map=checkerboard, pitch=35, **UNLIT | {"frames": 7})
    assert np.abs(frames[frames[..., 3] > 0][:, :3].astype(int) - 188).max() <= 2


def test_limb_has_less_temporal_noise_than_the_center():
    """A pixel at the limb has a larger footprint, so filtering must attenuate noise more there."""
    noise = np.random.default_rng(1).integers(0, 256, (512, 1024), np.uint8)
    frames = harness.render("planet", size=256, surface_map=noise, pitch=20, **UNLIT | {"frames": 13})
    frames = frames[..., 0].astype(float)
    flicker, distance = frames.std(axis=0), get_radii(256) / 127
    assert flicker[(distance > 0.96) & (distance < 1)].mean() < 0.5 * flicker[distance < 0.5].mean()


def test_pole_has_no_radial_artifact_and_antimeridian_has_no_seam():
    stripes = np.tile(np.array([0, 0, 255, 255], np.uint8), (256, 128))
    pole = harness.render("planet", size=128, surface_map=stripes, pitch=90, **UNLIT)[0]
    assert np.ptp(pole[get_radii(128) < 6][:, 0]) <= 3

    wave = np.tile((128 + 100 * np.sin((np.arange(96) + 0.5) * 2 * np.pi / 96)).astype(np.uint8), (48, 1))
    frames = harness.render("planet", size=256, surface_map=wave, longitude=180, tilt=0, pitch=0, **UNLIT)
    equator = frames[0, 128, 108:148, 0]
    assert np.abs(np.diff(equator.astype(int))).max() <= 2


def test_transparent_color_and_nan_do_not_propagate():
    sprite = np.zeros((64, 128, 4), np.uint8)
    sprite[...] = (0, 255, 0, 0)
    sprite[20:44, 50:78] = (255, 0, 0, 255)
    black = np.zeros((1, 1), np.uint8)
    glowing = harness.render("planet", size=50, surface_map=black, glow_map=sprite, **UNLIT | {"glow": 1})
    assert glowing[..., 0].max() > 150 and glowing[..., 1].max() == 0

    non_finite = np.full((64, 128, 3), 0.5, np.float32)
    non_finite[32, 64] = (np.nan, np.inf, -5)
    frame = harness.render("planet", size=50, surface_map=non_finite, precision="float", **UNLIT)[0]
    assert np.isfinite(frame).all() and (np.abs(frame[..., 0] - 0.5) > 0.01)[get_radii(50) < 24].sum() < 12


def test_surface_map_is_composited_over_the_generated_surface():
    paint = np.zeros((64, 128, 4), np.uint8)
    paint[28:36, 60:68] = (255, 0, 255, 255)
    arguments = {"size": 64, "pitch": 0, **UNLIT}
    painted, plain = (
        harness.render("planet", surface_map=paint, **arguments)[0],
        harness.render("planet", **arguments)[0],
    )
    assert tuple(painted[32, 32]) == (255, 0, 255, 255)
    assert np.abs(painted.astype(int) - plain)[get_radii(64) > 14].mean() < 1
